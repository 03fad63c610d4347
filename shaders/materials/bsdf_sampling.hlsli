// Chooses the direction in which a path goes on.
#ifndef BURNISH_BSDF_SAMPLING_HLSLI
#define BURNISH_BSDF_SAMPLING_HLSLI

#include "materials/bsdf.hlsli"

// The probability with which each lobe is sampled. The diffuse lobe's samples serve multiple scattering too.
struct LobeOdds {
    float diffuse;
    float sheen;  // The share of those that crowd toward the horizon, where sheen lies.
    float specular;
    float coat;
    float back;
    float transmitted;
    float total;  // The sum of the weights, before they were normalised.
};

// `evenly` favours the weak lobes, for a surface whose lobes are estimated apart. If the path `branches`, it is both
// reflected and transmitted.
LobeOdds lobe_odds(Bsdf bsdf, bool evenly, bool branches) {
    float4 odds = float4(max3(bsdf.diffuse_albedo + bsdf.sheen_albedo + bsdf.scattered_albedo),
                         max3(bsdf.specular_albedo - bsdf.scattered_albedo), bsdf.coat_albedo.x, max3(bsdf.back_albedo));
    float transmitted = branches ? 0 : saturate(max3(bsdf.transmitted_albedo));
    float sheen = max3(bsdf.sheen_albedo) > 0 ? saturate(max3(bsdf.sheen_albedo) / odds.x) * 0.75 : 0;
    odds = saturate(odds);  // Rounding in the split sum's table can leave a smooth surface's albedo just below 0.
    if (evenly) odds = sqrt(odds);
    float total = max(dot(odds, 1) + transmitted, 1e-20);
    odds /= total;
    LobeOdds result = {odds.x, sheen, odds.y, odds.z, odds.w, branches ? 1 : transmitted / total, total};
    return result;
}

// The shape of the multiply scattered lobe, relative to a matte one. Being reciprocal, it takes light from each
// direction by what single scattering loses there (Kulla and Conty 2017, "Revisiting Physically Based Shading at
// Imageworks"). The margin is for smooth surfaces, which lose nothing.
float scattered_lobe(float n_dot_l, float roughness) {
    float4 terms = split_sum(n_dot_l, roughness);
    return (1.01 - terms.x - terms.y) / (1.01 - terms.w);
}

// The BSDF times the cosine, without transmission. Its diffuse and multiply scattered parts have the albedos of
// ambient.hlsli, so that a white surface loses and gains nothing.
Radiance reflect_only(Bsdf bsdf, float3 l) {
    float cosine = dot(bsdf.material.normal, l);
    Radiance result;
    result.diffuse = (cosine > 0 ? bsdf.diffuse_albedo : bsdf.back_albedo) * (abs(cosine) / PI);
    bsdf.dielectric_gain = bsdf.metal_gain = 1;
#if HAS_LAYERS
    // At grazing views, the fit of a smooth sheen reflects more than arrives.
    bsdf.material.sheen_color /= max(split_sum(bsdf.n_dot_v, bsdf.material.sheen_roughness).z, 1);
#endif
    float3 scattered = bsdf.scattered_albedo * (scattered_lobe(cosine, bsdf.material.roughness) * cosine / PI);
    result.specular = cosine > 0 ? scatter(bsdf, l).specular + scattered : 0;
    return result;
}

// A GGX lobe. The rows of `frame` are its tangent, bitangent and normal.
struct Microfacets {
    float3x3 frame;
    float2 alphas;
};

Microfacets even_microfacets(float3 normal, float alpha) {
    float3 tangent, bitangent;
    basis_around(normal, tangent, bitangent);
    Microfacets facets = {float3x3(tangent, bitangent, normal), float2(alpha, alpha)};
    return facets;
}

Microfacets specular_microfacets(Bsdf bsdf) {
#if HAS_LAYERS
    Microfacets facets = {float3x3(bsdf.tangent, bsdf.bitangent, bsdf.material.normal), anisotropic_alphas(bsdf)};
    return facets;
#else
    return even_microfacets(bsdf.material.normal, bsdf.alpha);
#endif
}

Microfacets coat_microfacets(Bsdf bsdf) {
    return even_microfacets(bsdf.material.clearcoat_normal, alpha_of(bsdf.material.clearcoat_roughness));
}

float3 visible_microfacet(Microfacets facets, float3 to_eye, float2 random) {
    return mul(sample_visible_ggx(random, mul(facets.frame, to_eye), facets.alphas), facets.frame);
}

// G1(v) / (4 n.v), which takes D to the density of reflected directions.
float visible_share(Microfacets facets, float3 to_eye) {
    float3 v = mul(facets.frame, to_eye);
    return 0.5 / (v.z + length(float3(v.xy * facets.alphas, v.z)));
}

// The probability density of the directions that choose_reflection gives. D is computed as in scatter(), so that both
// round alike.
float reflection_density(Bsdf bsdf, LobeOdds odds, float3 l) {
    float cosine = dot(bsdf.material.normal, l);
    float3 h = halfway_between(bsdf.to_eye, l);
    float density = odds.diffuse * cosine / PI;
#if HAS_LAYERS
    density = lerp(density, odds.diffuse * rsqrt(max(cosine, 1e-8)) / (4 * PI), odds.sheen);
    float distribution = anisotropic_distribution(bsdf, h);
    Microfacets coat = coat_microfacets(bsdf);
    density += odds.coat * ggx_distribution(saturate(dot(coat.frame[2], h)), coat.alphas.x) * visible_share(coat, bsdf.to_eye);
#else
    float distribution = ggx_distribution(saturate(dot(bsdf.material.normal, h)), bsdf.alpha);
#endif
    density += odds.specular * distribution * visible_share(specular_microfacets(bsdf), bsdf.to_eye);
    return cosine > 0 ? density : odds.back * -cosine / PI;
}

struct Choice {
    float3 direction;
    float3 sharp_direction;  // Where a lobe without the floor under its alpha would have sent it.
    float roughness;         // Of the lobe.
    bool crosses;            // To the surface's other side.
    bool folded;             // A microfacet sent it under the horizon, and this is its mirror image.
};

// Chooses one of the lobes, other than the transmitted one, and samples a direction from it.
Choice choose_reflection(Bsdf bsdf, LobeOdds odds, float2 random) {
    // random.x chooses the lobe. Rescaled to that lobe's interval it is uniform again, and serves for the direction.
    float4 ends = odds.diffuse + float4(0, odds.specular, odds.specular + odds.coat, odds.specular + odds.coat + odds.back);
    float pick = random.x * ends.w;
    float4 passed = pick >= ends ? ends : 0;
    float4 ahead = pick < ends ? ends : ends.w;
    float begin = max3(passed.xyz);
    random.x = saturate((pick - begin) / max(min3(ahead.xyz) - begin, 1e-20));

    Material material = bsdf.material;
    Choice choice = (Choice)0;
    choice.crosses = HAS_LAYERS && pick >= ends.z && odds.back > 0;
    choice.roughness = material.roughness;
    Microfacets facets = specular_microfacets(bsdf);
    if (HAS_LAYERS && pick >= ends.y && pick < ends.z) {
        facets = coat_microfacets(bsdf);
        choice.roughness = material.clearcoat_roughness;
    }
    float3 h = visible_microfacet(facets, bsdf.to_eye, random);
    choice.direction = reflect(-bsdf.to_eye, h);
    float kept = facets.alphas.x > LEAST_ALPHA ? 1 : square(choice.roughness) / LEAST_ALPHA;
    choice.sharp_direction = reflect(-bsdf.to_eye, normalize(lerp(facets.frame[2], h, kept)));

    if (pick < ends.x || choice.crosses) {
        float phi = 2 * PI * random.y;
        float sheen = HAS_LAYERS && !choice.crosses ? odds.sheen : 0;
        float height = random.x < sheen ? square(random.x / sheen) : sqrt((1 - random.x) / (1 - sheen));
        float3 local = float3(sqrt(saturate(1 - square(height))) * float2(cos(phi), sin(phi)), height);
        choice.direction = choice.sharp_direction = mul(choice.crosses ? -local : local, facets.frame);
        choice.roughness = 1;
    }
    choice.folded = !choice.crosses && dot(choice.direction, material.normal) <= 0;
    if (choice.folded) choice.direction = choice.sharp_direction = reflect(choice.direction, material.normal);
    return choice;
}

#endif
