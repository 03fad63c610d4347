// The patches that a frame hands to either tessellator, and how finely they are cut.
#ifndef BURNISH_PATCH_DRAWS_HLSLI
#define BURNISH_PATCH_DRAWS_HLSLI

#include "core/frame.hlsli"
#include "core/packing.hlsli"
#include "patches/patch.hlsli"
#include "shared/raster_types.h"

ConstantBuffer<TessellationConstants> tessellation;
ConstantBuffer<PatchPhaseConstants> patch_phase;
Buffer<uint4> patch_draws;
Buffer<uint> patch_budget;

// The patches that were visible in the last frame, and those that are in this one: a bit for each, at a place that its
// hash gives. Patches that share a bit are only drawn more often.
Buffer<uint> patch_history;
Buffer<uint> visible_patches;

// Two rows of `patch_draws`. Factors are half floats.
struct PatchDraw {
    uint instance;
    uint mesh;
    uint patch;
    uint first_entry;  // Of its instance's displaced copy.
    uint divisions;    // These four as in PatchMeshRecord. All are 0 in the rows that are left over.
    uint splits;
    uint pieces_per_cluster;
    uint strands;
    bool is_quad;
    bool hidden;
    float4 edges;
    float2 inside;
};

void pack_patch_draw(PatchDraw draw, out uint4 first, out uint4 second) {
    uint grid = draw.divisions | draw.splits << 4 | draw.pieces_per_cluster << 12 | draw.strands << 20;
    first = uint4(draw.instance, draw.patch, draw.first_entry, grid | (draw.is_quad ? 1u << 28 : 0u) | (draw.hidden ? 1u << 29 : 0u));
    second = uint4(pack_halves(draw.edges.xy), pack_halves(draw.edges.zw), pack_halves(draw.inside), draw.mesh);
}

PatchDraw load_patch_draw(uint index) {
    uint4 first = patch_draws[index * 2];
    uint4 second = patch_draws[index * 2 + 1];
    PatchDraw draw;
    draw.instance = first.x;
    draw.mesh = second.w;
    draw.patch = first.y;
    draw.first_entry = first.z;
    draw.divisions = first.w & 15;
    draw.splits = first.w >> 4 & 255;
    draw.pieces_per_cluster = first.w >> 12 & 255;
    draw.strands = first.w >> 20 & 255;
    draw.is_quad = (first.w & 1u << 28) != 0;
    draw.hidden = (first.w & 1u << 29) != 0;
    draw.edges = float4(unpack_halves(second.x), unpack_halves(second.y));
    draw.inside = unpack_halves(second.z);
    return draw;
}

// The word and the bit.
uint2 place_in_history(PatchDraw draw) {
    uint slot = hash(draw.instance) + draw.patch;
    return uint2(slot / 32 & (patch_phase.history_words - 1), 1u << (slot % 32));
}

bool is_drawn_in_phase(PatchDraw draw) {
    bool drawn = draw.divisions > 0 && !draw.hidden;
    [branch] if (patch_phase.phase >= PHASE_FIRST) {
        uint2 place = place_in_history(draw);
        uint bits = patch_history[place.x];
        if (patch_phase.phase == PHASE_SECOND) bits = visible_patches[place.x] & ~bits;
        drawn = drawn && (bits & place.y) != 0;
    }
    return drawn;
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
