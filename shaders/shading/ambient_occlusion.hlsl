// Ground-truth ambient occlusion (Jimenez et al. 2016, "Practical Realtime Strategies for Accurate Indirect
// Occlusion"). In planes through the view vector, the depth buffer gives the horizon on either side, and the
// cosine-weighted arc between them has a closed form. Each pixel of a 4x4 tile takes other planes; a blur joins them.
//! cs find_horizons MANY_VIEWS=0,1
//! cs blur MANY_VIEWS=0,1
#include "core/frame.hlsli"
#include "shading/openness.hlsli"
#include "shared/ambient_occlusion_types.h"

ConstantBuffer<OcclusionConstants> root;
Texture2D<float> depth;
RWTexture2DArray<uint2> noisy_target;  // occlusion_at() as bytes, and the distance from the camera.
Texture2DArray<uint2> noisy;           // A slice for each view.
RWTexture2D<uint2> target;  // Openness.

static const uint SLICES = 2;
static const uint STEPS = 6;
static const float RADIUS_IN_SCENES = 0.5;
static const float RADIUS_IN_PICTURES = 0.25;
static const float LEAST_ELEVATION = 0.1;  // A sine. Lower horizons are the facets of a smooth surface.

float depth_at(int2 pixel) {
    bool inside = all(asuint(pixel) < frame.size);
    return inside ? depth[sample_texel(min(asuint(pixel), frame.size - 1), 0)] : 0;
}

// In scene radii, so that squares neither underflow nor overflow.
float3 position_at(int2 pixel, float its_depth) {
    return world_from_depth(pixel + 0.5, its_depth) / frame.scene_radius;
}

// Depth is linear across a plane, so the side that continues the surface is the one that extrapolates to the pixel.
float3 tangent_along(int2 pixel, float center, int2 axis) {
    float2 near = float2(depth_at(pixel + axis), depth_at(pixel - axis));
    float2 error = abs(2 * near - float2(depth_at(pixel + 2 * axis), depth_at(pixel - 2 * axis)) - center);
    bool forward = near.y == 0 || (near.x > 0 && error.x < error.y);
    float its_depth = forward ? near.x : near.y;
    float3 step = position_at(forward ? pixel + axis : pixel - axis, its_depth > 0 ? its_depth : center) -
                  position_at(pixel, center);
    return normalize_or(forward ? step : -step, 0);
}

// The sine of the highest horizon over the tangent plane. What is far away counts for less, since it may be thin.
float horizon(int2 pixel, float3 position, float3 n, float2 reach, float radius, float offset) {
    float highest = 0;
    [unroll] for (uint i = 0; i < STEPS; ++i) {
        int2 there = pixel + int2(round(reach * square((i + offset) / STEPS) + 1.5 * normalize(reach)));
        float its_depth = depth_at(there);
        float3 delta = position_at(there, its_depth) - position;
        float span = length(delta);
        float elevation = dot(delta, n) / span;
        elevation *= saturate(elevation / LEAST_ELEVATION - 1);
        highest = max(highest, its_depth > 0 ? elevation * saturate(2.5 - 2.5 * span / radius) : 0);
    }
    return highest;
}

// The integral of cos(a - gamma) |sin a| from the view vector to each of two angles.
float2 arcs(float2 angles, float gamma) { return (cos(gamma) - cos(2 * angles - gamma) + 2 * angles * sin(gamma)) / 4; }

float3 normal_at(int2 pixel, float center) {
    float3 v = -normalize(camera_ray_direction(pixel + 0.5));
    float3 n = normalize_or(cross(tangent_along(pixel, center, int2(0, 1)), tangent_along(pixel, center, int2(1, 0))), v);
    return dot(n, v) < 0 ? -n : n;
}

// How the normal bends, and the share of light that is blocked.
float4 occlusion_at(int2 pixel, float center, float3 n, float2 noise) {
    float3 position = position_at(pixel, center);
    float3 v = -normalize(camera_ray_direction(pixel + 0.5));
    float width = pixel_width(distance_from_depth(center)) / frame.scene_radius;
    float radius = min(RADIUS_IN_SCENES, RADIUS_IN_PICTURES * frame.size.y * width);

    float4 blocked = 0;  // The sum of its directions, and its amount.
    float whole = 0;
    [loop] for (uint slice = 0; slice < SLICES; ++slice) {
        float phi = (slice + noise.x) * PI / SLICES;
        float2 heading = float2(cos(phi), sin(phi));
        float3 across = heading.x * (frame.direction_dx + frame.origin_dx) + heading.y * (frame.direction_dy + frame.origin_dy);
        across = normalize_or(across - v * dot(across, v), 0);

        float2 projected = float2(dot(n, across), dot(n, v));
        float weight = max(length(projected), 1e-4);
        float gamma = asin(clamp(projected.x / weight, -1, 1));

        float2 reach = heading * (radius / width);
        float offset = frac(noise.y + slice * 0.618034);
        float2 elevations = asin(saturate(float2(horizon(pixel, position, n, reach, radius, offset),
                                                 horizon(pixel, position, n, -reach, radius, offset)) / weight));
        float2 sides = float2(1, -1);
        float2 open = gamma + sides * PI / 2;
        float2 horizons = sides * max(sides * open - elevations, 0);

        float2 lost = weight * (arcs(open, gamma) - arcs(horizons, gamma));
        float2 middles = lerp(horizons, open, 1.0 / 3);
        blocked += float4(across * dot(lost, sin(middles)) + v * dot(lost, cos(middles)), lost.x + lost.y);
        whole += weight * dot(arcs(open, gamma), 1);
    }
    blocked /= max(whole, 1e-6);
    // Over the whole hemisphere, the cosine-weighted mean direction is two thirds of the normal.
    return float4(normalize_or(n * (2.0 / 3) - blocked.xyz, n) - n, blocked.w);
}

[numthreads(8, 8, 1)]
void find_horizons(uint3 thread : SV_DispatchThreadID) {
    enter_view(thread.z);
    uint2 texel = thread.xy;
    if (any(texel >= root.size)) return;
    int2 pixel = asint(texel * root.stride);
    float center = depth_at(pixel);
    uint2 result = 0;
    [branch] if (center > 0) {
        // A lattice of 16 points, which moves on with each frame.
        uint place = (texel.x & 3) + 4 * (texel.y & 3);
        float2 noise = frac(place * float2(1, 7) / 16 + (frame.index & 63) * float2(0.754878, 0.569840) + 1.0 / 32);
        float3 n = normal_at(pixel, center);
        result = uint2(pack_signed_bytes(occlusion_at(pixel, center, n, noise)), asuint(distance_from_depth(center)));
    }
    noisy_target[thread] = result;
}

[numthreads(8, 8, 1)]
void blur(uint3 thread : SV_DispatchThreadID) {
    if (!enter_pixel(thread)) return;
    uint2 pixel = thread.xy;
    float center = depth_at(asint(pixel));
    float4 horizons = 0;
    float total = 1e-6;
    [branch] if (center > 0) {
        float distance = distance_from_depth(center);
        float tolerance = 16 * root.stride * pixel_width(distance);
        [unroll] for (int i = 0; i < 16; ++i) {
            uint2 tap = noisy[uint3(asuint(clamp(int2(pixel / root.stride) + int2(i & 3, i >> 2) - 1, 0, int2(root.size) - 1)), view_index)];
            float weight = tap.y != 0 ? 1 / (1 + square(square((asfloat(tap.y) - distance) / tolerance))) : 0;
            horizons += weight * unpack_signed_bytes(tap.x);
            total += weight;
        }
    }
    Openness openness = {horizons.w > 0 ? horizons.xyz / total : 0, saturate(1 - horizons.w / total)};
    target[view_corner + pixel] = pack_openness(openness);
}
