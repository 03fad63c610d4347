// GGX as a linearly transformed cosine (Heitz, Dupuy, Hill and Neubelt 2016, "Real-Time Polygonal-Light Shading with
// Linearly Transformed Cosines"). The share of the lobe that a light fills is then the form factor of its image.
#ifndef BURNISH_LTC_HLSLI
#define BURNISH_LTC_HLSLI

#include "materials/bsdf.hlsli"
#include "shared/ltc_types.h"

ConstantBuffer<LtcTable> ltc;

struct LtcLobe {
    float3x3 cosine_from_world;
    float alpha;
    float width;  // In radians, roughly, where it is narrowest.
};

float4 ltc_cell(float n_dot_v, float roughness) {
    float2 place = saturate(float2(acos(n_dot_v) * (2 / PI), roughness)) * (LTC_SIZE - 1);
    uint2 corner = min(uint2(place), LTC_SIZE - 2);
    float2 f = place - float2(corner);
    uint i = corner.y * LTC_SIZE + corner.x;
    return lerp(lerp(ltc.cells[i], ltc.cells[i + 1], f.x), lerp(ltc.cells[i + LTC_SIZE], ltc.cells[i + LTC_SIZE + 1], f.x), f.y);
}

LtcLobe ltc_lobe(float3 normal, float3 to_eye, float roughness) {
    float n_dot_v = view_cosine(normal, to_eye);
    float3 tangent, across;
    basis_around(normal, tangent, across);
    float3 side = cross(normal, to_eye);
    float sine = length(side);
    if (sine > 1e-4) across = side / sine;
    tangent = cross(across, normal);

    float4 cell = ltc_cell(n_dot_v, roughness);
    float alpha = alpha_of(roughness);
    float3 mirrored = normal * n_dot_v - tangent * sine;
    float3 axis = mirrored * cos(cell.x * alpha) + cross(across, mirrored) * sin(cell.x * alpha);
    float3 along = cross(across, axis);
    float2 size = exp2(cell.yz) * alpha * float2(1, lerp(n_dot_v, 1, alpha));

    LtcLobe lobe;
    lobe.cosine_from_world = float3x3(along / size.x, across / size.y, axis + along * cell.w);
    lobe.alpha = alpha;
    lobe.width = min(size.x, size.y) / 2;
    return lobe;
}

// The table has only isotropic lobes. An anisotropic one is approximated by stretching such a lobe, in the direction in
// which the reflection moves when a microfacet tips along the tangent.
LtcLobe specular_ltc_lobe(Bsdf bsdf) {
    LtcLobe lobe = ltc_lobe(bsdf.specular_normal, bsdf.to_eye, bsdf.material.roughness);
#if HAS_LAYERS
    float3 moves = normalize_or(bsdf.specular_normal * dot(bsdf.to_eye, bsdf.tangent) + bsdf.tangent * bsdf.n_dot_v, 0);
    float2 alphas = anisotropic_alphas(bsdf);
    float3 change = mul(lobe.cosine_from_world, moves) * (alphas.y / alphas.x - 1);
    lobe.cosine_from_world += float3x3(change.x * moves, change.y * moves, change.z * moves);
#endif
    return lobe;
}

// Light from behind a thin surface passes as its mirror image would be reflected.
LtcLobe transmitted_ltc_lobe(Bsdf bsdf) {
    float3 n = bsdf.material.normal;
    LtcLobe lobe = ltc_lobe(n, bsdf.to_eye, transmission_roughness(bsdf.material));
    float3x3 m = lobe.cosine_from_world;
    lobe.cosine_from_world = float3x3(reflect(m[0], n), reflect(m[1], n), reflect(m[2], n));
    return lobe;
}

#endif
