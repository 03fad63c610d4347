// A material's factors and maps at one point, as glTF and its extensions define them.
// The includer defines MATERIAL, which says how much of this is compiled: see shared/shading_types.h.
#ifndef BURNISH_MATERIAL_HLSLI
#define BURNISH_MATERIAL_HLSLI

#include "materials/material_rows.hlsli"
#include "shading/surface.hlsli"

#define HAS_MAPS (MATERIAL >= 1)
#define HAS_LAYERS (MATERIAL >= 2)
#define HAS_LAYER_MAPS (MATERIAL >= 3)

// The bin's table, in the order of the slots.
Texture2D<float4> base_color_map : register(t0, space1);
Texture2D<float4> metallic_roughness_map : register(t1, space1);
Texture2D<float4> normal_map : register(t2, space1);
Texture2D<float4> occlusion_map : register(t3, space1);
Texture2D<float4> emissive_map : register(t4, space1);
Texture2D<float4> specular_weight_map : register(t6, space1);
Texture2D<float4> specular_color_map : register(t7, space1);
Texture2D<float4> clearcoat_map : register(t8, space1);
Texture2D<float4> clearcoat_roughness_map : register(t9, space1);
Texture2D<float4> clearcoat_normal_map : register(t10, space1);
Texture2D<float4> sheen_color_map : register(t11, space1);
Texture2D<float4> sheen_roughness_map : register(t12, space1);
Texture2D<float4> anisotropy_map : register(t13, space1);
Texture2D<float4> iridescence_map : register(t14, space1);
Texture2D<float4> iridescence_thickness_map : register(t15, space1);
Texture2D<float4> transmission_map : register(t16, space1);
Texture2D<float4> thickness_map : register(t17, space1);
Texture2D<float4> diffuse_transmission_map : register(t18, space1);
Texture2D<float4> diffuse_transmission_color_map : register(t19, space1);
SamplerState base_color_sampler : register(s0, space1);
SamplerState metallic_roughness_sampler : register(s1, space1);
SamplerState normal_sampler : register(s2, space1);
SamplerState occlusion_sampler : register(s3, space1);
SamplerState emissive_sampler : register(s4, space1);

struct Material {
    uint flags;
    float3 base_color;
    float alpha;
    float metallic;
    float roughness;
    float3 normal;
    float occlusion;
    float3 emissive;

    float3 dielectric_f0;
    float dielectric_f90;
    float ior;
    float clearcoat;
    float clearcoat_roughness;
    float3 clearcoat_normal;
    float3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    float3 anisotropy_direction;
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness;
    float transmission;
    float thickness;
    float dispersion;
    float3 absorption;
    float diffuse_transmission;
    float3 diffuse_transmission_color;
};

// What decides which texels a point reads.
struct MapReader {
    uint material;
    uint slots;
    bool transformed;
    float4 uvs;
    float4 dx;
    float4 dy;
};

bool has_map(MapReader reader, uint slot) { return (reader.slots & (1u << slot)) != 0; }

// An absent map is white.
float4 read_core_map(MapReader reader, uint slot, Texture2D<float4> map, SamplerState map_sampler) {
    float4 texel = 1;
#if HAS_MAPS
    [branch] if (has_map(reader, slot)) {
        float2 uv = reader.uvs.xy;
        float2 dx = reader.dx.xy;
        float2 dy = reader.dy.xy;
        [branch] if (reader.transformed) {
            SlotMapping mapping = load_mapping(reader.material, slot);
            uv = map_uv(mapping, reader.uvs, 1);
            dx = map_uv(mapping, reader.dx, 0);
            dy = map_uv(mapping, reader.dy, 0);
        }
        texel = map.SampleGrad(map_sampler, uv, dx, dy);
    }
#endif
    return texel;
}

// A stage may have only 16 samplers, so the extensions' maps share one and wrap their coordinates themselves.
float4 read_layer_map(MapReader reader, uint slot, Texture2D<float4> map) {
    float4 texel = 1;
#if HAS_LAYER_MAPS
    [branch] if (has_map(reader, slot)) {
        SlotMapping mapping = load_mapping(reader.material, slot);
        float2 size;
        map.GetDimensions(size.x, size.y);
        texel = map.SampleGrad(layer_sampler, wrap_uv(mapping, map_uv(mapping, reader.uvs, 1), size),
                               map_uv(mapping, reader.dx, 0), map_uv(mapping, reader.dy, 0));
    }
#endif
    return texel;
}

float3 mapped_normal(Surface surface, float3 texel, float scale, bool two_channels) {
    float3 n = texel * 2 - 1;
    if (two_channels) n.z = sqrt(saturate(1 - dot(n.xy, n.xy)));
    return normalize_or((surface.tangent * n.x + surface.bitangent * n.y) * scale + surface.normal * n.z, surface.normal);
}

void read_layers(inout Material material, Surface surface, MapReader reader, float4 second_map) {
    uint index = surface.material;
    float4 coat = material_row(index, ROW_CLEARCOAT);
    material.ior = coat.w;
    material.clearcoat = coat.x * read_layer_map(reader, SLOT_CLEARCOAT, clearcoat_map).r;
    material.clearcoat_roughness = coat.y * read_layer_map(reader, SLOT_CLEARCOAT_ROUGHNESS, clearcoat_roughness_map).g;
    if (HAS_LAYER_MAPS && has_map(reader, SLOT_CLEARCOAT_NORMAL)) {
        material.clearcoat_normal = mapped_normal(surface, read_layer_map(reader, SLOT_CLEARCOAT_NORMAL, clearcoat_normal_map).rgb,
                                                  coat.z, material.flags & MATERIAL_CLEARCOAT_NORMAL_XY);
    }

    float4 specular = material_row(index, ROW_SPECULAR);
    float3 tint = specular.rgb * read_layer_map(reader, SLOT_SPECULAR_COLOR, specular_color_map).rgb;
    material.dielectric_f90 = specular.a * read_layer_map(reader, SLOT_SPECULAR, specular_weight_map).a;
    material.dielectric_f0 = min(square((material.ior - 1) / (material.ior + 1)) * tint, 1) * material.dielectric_f90;
    if (material.flags & MATERIAL_SPECULAR_GLOSSINESS) {
        material.dielectric_f0 = specular.rgb * second_map.rgb;
        material.roughness = 1 - (1 - material_row(index, ROW_SURFACE).y) * second_map.a;
        material.metallic = 0;
    }

    float4 sheen = material_row(index, ROW_SHEEN);
    material.sheen_color = sheen.rgb * read_layer_map(reader, SLOT_SHEEN_COLOR, sheen_color_map).rgb;
    material.sheen_roughness = sheen.a * read_layer_map(reader, SLOT_SHEEN_ROUGHNESS, sheen_roughness_map).a;

    float3 anisotropy = material_row(index, ROW_ANISOTROPY).xyz;
    float3 grain = read_layer_map(reader, SLOT_ANISOTROPY, anisotropy_map).rgb;
    grain.xy = HAS_LAYER_MAPS && has_map(reader, SLOT_ANISOTROPY) ? grain.xy * 2 - 1 : float2(1, 0);
    material.anisotropy = anisotropy.x * grain.z;
    material.anisotropy_direction = surface.tangent * (anisotropy.y * grain.x - anisotropy.z * grain.y) +
                                    surface.bitangent * (anisotropy.z * grain.x + anisotropy.y * grain.y);

    float4 film = material_row(index, ROW_IRIDESCENCE);
    material.iridescence = film.x * read_layer_map(reader, SLOT_IRIDESCENCE, iridescence_map).r;
    material.iridescence_ior = film.y;
    material.iridescence_thickness = lerp(film.z, film.w, read_layer_map(reader, SLOT_IRIDESCENCE_THICKNESS, iridescence_thickness_map).g);

    float3 glass = material_row(index, ROW_TRANSMISSION).xyz;
    material.transmission = glass.x * read_layer_map(reader, SLOT_TRANSMISSION, transmission_map).r;
    material.thickness = glass.y * read_layer_map(reader, SLOT_THICKNESS, thickness_map).g;
    material.dispersion = glass.z;
    material.absorption = material_row(index, ROW_ABSORPTION).rgb;

    float4 leaf = material_row(index, ROW_DIFFUSE_TRANSMISSION);
    material.diffuse_transmission = leaf.a * read_layer_map(reader, SLOT_DIFFUSE_TRANSMISSION, diffuse_transmission_map).a;
    material.diffuse_transmission_color = leaf.rgb * read_layer_map(reader, SLOT_DIFFUSE_TRANSMISSION_COLOR, diffuse_transmission_color_map).rgb;
}

#ifdef USER_SHADER
#include "custom/user_shade.hlsli"
#endif

// `slots` has a bit for each map that the table holds.
Material read_material(Surface surface, uint slots) {
    uint4 emissive = material_words(surface.material, ROW_EMISSIVE);
    float4 factors = material_row(surface.material, ROW_SURFACE);
    MapReader reader = {surface.material, slots, (emissive.w & MATERIAL_UV_TRANSFORMS) != 0, surface.uvs, surface.uvs_dx, surface.uvs_dy};

    Material material = (Material)0;
    material.flags = emissive.w;
    if ((surface.flags & (INSTANCE_LINES | INSTANCE_POINTS)) && !(surface.flags & INSTANCE_NORMALS)) {
        material.flags |= MATERIAL_UNLIT;
    }
    float4 base = material_row(surface.material, ROW_BASE_COLOR) * surface.color *
                  read_core_map(reader, SLOT_BASE_COLOR, base_color_map, base_color_sampler);
    material.base_color = base.rgb;
    material.alpha = (material.flags & MATERIAL_BLEND) ? saturate(base.a) : 1;

    float4 second_map = read_core_map(reader, SLOT_METALLIC_ROUGHNESS, metallic_roughness_map, metallic_roughness_sampler);
    material.metallic = saturate(factors.x * second_map.b);
    material.roughness = saturate(factors.y * second_map.g);
    material.occlusion = lerp(1, read_core_map(reader, SLOT_OCCLUSION, occlusion_map, occlusion_sampler).r, factors.w);
    material.emissive = asfloat(emissive.rgb) * read_core_map(reader, SLOT_EMISSIVE, emissive_map, emissive_sampler).rgb;

    material.normal = surface.normal;
    if (HAS_MAPS && has_map(reader, SLOT_NORMAL)) {
        float3 texel = read_core_map(reader, SLOT_NORMAL, normal_map, normal_sampler).rgb;
        bool two_channels = material.flags & MATERIAL_NORMAL_XY;
#if PATCHES
        // The displaced surface already has the map's coarse slopes. Subtracting a blurred sample leaves the fine ones.
        [branch] if (surface.relief_width > 0) {
            MapReader blurred = reader;
            blurred.dx = float2(surface.relief_width, 0).xyxy;
            blurred.dy = blurred.dx.yxyx;
            texel.xy += 0.5 - read_core_map(blurred, SLOT_NORMAL, normal_map, normal_sampler).rg;
            two_channels = true;
        }
#endif
        material.normal = mapped_normal(surface, texel, factors.z, two_channels);
    }

    material.dielectric_f0 = 0.04;
    material.dielectric_f90 = 1;
    material.ior = 1.5;
    material.clearcoat_normal = surface.normal;
#if HAS_LAYERS
    read_layers(material, surface, reader, second_map);
#endif
#ifdef USER_SHADER
    run_user_shader(surface, material, base.a);
#endif
    return material;
}

// Widens the highlight by how much the normal turns within a pixel (Tokuyoshi and Kaplanyan 2019, "Improved
// Geometric Specular Antialiasing"), with their filter variance and limit.
float antialiased_roughness(float roughness, float normal_variance) {
    return sqrt(sqrt(saturate(square(square(roughness)) + min(normal_variance / PI, 0.18))));
}

#endif
