// Where things are in the environment's maps. The shaders that fill them and those that read them share this.
#ifndef BURNISH_ENVIRONMENT_LAYOUT_HLSLI
#define BURNISH_ENVIRONMENT_LAYOUT_HLSLI

#include "core/common.hlsli"
#include "shared/environment_types.h"

// The direction need not be of unit length.
float2 latlong_from_direction(float3 d) {
    float across = max(length(d.xz), 1e-20);
    return float2(0.5 + atan2(d.z, across > 1e-20 ? d.x : 1) / (2 * PI), atan2(across, d.y) / PI);
}

float3 direction_from_latlong(float2 uv) {
    float phi = (uv.x - 0.5) * 2 * PI;
    float theta = uv.y * PI;
    return float3(sin(theta) * cos(phi), cos(theta), sin(theta) * sin(phi));
}

// Faces are +X, -X, +Y, -Y, +Z, -Z.
float3 direction_from_cube(float2 uv, uint face) {
    float2 p = uv * 2 - 1;
    float side = face & 1 ? -1.0 : 1.0;
    float3 d = face < 2 ? float3(side, -p.y, -side * p.x) : face < 4 ? float3(p.x, side, side * p.y)
                                                                     : float3(side * p.x, -p.y, side);
    return normalize(d);
}

float roughness_of_level(float level) { return exp2((level - float(SPECULAR_LEVELS - 1)) / 3); }
float level_of_roughness(float roughness) { return (SPECULAR_LEVELS - 1) + 3 * log2(roughness); }

// The split-sum table runs from its first texel's centre to its last one's, so that 0 and 1 are exact. Its X is the
// root of n.v, which gives more texels to grazing views, where it changes fastest.
float2 split_sum_uv(float n_dot_v, float roughness) {
    return (float2(sqrt(saturate(n_dot_v)), roughness) * (SPLIT_SUM_SIZE - 1) + 0.5) / SPLIT_SUM_SIZE;
}

float2 split_sum_arguments(uint2 texel) {
    float2 p = texel / float(SPLIT_SUM_SIZE - 1);
    return float2(square(p.x), p.y);
}

#endif
