// Light from the environment, by the split-sum approximation (Karis 2013, "Real Shading in Unreal Engine 4").
#ifndef BURNISH_AMBIENT_HLSLI
#define BURNISH_AMBIENT_HLSLI

#include "bsdf.hlsli"
#include "openness.hlsli"

// A rough lobe's centre leans from the mirror direction toward the normal (Lagarde and de Rousiers 2014, "Moving
// Frostbite to Physically Based Rendering").
float3 dominant_direction(float3 normal, float3 to_eye, float roughness) {
    float alpha = square(roughness);
    return normalize(lerp(normal, reflect(-to_eye, normal), (1 - alpha) * (sqrt(1 - alpha) + alpha)));
}

// The middle of the lobe. An anisotropic one is a fan, like a cylinder's reflection, so it takes a cylinder's normal.
float3 specular_direction(Bsdf bsdf) {
    Material material = bsdf.material;
    float3 normal = material.normal;
#if HAS_LAYERS
    float3 across = bsdf.to_eye - bsdf.bitangent * dot(bsdf.bitangent, bsdf.to_eye);
    float kept = square(square(1 - material.anisotropy * (1 - material.roughness)));
    normal = normalize_or(lerp(across, normal, kept), normal);
#endif
    return dominant_direction(normal, bsdf.to_eye, material.roughness);
}

// An anisotropic lobe is read as a row of round ones, at even quantiles of GGX's slopes along the tangent. Each is
// wide enough to meet the next.
static const uint ANISOTROPIC_TAPS = 8;

float extra_slope(Bsdf bsdf) { return HAS_LAYERS ? sqrt(saturate(square(anisotropic_alphas(bsdf).x) - square(bsdf.alpha))) : 0; }
float tap_roughness(Bsdf bsdf) { return max(bsdf.material.roughness, sqrt(0.5 * extra_slope(bsdf) / ANISOTROPIC_TAPS)); }

float3 specular_radiance(Bsdf bsdf) {
#if HAS_LAYERS
    float3 normal = bsdf.material.normal;
    float roughness = tap_roughness(bsdf);
    uint taps = bsdf.material.anisotropy > 0 ? ANISOTROPIC_TAPS : 1;
    float4 sum = 0;
    [loop] for (uint tap = 0; tap < taps; tap++) {
        float quantile = (2 * tap + 1.0) / taps - 1;
        float3 facet = normal + bsdf.tangent * (extra_slope(bsdf) * quantile * rsqrt(1 - square(quantile)));
        float3 direction = dominant_direction(normalize(facet), bsdf.to_eye, roughness);
        // A facet counts by the area that it turns to the eye, and less as its reflection nears the horizon.
        float weight = saturate(dot(facet, bsdf.to_eye)) * saturate(dot(direction, normal) * 2 + 0.5) + 1e-6;
        sum += float4(environment_specular(direction, roughness), 1) * weight;
    }
    return sum.rgb / sum.w;
#else
    return environment_specular(specular_direction(bsdf), bsdf.material.roughness);
#endif
}

// How much of a specular lobe escapes a given ambient occlusion (Lagarde and de Rousiers 2014).
float2 specular_occlusion(float2 occlusion, float n_dot_v, float roughness) {
    return saturate(pow(max(n_dot_v + occlusion, 1e-6), exp2(-16 * square(roughness) - 1)) - 1 + occlusion);
}

// What blocks the light is taken to have the surface's own albedo, and to be as enclosed. This is the sum of all the
// bounces that follow, so a white surface loses nothing.
float3 bounce_gain(float open, float3 albedo) {
    open = max(open, 0.1);  // Few pixels are really closed, and rounding in the albedo would decide theirs.
    return saturate(albedo) * open / (1 - saturate(albedo) * (1 - open));
}

// With nothing in the way. `mirrored` is the part that screen-space reflections can replace.
Radiance unblocked_light(Bsdf bsdf, float3 bend, out float3 mirrored) {
    Material material = bsdf.material;
    Radiance result;
    float3 from_all_sides = environment_diffuse(material.normal + bend);
    result.diffuse = bsdf.diffuse_albedo * from_all_sides;
    // Light that has met several microfacets has lost its direction (Fdez-Aguera 2019).
    mirrored = (bsdf.specular_albedo - bsdf.scattered_albedo) * specular_radiance(bsdf) + bsdf.scattered_albedo * from_all_sides;
    result.specular = mirrored;
#if HAS_LAYERS
    [branch] if (any(bsdf.back_albedo > 0)) result.diffuse += bsdf.back_albedo * environment_diffuse(-material.normal);
    [branch] if (any(bsdf.sheen_albedo > 0)) {
        result.specular += bsdf.sheen_albedo * environment_sheen(reflect(-bsdf.to_eye, material.normal), material.sheen_roughness);
    }
    [branch] if (material.clearcoat > 0) {
        float3 direction = dominant_direction(material.clearcoat_normal, bsdf.to_eye, material.clearcoat_roughness);
        result.specular += bsdf.coat_albedo * environment_specular(direction, material.clearcoat_roughness);
    }
#endif
    return result;
}

Radiance ambient_light(Bsdf bsdf, Openness openness, out float3 mirrored) {
    Material material = bsdf.material;
    Radiance result = unblocked_light(bsdf, openness.bend, mirrored);
    float3 gain = bounce_gain(openness.open, bsdf.diffuse_albedo + bsdf.back_albedo + gloss_albedo(bsdf));
    // An occlusion map and the frame see much the same things, so only the darker counts.
    result.diffuse *= min(material.occlusion, openness.visible) + gain * openness.bounced;

    // A rough lobe takes its light from where the diffuse one does. Of a smooth one, only the chance of a hit is known.
    float2 specular = specular_occlusion(float2(material.occlusion, openness.open), bsdf.n_dot_v, material.roughness);
    float2 shares = lerp(float2(specular.y, 1 - specular.y), float2(openness.visible, openness.bounced), bsdf.alpha);
    float3 escaping = min(specular.x, shares.x) + gain * shares.y;
    result.specular *= escaping;
    mirrored *= escaping;
    return result;
}

#endif
