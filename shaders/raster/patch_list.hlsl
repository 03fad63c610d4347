// Lists the patches whose clusters are in view, in the same order on every run, with their factors:
// `count` and `allot` are a prefix sum, `list` writes the patches, and `fit_budget` scales them all.
//! cs count
//! cs allot SHAPE=0,1,2
//! cs list SHAPE=0,1,2
//! cs fit_budget

#include "raster/patch_factors.hlsli"
#include "raster/visible.hlsli"

Buffer<uint> mesh_instances;
RWBuffer<uint> group_counts;  // And then their offsets.
RWBuffer<uint> draw_arguments;
RWBuffer<uint> budget_output;
RWBuffer<uint4> draw_output;
RWBuffer<uint2> visible_list;

// A thread takes one patch of one instance.
struct Candidate {
    uint copy;  // Among the mesh's instances.
    uint instance;
    uint patch;
    uint cluster;  // Among those of the displaced copy.
    bool in_view;
};

Candidate find_candidate(uint group, uint lane) {
    uint thread = group * PATCH_GROUP + lane;
    Candidate candidate;
    candidate.copy = thread / mesh.patch_count;
    candidate.instance = mesh_instances[min(candidate.copy, mesh.instance_count - 1)];
    candidate.patch = thread % mesh.patch_count;
    candidate.cluster = candidate.patch / mesh.patches_per_cluster;
    Instance instance = load_instance(candidate.instance);
    Cluster cluster = load_cluster(mesh.copy_first_cluster + candidate.cluster);
    candidate.in_view = candidate.copy < mesh.instance_count && !(instance.flags & INSTANCE_HIDDEN) &&
                        !(tessellation.culling && outside_frustum(instance, cluster.center, length(cluster.extent)));
    return candidate;
}

uint candidate_groups() { return (mesh.instance_count * mesh.patch_count + PATCH_GROUP - 1) / PATCH_GROUP; }

groupshared uint lanes_in_view[2];

// Returns how many of the group's threads before `end` are in view. Every thread must call it.
uint count_in_view(Candidate candidate, uint lane, uint end) {
    if (lane < 2) lanes_in_view[lane] = 0;
    GroupMemoryBarrierWithGroupSync();
    if (candidate.in_view) InterlockedOr(lanes_in_view[lane / 32], 1u << (lane % 32));
    GroupMemoryBarrierWithGroupSync();
    uint2 taken = uint2(min(end, 32), max(end, 32) - 32);
    uint2 counts = countbits(uint2(lanes_in_view[0], lanes_in_view[1]) & (taken == 32 ? 0xffffffffu : (1u << taken) - 1));
    return counts.x + counts.y;
}

[numthreads(PATCH_GROUP, 1, 1)]
void count(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    uint total = count_in_view(find_candidate(flat_group(id), lane), lane, PATCH_GROUP);
    if (lane == 0 && flat_group(id) < candidate_groups()) group_counts[flat_group(id)] = total;
}

groupshared uint run_counts[PATCH_GROUP];

// One group, in which each thread takes a run of the counts.
[numthreads(PATCH_GROUP, 1, 1)]
void allot(uint lane : SV_GroupIndex) {
    uint run = (candidate_groups() + PATCH_GROUP - 1) / PATCH_GROUP;
    uint end = min((lane + 1) * run, candidate_groups());
    uint sum = 0;
    [loop] for (uint counted = lane * run; counted < end; counted++) sum += group_counts[counted];
    run_counts[lane] = sum;
    GroupMemoryBarrierWithGroupSync();

    uint offset = 0;
    [loop] for (uint other = 0; other < lane; other++) offset += run_counts[other];
    [loop] for (uint group = lane * run; group < end; group++) {
        uint own = group_counts[group];
        group_counts[group] = offset;
        offset += own;
    }
    // The last thread knows the total.
    if (lane == PATCH_GROUP - 1) {
        uint4 arguments = tessellation.one_by_one ? uint4(CORNERS, offset, 0, 0) : uint4(offset * CORNERS, 1, 0, 0);
        [unroll] for (uint word = 0; word < 4; word++) draw_arguments[mesh.number * 4 + word] = arguments[word];
    }
}

// By Euler's formula: the points on the border, plus twice those inside, less 2.
float count_triangles(PatchDraw draw, float scale) {
    float4 edges = count_segments(scaled_factors(draw.edges, scale)) * float4(1, 1, 1, CORNERS - 3);
    float2 inside = count_segments(scaled_factors(draw.inside.xyxy, scale)).xy;
    float border = dot(edges, 1);
    if (!tessellation.diced && (border > CORNERS || any(inside > 1))) inside = max(inside, tessellation.partitioning == PARTITION_ODD ? 3 : 2);
    float points = CORNERS == 3 ? floor((3 * inside.x * (inside.x - 2) + 4) / 4) : (inside.x - 1) * (inside.y - 1);
    return border + 2 * points - 2;
}

float step_scale(float budget_step) { return exp2(-budget_step / 3); }

groupshared uint group_triangles[BUDGET_STEPS];

[numthreads(PATCH_GROUP, 1, 1)]
void list(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    if (lane < BUDGET_STEPS) group_triangles[lane] = 0;
    Candidate candidate = find_candidate(flat_group(id), lane);
    uint before = count_in_view(candidate, lane, lane);
    if (flat_group(id) < candidate_groups()) before += group_counts[flat_group(id)];

    // Those out of view clear the mesh's rows from the back.
    uint rows = mesh.instance_count * mesh.patch_count;
    uint thread = flat_group(id) * PATCH_GROUP + lane;
    if (!candidate.in_view && thread < rows) draw_output[(mesh.first_draw + rows - 1 - (thread - before)) * 2] = 0;

    if (candidate.in_view) {
        uint entry = mesh.first_entry + candidate.copy * mesh.copy_cluster_count + candidate.cluster;
        uint per_patch = mesh.divisions * mesh.divisions * (CORNERS - 2);
        visible_list[entry] = uint2(candidate.instance, mesh.copy_first_cluster + candidate.cluster);

        PatchDraw draw = (PatchDraw)0;
        draw.instance = candidate.instance;
        draw.patch = candidate.patch;
        draw.identity = identity_of(entry, candidate.patch % mesh.patches_per_cluster * per_patch);
        draw.divisions = mesh.divisions;
        draw.is_quad = CORNERS == 4;
        choose_factors(draw, load_instance(candidate.instance));

        uint4 first, second;
        pack_patch_draw(draw, first, second);
        uint index = mesh.first_draw + before;
        draw_output[index * 2] = first;
        draw_output[index * 2 + 1] = second;
        [loop] for (uint rung = 0; rung < BUDGET_STEPS; rung++) {
            InterlockedAdd(group_triangles[rung], uint(count_triangles(draw, step_scale(float(rung)))));
        }
    }
    GroupMemoryBarrierWithGroupSync();
    if (lane < BUDGET_STEPS) {
        // A count stops far above any budget, before it could overflow.
        if (group_triangles[lane] > 0 && budget_output[lane] < (1u << 29)) InterlockedAdd(budget_output[lane], (group_triangles[lane] + BUDGET_UNIT - 1) / BUDGET_UNIT);
    }
}

// Finds the first step that fits, and goes on toward the next the more narrowly it does, so the scale never jumps.
[numthreads(1, 1, 1)]
void fit_budget() {
    float allowed = tessellation.budget / BUDGET_UNIT;
    float more = 1.25 * float(budget_output[0]);
    float chosen = BUDGET_STEPS;
    [loop] for (uint rung = 0; rung < BUDGET_STEPS; rung++) {
        float triangles = float(budget_output[rung]);
        if (triangles <= allowed) {
            chosen = float(rung) + saturate((more - allowed) / max(more - triangles, 1));
            break;
        }
        more = triangles;
    }
    budget_output[BUDGET_STEPS] = asuint(step_scale(chosen));
}
