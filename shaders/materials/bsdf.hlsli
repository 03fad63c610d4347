// How a material scatters light: glTF 2.0's Appendix B, with the layers of its extensions.
//
//     clearcoat over sheen over mix(metal, specular over mix(diffuse, transmission))
//
// Each layer passes on exactly what it does not reflect, so a white material in a white furnace stays white.
#ifndef BURNISH_BSDF_HLSLI
#define BURNISH_BSDF_HLSLI

#include "materials/brdf.hlsli"
#include "environment/environment.hlsli"
#include "materials/material.hlsli"
#include "materials/thin_film.hlsli"

// Keeps the highlight of a point light finite.
static const float LEAST_ALPHA = 0.002;

float alpha_of(float roughness) { return max(square(roughness), LEAST_ALPHA); }

struct Radiance {
    float3 diffuse;
    float3 specular;
};

// What does not depend on the light's direction.
struct Bsdf {
    Material material;
    float3 to_eye;
    float alpha;
    // The normals that reflect the environment: see facing_enough(). The albedos below are theirs.
    float3 specular_normal;
    float3 coat_normal;
    float n_dot_v;

    // What multiple scattering multiplies each specular lobe by.
    float3 dielectric_gain;
    float3 metal_gain;
    float coat_gain;
    float3 film_dielectric;  // The thin film's reflectance toward the eye.
    float3 film_metal;
    float3 tangent;  // Along the anisotropy.
    float3 bitangent;

    // The share of uniform light that each lobe sends to the eye, under the layers above it.
    float3 coat_albedo;
    float3 sheen_albedo;
    float3 specular_albedo;
    float3 scattered_albedo;  // The part of that which has met several microfacets.
    float3 diffuse_albedo;
    float3 back_albedo;  // Diffuse, from the other side.
    float3 transmitted_albedo;
    float under_coat;  // What the clearcoat lets through.
    float under_sheen;  // What both let through.

    // Without Fresnel's term.
    float3 diffuse_color;
    float3 back_color;
    float3 transmitted_color;
};

// Each further bounce between microfacets keeps the mean Fresnel reflectance (Fdez-Aguera 2019, "A
// Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting").
float3 multiple_scattering_gain(float3 f0, float f90, float2 terms) {
    return rcp(1 - (f0 + (f90 - f0) / 21) * (1 - terms.x - terms.y));
}

// Interpolated and mapped normals can face away from the eye. They are then treated as grazing.
float view_cosine(float3 normal, float3 to_eye) { return clamp(dot(normal, to_eye), 1e-4, 1); }

// A mapped normal can mirror the eye into the surface, from where no light comes. This turns it just far enough that
// the reflection clears the surface (Keller et al. 2017, "The Iray Light Transport Simulation and Rendering System").
float3 facing_enough(float3 normal, Surface surface) {
    float3 mirrored = reflect(-surface.to_eye, normal);
    float below = min(dot(surface.to_eye, surface.normal), 0.01) - dot(mirrored, surface.normal);
    float3 raised = normalize(mirrored + normal * (below / max(dot(normal, surface.normal), 1e-3)));
    return below > 1e-3 ? normalize_or(surface.to_eye + raised, normal) : normal;
}

// The distance that light travels inside a volume, along a direction.
float path_length(Material material, Surface surface, float3 direction) {
    return material.thickness * length(direction * surface.mesh_scale);
}

Bsdf make_bsdf(Material material, Surface surface) {
    Bsdf bsdf = (Bsdf)0;
    bsdf.material = material;
    bsdf.to_eye = surface.to_eye;
    bsdf.specular_normal = HAS_MAPS ? facing_enough(material.normal, surface) : material.normal;
    bsdf.n_dot_v = view_cosine(bsdf.specular_normal, surface.to_eye);
    bsdf.alpha = alpha_of(material.roughness);
    bsdf.under_coat = 1;
    bsdf.under_sheen = 1;

    float2 terms = split_sum(bsdf.n_dot_v, material.roughness).xy;
    bsdf.dielectric_gain = multiple_scattering_gain(material.dielectric_f0, material.dielectric_f90, terms);
    bsdf.metal_gain = multiple_scattering_gain(saturate(material.base_color), 1, terms);
    float3 dielectric = (material.dielectric_f0 * terms.x + material.dielectric_f90 * terms.y) * bsdf.dielectric_gain;
    float3 metal = (material.base_color * terms.x + terms.y) * bsdf.metal_gain;

    float3 dielectric_color = material.base_color * (1 - material.metallic);
    bsdf.diffuse_color = dielectric_color;
#if HAS_LAYERS
    if (material.iridescence_thickness <= 0) bsdf.material.iridescence = 0;
    [branch] if (bsdf.material.iridescence > 0) {
        bsdf.film_dielectric = thin_film_reflectance(material.dielectric_f0, material.iridescence_ior, material.iridescence_thickness, bsdf.n_dot_v);
        bsdf.film_metal = thin_film_reflectance(material.base_color, material.iridescence_ior, material.iridescence_thickness, bsdf.n_dot_v);
        float single = terms.x + terms.y;
        dielectric = lerp(dielectric, bsdf.film_dielectric * single * bsdf.dielectric_gain, material.iridescence);
        metal = lerp(metal, bsdf.film_metal * single * bsdf.metal_gain, material.iridescence);
    }

    basis_around(material.normal, bsdf.tangent, bsdf.bitangent);
    bsdf.bitangent = normalize_or(cross(material.normal, material.anisotropy_direction), bsdf.bitangent);
    bsdf.tangent = cross(bsdf.bitangent, material.normal);

    bsdf.coat_normal = HAS_LAYER_MAPS ? facing_enough(material.clearcoat_normal, surface) : material.clearcoat_normal;
    float2 coat_terms = split_sum(view_cosine(bsdf.coat_normal, surface.to_eye), material.clearcoat_roughness).xy;
    bsdf.coat_gain = multiple_scattering_gain(0.04, 1, coat_terms).x;
    bsdf.coat_albedo = material.clearcoat * (0.04 * coat_terms.x + coat_terms.y) * bsdf.coat_gain;
    bsdf.under_coat = 1 - bsdf.coat_albedo.x;

    float3 sheen = material.sheen_color * saturate(split_sum(bsdf.n_dot_v, material.sheen_roughness).z);
    bsdf.sheen_albedo = sheen * bsdf.under_coat;
    bsdf.under_sheen = bsdf.under_coat * (1 - max3(sheen));

    float opaque = 1 - material.transmission;
    float3 through_volume = exp(-material.absorption * path_length(material, surface, 1 / sqrt(3)));
    bsdf.transmitted_color = dielectric_color * material.transmission;
    bsdf.diffuse_color = dielectric_color * opaque * (1 - material.diffuse_transmission);
    bsdf.back_color = material.diffuse_transmission_color * through_volume * ((1 - material.metallic) * opaque * material.diffuse_transmission);
#endif

    // Rounding can take a full reflectance past 1, and paths divide by the albedos that follow.
    float under_specular = saturate(bsdf.under_sheen) * saturate(1 - max3(dielectric));
    bsdf.specular_albedo = lerp(dielectric, metal, material.metallic) * bsdf.under_sheen;
    bsdf.scattered_albedo = bsdf.specular_albedo - lerp(dielectric / bsdf.dielectric_gain, metal / bsdf.metal_gain, material.metallic) * bsdf.under_sheen;
    bsdf.diffuse_albedo = bsdf.diffuse_color * under_specular;
    bsdf.back_albedo = bsdf.back_color * under_specular;
    bsdf.transmitted_albedo = bsdf.transmitted_color * under_specular;
    return bsdf;
}

float3 total_specular_albedo(Bsdf bsdf) { return bsdf.specular_albedo + bsdf.sheen_albedo + bsdf.coat_albedo; }

float ggx_lobe(float3 n, float3 h, float n_dot_v, float n_dot_l, float alpha) {
    return ggx_distribution(saturate(dot(n, h)), alpha) * smith_visibility(n_dot_v, n_dot_l, alpha);
}

float3 halfway_between(float3 v, float3 l) { return (v + l) * rsqrt(max(dot(v + l, v + l), 1e-20)); }

// KHR_materials_anisotropy: GGX and height-correlated Smith, with a second roughness along the tangent.
float2 anisotropic_alphas(Bsdf bsdf) { return float2(lerp(bsdf.alpha, 1, square(bsdf.material.anisotropy)), bsdf.alpha); }

float anisotropic_distribution(Bsdf bsdf, float3 h) {
    float2 alphas = anisotropic_alphas(bsdf);
    float3 stretched = float3(mul(float2x3(bsdf.tangent, bsdf.bitangent), h) / alphas, dot(bsdf.material.normal, h));
    return rcp(PI * alphas.x * alphas.y * square(dot(stretched, stretched)));
}

float anisotropic_lobe(Bsdf bsdf, float3 l, float3 h, float n_dot_v, float n_dot_l) {
    float2 alphas = anisotropic_alphas(bsdf);
    float2x3 axes = float2x3(bsdf.tangent, bsdf.bitangent);
    float distribution = anisotropic_distribution(bsdf, h);
    return distribution * 0.5 / (n_dot_l * length(float3(mul(axes, bsdf.to_eye) * alphas, n_dot_v)) +
                                 n_dot_v * length(float3(mul(axes, l) * alphas, n_dot_l)));
}

// A surface bends light less as its index nears 1, so transmission is that much less blurred.
float transmission_roughness(Material material) { return material.roughness * saturate(material.ior * 2 - 2); }

// How far the index of blue is above that of green, and red's below. KHR_materials_dispersion holds 20 over the Abbe
// number, which is (n - 1) / (n of blue - n of red).
float dispersion_spread(Material material) { return material.thickness > 0 ? (material.ior - 1) * material.dispersion / 40 : 0; }

// Real-time paths go through such glass. One path in a frame is too few for dispersion's colours.
bool is_solid_glass(Material material) { return material.transmission > 0 && material.thickness > 0 && dispersion_spread(material) == 0; }

// The radiance toward the eye for each lux from direction `l`: the BSDF times the cosine.
Radiance scatter(Bsdf bsdf, float3 l) {
    Material material = bsdf.material;
    float3 n = material.normal;
    float n_dot_v = view_cosine(n, bsdf.to_eye);
    float cosine = dot(n, l);
    // Light from behind a thin surface passes as its mirror image would be reflected.
    bool behind = HAS_LAYERS && cosine < 0;
    float3 mirrored = behind ? l - 2 * cosine * n : l;
    float n_dot_l = saturate(behind ? -cosine : cosine);
    float3 h = halfway_between(bsdf.to_eye, mirrored);

    float weight = schlick_weight(saturate(dot(bsdf.to_eye, h)));
    float3 dielectric = lerp(material.dielectric_f0, material.dielectric_f90, weight);
    float3 metal = lerp(material.base_color, 1, weight);
#if HAS_LAYERS
    dielectric = lerp(dielectric, bsdf.film_dielectric, material.iridescence);
    metal = lerp(metal, bsdf.film_metal, material.iridescence);
    float lobe = anisotropic_lobe(bsdf, mirrored, h, n_dot_v, n_dot_l);
#else
    float lobe = ggx_lobe(n, h, n_dot_v, n_dot_l, bsdf.alpha);
#endif
    float arriving = n_dot_l * bsdf.under_sheen;
    float entering = arriving * (1 - max3(dielectric));

    Radiance result;
    result.diffuse = (behind ? bsdf.back_color : bsdf.diffuse_color) * (entering / PI);
    result.specular = lerp(dielectric * bsdf.dielectric_gain, metal * bsdf.metal_gain, material.metallic) * (lobe * arriving);
#if HAS_LAYERS
    float sheen_alpha = alpha_of(material.sheen_roughness);
    result.specular += material.sheen_color * (sheen_distribution(saturate(dot(n, h)), sheen_alpha) *
                       sheen_visibility(n_dot_v, n_dot_l, sheen_alpha) * n_dot_l * bsdf.under_coat);
    if (behind) {
        float blur = alpha_of(transmission_roughness(material));
        result.specular = bsdf.transmitted_color * (ggx_lobe(n, h, n_dot_v, n_dot_l, blur) * entering);
    }

    float3 coat_h = halfway_between(bsdf.to_eye, l);
    float coat_n_dot_v = view_cosine(material.clearcoat_normal, bsdf.to_eye);
    float coat_n_dot_l = saturate(dot(material.clearcoat_normal, l));
    float coat_fresnel = material.clearcoat * lerp(0.04, 1, schlick_weight(coat_n_dot_v));
    result.specular += coat_fresnel * bsdf.coat_gain * coat_n_dot_l *
                       ggx_lobe(material.clearcoat_normal, coat_h, coat_n_dot_v, coat_n_dot_l, alpha_of(material.clearcoat_roughness));
#endif
    return result;
}

#endif
