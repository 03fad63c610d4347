// The patches that a frame hands to either tessellator, and how finely they are cut.
#ifndef BURNISH_PATCH_DRAWS_HLSLI
#define BURNISH_PATCH_DRAWS_HLSLI

#include "core/frame.hlsli"
#include "core/packing.hlsli"
#include "patches/patch.hlsli"

ConstantBuffer<TessellationConstants> tessellation;
Buffer<uint4> patch_draws;
Buffer<uint> patch_budget;

// Two rows of `patch_draws`. Factors are half floats.
struct PatchDraw {
    uint instance;
    uint patch;
    uint identity;  // Of its first triangle in the displaced copy.
    uint divisions;  // 0 in the rows that are left over.
    bool is_quad;
    bool hidden;
    float4 edges;
    float2 inside;
};

void pack_patch_draw(PatchDraw draw, out uint4 first, out uint4 second) {
    first = uint4(draw.instance, draw.patch, draw.identity, draw.divisions | (draw.is_quad ? 256u : 0u) | (draw.hidden ? 512u : 0u));
    second = uint4(pack_halves(draw.edges.xy), pack_halves(draw.edges.zw), pack_halves(draw.inside), 0);
}

PatchDraw load_patch_draw(uint index) {
    uint4 first = patch_draws[index * 2];
    uint4 second = patch_draws[index * 2 + 1];
    PatchDraw draw;
    draw.instance = first.x;
    draw.patch = first.y;
    draw.identity = first.z;
    draw.divisions = first.w & 255;
    draw.is_quad = (first.w & 256) != 0;
    draw.hidden = (first.w & 512) != 0;
    draw.edges = float4(unpack_halves(second.x), unpack_halves(second.y));
    draw.inside = unpack_halves(second.z);
    return draw;
}

float budget_scale() { return asfloat(patch_budget[BUDGET_STEPS]); }

// The budget scales every factor alike, so neighbours still agree.
float4 scaled_factors(float4 factors, float scale) { return max(factors * scale, 1); }

float4 count_segments(float4 factors) {
    if (tessellation.partitioning == PARTITION_INTEGER) return ceil(factors);
    if (tessellation.partitioning != PARTITION_ODD) return 2 * ceil(factors / 2);
    return min(2 * ceil((factors - 1) / 2) + 1, tessellation.diced ? 1e6f : 63.0f);
}

// By distance, not depth, so that nothing changes as the camera turns.
float distance_from_eye(float3 world) {
    return frame.orthographic ? -affine_row(frame.view_from_world[2], world) : length(world - tessellation.eye.xyz);
}

// How many pixels a unit of the mesh spans at a point. It ignores slant, since displaced surfaces face every way.
float pixels_per_unit(Instance instance, float3 position) {
    float3x3 axes = transpose(linear_part(instance));
    float scale = max3(float3(length(axes[0]), length(axes[1]), length(axes[2])));
    float away = frame.orthographic ? 1 : max(distance_from_eye(world_point(instance, position)), 1e-20);
    return scale / (frame.pixel_angle * away);
}

// The factor for an edge of this length at this point, whatever the surface does there.
float factor_by_size(Instance instance, float3 position, float edge_length) {
    float factor = edge_length * pixels_per_unit(instance, position) / tessellation.edge_pixels;
    if (tessellation.mode >= MODE_FIXED) {
        float away = distance_from_eye(world_point(instance, position)) - tessellation.distances.x;
        factor = lerp(tessellation.factors.x, tessellation.factors.y,
                      saturate(away / max(tessellation.distances.y - tessellation.distances.x, 1e-20)));
    }
    return factor;
}

// A patch's control points in the order in which they are summed, with the mips for a frame whose budget gave `scale`.
ControlPoint drawn_control_point(uint patch, uint rank, Instance instance, float scale) {
    uint index = sorted_corner(patch, rank);
    PatchCorner corner = load_patch_corner(patch, index);
    ControlPoint control = load_control_point(patch, index);
    float factor = min(factor_by_size(instance, control.position.xyz, corner.length), tessellation.cap);
    set_detail(control, corner, max(factor * scale, 1));
    return control;
}

// Whether a sphere of the mesh's own space is outside the view. The planes are sums of the matrix's rows (Gribb and
// Hartmann 2001, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix").
bool outside_frustum(Instance instance, float3 center, float radius) {
    float4x4 m = mul(frame.clip_from_world, float4x4(instance.world_from_mesh[0], instance.world_from_mesh[1],
                                                     instance.world_from_mesh[2], float4(0, 0, 0, 1)));
    float4 planes[5] = {m[3] + m[0], m[3] - m[0], m[3] + m[1], m[3] - m[1], m[3] - m[2]};
    bool outside = false;
    [unroll] for (uint i = 0; i < 5; i++) {
        outside = outside || dot(planes[i], float4(center, 1)) < -radius * length(planes[i].xyz);
    }
    return outside;
}

#endif
