// The call of `shade`. materials/material.hlsli includes this.
#ifndef BURNISH_USER_SHADE_HLSLI
#define BURNISH_USER_SHADE_HLSLI

#include "custom/user_surface.hlsli"

UserSurface user_surface(Surface own) {
    Instance instance = load_instance(own.instance_index);
    float size = largest_entry(linear_part(instance));
    float3x3 m = linear_part(instance) / size;
    float volume = dot(m[0], cross(m[1], m[2]));
    float3x3 inverse = transpose(cofactors(m)) * (abs(volume) > 1e-30 ? rcp(volume) / size : 0);

    UserSurface surface = begin_user_surface(own.instance_index, own.position);
    surface.position_dx = own.position_dx;
    surface.position_dy = own.position_dy;
    surface.normal = own.normal;
    surface.geometric_normal = own.geometric_normal;
    surface.tangent = own.tangent;
    surface.bitangent = own.bitangent;
    surface.local_position = mul(inverse, own.position - world_point(instance, 0));
    surface.local_position_dx = mul(inverse, own.position_dx);
    surface.local_position_dy = mul(inverse, own.position_dy);
    surface.local_normal = normalize_or(mul(own.normal, m), own.normal);
    surface.uv = own.uvs.xy;
    surface.uv_dx = own.uvs_dx.xy;
    surface.uv_dy = own.uvs_dy.xy;
    surface.second_uv = own.uvs.zw;
    surface.second_uv_dx = own.uvs_dx.zw;
    surface.second_uv_dy = own.uvs_dy.zw;
    surface.color = own.color;
    surface.view = own.to_eye;
    return surface;
}

float3 finite_color(float3 color) { return all_finite(float4(color, 0)) ? max(color, 0) : 0; }

// Leaves a direction that the shader has not touched as it is, to the bit.
float3 new_direction(float3 given, float3 last) {
    return any(given != last) && all_finite(float4(given, 0)) ? normalize_or(given, last) : last;
}

float reflectance_of(float ior) { return square((ior - 1) / (ior + 1)); }

void take_layers(inout Material material, UserMaterial last, UserMaterial given) {
    material.ior = max(given.ior, 1);
    material.dielectric_f90 = saturate(given.specular);
    if (given.ior != last.ior || given.specular != last.specular || any(given.specular_color != last.specular_color)) {
        material.dielectric_f0 = min(reflectance_of(material.ior) * finite_color(given.specular_color), 1) * material.dielectric_f90;
    }
    material.clearcoat = saturate(given.clearcoat);
    material.clearcoat_roughness = saturate(given.clearcoat_roughness);
    material.clearcoat_normal = new_direction(given.clearcoat_normal, last.clearcoat_normal);
    material.sheen_color = finite_color(given.sheen_color);
    material.sheen_roughness = saturate(given.sheen_roughness);
    material.anisotropy = saturate(given.anisotropy);
    material.anisotropy_direction = new_direction(given.anisotropy_direction, last.anisotropy_direction);
    material.iridescence = saturate(given.iridescence);
    material.iridescence_ior = max(given.iridescence_ior, 1);
    material.iridescence_thickness = max(given.iridescence_thickness, 0);
    material.transmission = saturate(given.transmission);
    material.thickness = max(given.thickness, 0);
    material.dispersion = max(given.dispersion, 0);
    material.diffuse_transmission = saturate(given.diffuse_transmission);
    material.diffuse_transmission_color = finite_color(given.diffuse_transmission_color);
}

// `alpha` is the base colour's. A material that is not blended gets 0 or 1 back.
void run_user_shader(Surface surface, inout Material m, float alpha) {
    float plain_f0 = reflectance_of(m.ior) * m.dielectric_f90;
    UserMaterial last = {m.base_color, (m.flags & MATERIAL_STARTS_OPAQUE) ? 1 : alpha, m.metallic, m.roughness, m.normal, m.occlusion,
                         m.emissive, (m.flags & MATERIAL_UNLIT) != 0, m.ior, m.dielectric_f90, plain_f0 > 0 ? m.dielectric_f0 / plain_f0 : 1,
                         m.clearcoat, m.clearcoat_roughness, m.clearcoat_normal, m.sheen_color, m.sheen_roughness, m.anisotropy,
                         m.anisotropy_direction, m.iridescence, m.iridescence_ior, m.iridescence_thickness, m.transmission,
                         m.thickness, m.dispersion, m.diffuse_transmission, m.diffuse_transmission_color};
    UserMaterial given = last;
    load_parameters(surface.material);
    your_shade(user_surface(surface), given);

    m.base_color = finite_color(given.base_color);
    m.metallic = saturate(given.metallic);
    m.roughness = saturate(given.roughness);
    m.normal = new_direction(given.normal, last.normal);
    m.occlusion = saturate(given.occlusion);
    m.emissive = finite_color(given.emissive);
    m.flags = (m.flags & ~MATERIAL_UNLIT) | (given.unlit ? MATERIAL_UNLIT : 0);
#ifdef USER_CUTS
    m.alpha = (m.flags & MATERIAL_BLEND) ? saturate(given.alpha) : float(given.alpha >= material_row(surface.material, ROW_MASK_CUTOFF).x);
#endif
#if HAS_LAYERS
    take_layers(m, last, given);
#endif
}

#endif
