// The slope of a surface that its shader displaces. shading/patch_surface.hlsli includes this.
#ifndef BURNISH_USER_RELIEF_HLSLI
#define BURNISH_USER_RELIEF_HLSLI

#include "custom/user_surface.hlsli"

// Like add_relief, but from finite differences of `displace` over about a pixel.
void add_user_relief(inout Tangents tangents, Surface surface, TrianglePoint at, float3 direction, float pixel_size) {
    float3x3 normals;
    float3x3 bases;
    [unroll] for (uint i = 0; i < 3; i++) {
        normals[i] = unpack_direction(vertex_positions[at.vertices[i]].w);
        float height = height_in(asfloat(vertex_attributes[at.vertices[i]].w), displacement_bound(surface.material));
        bases[i] = load_position(at.vertices[i]) - normals[i] * height;
    }
    float3 base = mul(at.weights, bases);
    float2 lengths = max(float2(distance(bases[1], bases[0]), distance(bases[2], bases[0])), 1e-30);
    // In shares of the two edges. Shorter steps would be lost in the rounding of the position.
    float2 steps = max(pixel_size / max(float2(length(tangents.first), length(tangents.second)), 1e-30), 1e-4 * max3(abs(base)) / lengths);
    steps = clamp(steps, 1e-3, 1);
    float2 spacing = float2(dot(steps, lengths), steps.x * length(surface.uvs_dx.xy) + steps.y * length(surface.uvs_dy.xy)) / 2;

    float3 heights = 0;
    [loop] for (uint tap = 0; tap < 3; tap++) {
        float2 move = (float2(tap == uint2(1, 2)) - 1.0 / 3) * steps;
        float3 change = float3(-move.x - move.y, move);
        float height = user_height(surface.instance_index, base + (bases[1] - bases[0]) * move.x + (bases[2] - bases[0]) * move.y,
                                   normalize_or(mul(at.weights + change, normals), normals[0]),
                                   surface.uvs.xy + surface.uvs_dx.xy * move.x + surface.uvs_dy.xy * move.y, spacing);
        heights = tap == uint3(0, 1, 2) ? height : heights;
    }
    tangents.first += direction * ((heights.y - heights.x) / steps.x);
    tangents.second += direction * ((heights.z - heights.x) / steps.y);
}

#endif
