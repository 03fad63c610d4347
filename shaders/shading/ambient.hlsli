// Light from the environment, by the split-sum approximation (Karis 2013, "Real Shading in Unreal Engine 4").
#ifndef BURNISH_AMBIENT_HLSLI
#define BURNISH_AMBIENT_HLSLI

#include "materials/bsdf.hlsli"
#include "shading/openness.hlsli"
#include "shading/traced_light.hlsli"

// A rough lobe's centre leans from the mirror direction toward the normal (Lagarde and de Rousiers 2014, "Moving
// Frostbite to Physically Based Rendering").
float3 dominant_direction(float3 normal, float3 to_eye, float roughness) {
    float alpha = square(roughness);
    return normalize(lerp(normal, reflect(-to_eye, normal), (1 - alpha) * (sqrt(1 - alpha) + alpha)));
}

// The middle of the lobe. An anisotropic one is a fan, like a cylinder's reflection, so it takes a cylinder's normal.
float3 specular_direction(Bsdf bsdf) {
    Material material = bsdf.material;
    float3 normal = bsdf.specular_normal;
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

// Seen at a slant, a lobe keeps its length in the plane of incidence, but narrows across it by n.v, and the horizon
// cuts it off. It is read as a row of narrower round ones, at even quantiles of the slopes that the eye sees
// (Heitz 2018, "Sampling the GGX Distribution of Visible Normals"). The roughest lobes stay round.
float3 slanted_radiance(Bsdf bsdf) {
    const uint taps = 3;
    Material material = bsdf.material;
    float alpha = square(material.roughness);
    float narrow = alpha * lerp(max(bsdf.n_dot_v, 1.0 / taps), 1, square(alpha));
    float slope = sqrt(max(square(alpha) - square(narrow), 0));
    float3 toward_eye = normalize_or(bsdf.to_eye - bsdf.specular_normal * bsdf.n_dot_v, 0);
    float2 eye = normalize(float2(sqrt(1 - square(bsdf.n_dot_v)) * slope, bsdf.n_dot_v));
    float f0 = max3(lerp(material.dielectric_f0, material.base_color, material.metallic));
    float4 sum = 0;
    [loop] for (uint tap = 0; tap < taps; tap++) {
        float sine = lerp(-eye.y, 1, (tap + 0.5) / taps);
        float2 turned = eye * sqrt(1 - square(sine)) + float2(-eye.y, eye.x) * sine;
        float3 facet = normalize(toward_eye * (turned.x * slope) + bsdf.specular_normal * max(turned.y, 1e-4));
        float n_dot_l = saturate(dot(bsdf.specular_normal, reflect(-bsdf.to_eye, facet)));
        float weight = visible_ggx_weight(bsdf.n_dot_v, n_dot_l, alpha) * lerp(f0, 1, schlick_weight(dot(facet, bsdf.to_eye))) + 1e-9;
        sum += float4(environment_specular(dominant_direction(facet, bsdf.to_eye, sqrt(narrow)), sqrt(narrow)), 1) * weight;
    }
    return sum.rgb / sum.w;
}

float3 specular_radiance(Bsdf bsdf, bool slanted) {
    [branch] if (slanted && !(HAS_LAYERS && bsdf.material.anisotropy > 0)) return slanted_radiance(bsdf);
#if HAS_LAYERS
    float3 normal = bsdf.specular_normal;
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

// The share of light that arrives after one or more bounces. What blocks the environment is taken to have the
// surface's own albedo and to be as enclosed. Radiosity between those two loses nothing if they are white.
float3 bounced_share(Openness openness, float3 albedo) {
    // Few pixels are really closed, and rounding would decide theirs.
    const float least_open = 0.1;
    float open = max(openness.open, least_open);
    float3 passed = albedo * (1 - open);
    return albedo * open * (1 - openness.open) / (1 - passed);
}

// With nothing in the way. `mirrored` is the part that screen-space reflections can replace.
Radiance unblocked_light(Bsdf bsdf, float3 bend, bool slanted, out float3 mirrored) {
    Material material = bsdf.material;
    Radiance result;
    float3 from_all_sides = environment_diffuse(material.normal + bend);
    result.diffuse = bsdf.diffuse_albedo * from_all_sides;
    // Light that has met several microfacets has lost its direction (Fdez-Aguera 2019). On the roughest surfaces it is
    // as much narrower than a matte lobe as their own lobe is wider: see scattered_lobe of bsdf_sampling.hlsli.
    float3 scattered = from_all_sides;
    [branch] if (slanted && material.roughness > 0.4) {
        float narrowing = smoothstep(0.4, 1, material.roughness) * bsdf.alpha;
        scattered = max(scattered + (scattered - environment_specular(material.normal + bend, 1)) * narrowing, 0.5 * scattered);
    }
    mirrored = (bsdf.specular_albedo - bsdf.scattered_albedo) * specular_radiance(bsdf, slanted) + bsdf.scattered_albedo * scattered;
    result.specular = mirrored;
#if HAS_LAYERS
    [branch] if (any(bsdf.back_albedo > 0)) result.diffuse += bsdf.back_albedo * environment_diffuse(-material.normal);
    [branch] if (any(bsdf.sheen_albedo > 0)) {
        result.specular += bsdf.sheen_albedo * environment_sheen(reflect(-bsdf.to_eye, bsdf.specular_normal), material.sheen_roughness);
    }
    [branch] if (material.clearcoat > 0) {
        float3 direction = dominant_direction(bsdf.coat_normal, bsdf.to_eye, material.clearcoat_roughness);
        result.specular += bsdf.coat_albedo * environment_specular(direction, material.clearcoat_roughness);
    }
#endif
    return result;
}

// The irradiance over pi, among grey surroundings.
float incident_light(float3 normal, Openness openness, TracedLight traced) {
    float sky = luminance(environment_diffuse(normal + openness.bend)) * (openness.open + bounced_share(openness, 0.5).x);
    return max(sky * traced.diffuse.a + luminance(traced.diffuse.rgb), 0);
}

// Puts what paths have found in place of the part of the environment's light that does not arrive.
Radiance with_traced_light(Bsdf bsdf, Radiance unblocked, TracedLight traced) {
    Radiance result = {max(unblocked.diffuse * traced.diffuse.a + (bsdf.diffuse_albedo + bsdf.back_albedo) * traced.diffuse.rgb, 0),
                       max(unblocked.specular * traced.specular.a + total_specular_albedo(bsdf) * traced.specular.rgb, 0)};
    return result;
}

Radiance ambient_light(Bsdf bsdf, Openness openness, bool slanted, out float3 mirrored) {
    Material material = bsdf.material;
    Radiance result = unblocked_light(bsdf, openness.bend, slanted, mirrored);
    float3 albedo = bsdf.diffuse_albedo + bsdf.back_albedo + total_specular_albedo(bsdf);
    float3 bounced = bounced_share(openness, saturate(albedo));
    // An occlusion map and the frame see much the same things, so only the darker counts.
    result.diffuse *= min(material.occlusion, openness.open) + bounced;

    // A rough lobe takes its light from where the diffuse one does. Of a smooth one, only the chance of a hit is known.
    float2 specular = specular_occlusion(float2(material.occlusion, openness.open), bsdf.n_dot_v, material.roughness);
    float visible = lerp(specular.y, openness.open, bsdf.alpha);
    float3 escaping = min(specular.x, visible) + lerp(bounced * ((1 - specular.y) / max(1 - openness.open, 1e-3)), bounced, bsdf.alpha);
    result.specular *= escaping;
    mirrored *= escaping;
    return result;
}

#endif
