// How much of a light one shadow map hides from a point.
//
// Each texel is compared with the depth that the receiver's own plane has at that texel (Isidoro 2006, "Shadow
// Mapping: GPU-based Tips and Techniques"), so a flat surface needs no bias at any slope. What little bias remains
// is measured in texels, which makes it right at any scale.
#ifndef BURNISH_SHADOW_FILTER_HLSLI
#define BURNISH_SHADOW_FILTER_HLSLI

#include "core/frame.hlsli"
#include "core/samplers.hlsli"
#include "shared/light_types.h"

ConstantBuffer<ShadowConstants> shadows;
Texture2D<float> shadow_atlas;

struct Receiver {
    float3 position;
    float3 normal;  // On the light's side.
    float2 pixel;
};

bool is_orthographic(ShadowMap map) { return map.depth_scale < 0; }

float3 along_map_axes(ShadowMap map, float3 v) {
    return float3(dot(v, map.right), dot(v, cross(map.forward, map.right)), dot(v, map.forward));
}

float texel_width(ShadowMap map, float z) { return (is_orthographic(map) ? 1 : z) / map.focal_length; }

// A local light's map may be so coarse that a bias of whole texels would let light through walls.
float depth_tolerance(ShadowMap map, float z) { return min(texel_width(map, z), is_orthographic(map) ? 1e30 : 0.02 * z); }

float position_rounding(ShadowMap map, Receiver receiver) {
    return 5e-7 * (max3(abs(receiver.position)) + max3(abs(map.origin)) + frame.scene_radius);
}

// A receiver as a map sees it.
struct ShadowPoint {
    float2 texel;
    float z;
    float depth;
    float2 depth_slope;  // Of its plane, for each texel.
    float crease_slope;  // What else a surface may rise by for each texel, and still be the receiver's own.
};

ShadowPoint project_receiver(ShadowMap map, Receiver receiver) {
    bool orthographic = is_orthographic(map);
    float3 p = along_map_axes(map, receiver.position - map.origin);
    float3 normal = along_map_axes(map, receiver.normal);

    float tolerance = depth_tolerance(map, p.z);
    p += normal * (0.5 * tolerance + position_rounding(map, receiver));

    float width = texel_width(map, p.z);
    float depth_per_unit = orthographic ? -map.depth_scale : map.depth_scale / p.z / p.z;
    float facing = max(orthographic ? -normal.z : -dot(normal, p) / p.z, 1.0 / 32);

    ShadowPoint at;
    at.texel = p.xy / width + 0.5 * map.size;
    at.z = p.z;
    at.depth = (orthographic ? map.depth_scale * p.z : map.depth_scale / p.z) + map.depth_offset;
    at.depth_slope = normal.xy * (-width * depth_per_unit / facing);
    at.crease_slope = tolerance * depth_per_unit;
    return at;
}

// Gather goes counter-clockwise from the lower left.
static const float4 GATHER_X = float4(-0.5, 0.5, 0.5, -0.5);
static const float4 GATHER_Y = float4(0.5, 0.5, -0.5, -0.5);

float4 gather_weights(float2 f) { return float4(1 - f.x, f.x, f.x, 1 - f.x) * float4(f.y, f.y, 1 - f.y, 1 - f.y); }

// The four texels around a place.
struct ShadowTap {
    float4 depths;
    float4 blocked;
    float4 weights;  // Bilinear.
};

ShadowTap tap_shadow(ShadowMap map, ShadowPoint at, float2 place) {
    place = clamp(place, 0.5, map.size - 0.501);
    float2 middle = floor(place + 0.5);
    float4 x = middle.x - at.texel.x + GATHER_X;
    float4 y = middle.y - at.texel.y + GATHER_Y;
    float4 own = at.depth + max(x * at.depth_slope.x + y * at.depth_slope.y, 0) + max(abs(x), abs(y)) * at.crease_slope;

    ShadowTap tap;
    tap.depths = shadow_atlas.Gather(point_clamp, (map.corner + middle) * shadows.inverse_atlas_size);
    tap.blocked = tap.depths > max(own, 0) ? 1.0 : 0.0;
    tap.weights = gather_weights(place + 0.5 - middle);
    return tap;
}

static const uint SEARCH_TAPS = 8;
static const uint PENUMBRA_TAPS = 16;

// A sunflower's seeds, which fill the unit disc evenly as `area` goes from 0 to 1 (Vogel 1979).
float2 disc_point(uint index, float area, float turn) {
    float angle = float(index) * 2.3999632 + turn;
    return sqrt(area) * float2(cos(angle), sin(angle));
}

// Interleaved gradient noise (Jimenez 2014), which moves on with each frame so that their mean is smooth.
float filter_turn(float2 pixel) {
    return 2 * PI * frac(52.9829189 * frac(dot(pixel, float2(0.06711056, 0.00583715))) + float(frame.index % 1024) * 0.618034);
}

// The penumbra's radius in texels, from the mean depth of what blocks the light (Fernando 2005, "Percentage-Closer
// Soft Shadows").
float penumbra_radius(ShadowMap map, ShadowPoint at, float turn) {
    bool orthographic = is_orthographic(map);
    float spread = map.source_radius * map.focal_length;
    float widest = min(orthographic ? spread * at.z : spread * 4, WIDEST_FILTER * map.size);
    uint taps = shadows.edges == EDGES_CONTACT && widest > 1 ? SEARCH_TAPS : 0;

    float2 sum = 0;
    [loop] for (uint i = 0; i < taps; i++) {
        ShadowTap tap = tap_shadow(map, at, at.texel + widest * disc_point(i, square(float(i) / (SEARCH_TAPS - 1)), turn));
        sum += float2(dot(tap.blocked, tap.depths), dot(tap.blocked, 1));
    }
    if (sum.y == 0) return 0;
    float depth = sum.x / sum.y - map.depth_offset;
    return min(spread * (orthographic ? at.z - depth / map.depth_scale : at.z * depth / map.depth_scale - 1), widest);
}

// Tap `index` of the four bilinear ones that make a cubic B-spline: its place, and its weight (Sigg and Hadwiger
// 2005, "Fast Third-Order Texture Filtering").
float3 spline_tap(float2 texel, uint index) {
    float2 side = float2(index & 1 ? 1.0 : -1.0, index & 2 ? 1.0 : -1.0);
    float2 middle = floor(texel + 0.5);
    float2 f = 0.5 + (texel - middle) * side;
    float2 outer = f * f * f / 6;
    float2 both = outer + (1 + 3 * f * (1 + f * (1 - f))) / 6;
    return float3(middle + side * (0.5 + outer / both), both.x * both.y);
}

// From 0 in full light to 1 in full shadow.
float filter_shadow(ShadowMap map, Receiver receiver) {
    ShadowPoint at = project_receiver(map, receiver);
    float turn = filter_turn(receiver.pixel);
    float radius = penumbra_radius(map, at, turn);

    // The spline would reach so far across the smallest maps that light would get around walls.
    uint taps = radius > 1 ? PENUMBRA_TAPS : shadows.edges == EDGES_HARD || map.size <= float(SMALLEST_MAP) ? 1 : 4;
    float blocked = 0;
    [loop] for (uint i = 0; i < taps; i++) {
        float3 place = taps == 1 ? float3(at.texel, 1) : spline_tap(at.texel, i);
        [branch] if (taps == PENUMBRA_TAPS) {
            place = float3(at.texel + radius * disc_point(i, (float(i) + 0.5) / PENUMBRA_TAPS, turn), 1.0 / PENUMBRA_TAPS);
        }
        ShadowTap tap = tap_shadow(map, at, place.xy);
        blocked += dot(tap.blocked, tap.weights) * place.z;
    }
    // The weights' rounding must not let a trace of a very bright light through.
    return saturate(blocked * 1.0001);
}

#endif
