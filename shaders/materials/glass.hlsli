// The transmitted lobe, as paths sample it. A thin wall passes the mirror image of a reflection, and a volume refracts
// (Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces").
#ifndef BURNISH_GLASS_HLSLI
#define BURNISH_GLASS_HLSLI

#include "materials/bsdf_sampling.hlsli"

struct Glass {
    float3 normal;
    float3 to_eye;
    bool volume;
    float eta;  // The index of refraction on the eye's side over the other's.
    float alpha;
};

Glass glass_of(Bsdf bsdf, float ior, bool from_front) {
    Material material = bsdf.material;
    bool volume = material.thickness > 0;
    float roughness = ior < 1.001 ? 0 : volume ? material.roughness : transmission_roughness(material);
    Glass glass = {material.normal, bsdf.to_eye, volume, from_front ? 1 / ior : ior, square(roughness)};
    return glass;
}

// Inside a volume, Schlick's term must take the angle on the outer side. The albedo was found with the inner angle, so
// a ray crosses only with the ratio of the two transmittances.
float crossing_chance(float inner_cosine, float outer_cosine) {
    return saturate((1 - schlick_weight(outer_cosine)) / max(1 - schlick_weight(inner_cosine), 1e-12));
}

struct Refraction {
    float3 direction;
    bool crosses;  // Or else it was reflected inside a volume.
    bool folded;   // A microfacet sent it to the wrong side, and this is its mirror image.
};

Refraction sample_glass(Glass glass, float2 random, float spare) {
    float3 h = visible_microfacet(even_microfacets(glass.normal, max(glass.alpha, 1e-7)), glass.to_eye, random);
    Refraction result = {reflect(-glass.to_eye, h), true, false};
    if (glass.volume) {
        float3 refracted = refract(-glass.to_eye, h, glass.eta);
        result.crosses = any(refracted != 0) && spare < crossing_chance(dot(glass.to_eye, h), dot(refracted, h));
        if (result.crosses) result.direction = refracted;
    } else {
        result.direction = reflect(result.direction, glass.normal);
    }
    result.folded = (dot(result.direction, glass.normal) < 0) != result.crosses;
    if (result.folded) result.direction = reflect(result.direction, glass.normal);
    return result;
}

// The probability density of the directions in which sample_glass crosses without folding. Times the albedo, it is the
// BSDF times the cosine.
float glass_density(Glass glass, float3 l) {
    float3 v = glass.to_eye;
    float3 h = glass.volume ? normalize_or(v * glass.eta + l, glass.normal) : halfway_between(v, reflect(l, glass.normal));
    if (dot(h, glass.normal) < 0) h = -h;
    float alpha = max(glass.alpha, LEAST_ALPHA);
    float density = ggx_distribution(saturate(dot(glass.normal, h)), alpha) * visible_share(even_microfacets(glass.normal, alpha), v);
    if (glass.volume) {
        float2 cosines = max(float2(dot(v, h), -dot(l, h)), 0);
        density *= 4 * cosines.x * cosines.y / max(square(glass.eta * cosines.x - cosines.y), 1e-12) * crossing_chance(cosines.x, cosines.y);
    }
    return dot(l, glass.normal) < 0 ? density : 0;
}

#endif
