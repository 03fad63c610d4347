// Lists the patches whose clusters are in view, in the same order on every run, with their factors:
// `count` and `allot` are a prefix sum, `list` writes the patches, and `fit_budget` scales them all.
//! cs count
//! cs allot SHAPE=0,1
//! cs list SHAPE=0,1,2,3
//! cs fit_budget

#include "raster/patch_factors.hlsli"
#include "raster/visible.hlsli"

RWBuffer<uint> group_counts;  // And then their offsets.
RWBuffer<uint> draw_arguments;
RWBuffer<uint> budget_output;
RWBuffer<uint4> draw_output;
RWBuffer<uint2> visible_list;

// A thread takes one patch of one instance.
struct Candidate {
    uint mesh;
    uint instance;
    uint patch;
    uint first_entry;
    uint2 clusters;  // The first and the last that have pieces of it, among those of the displaced copy.
    bool in_view;
};

// Enters its mesh.
Candidate find_candidate(uint group, uint lane) {
    uint thread = group * PATCH_GROUP + lane;
    uint slot = min(thread, batch.slots - 1);
    PatchRun run = find_run(slot);
    enter_mesh(run.mesh);
    uint copy = (slot - run.first_slot) / mesh.patch_count;
    uint pieces = pieces_in_patch(mesh.splits, mesh.strands);

    Candidate candidate;
    candidate.mesh = run.mesh;
    candidate.instance = run.first_instance + copy;
    candidate.patch = slot - run.first_slot - copy * mesh.patch_count;
    candidate.first_entry = run.first_entry + copy * mesh.copy_cluster_count;
    candidate.clusters = (candidate.patch * pieces + uint2(0, pieces - 1)) / mesh.pieces_per_cluster;

    float3 low = 3e38;
    float3 high = -3e38;
    [loop] for (uint index = candidate.clusters.x; index <= candidate.clusters.y; index++) {
        Cluster cluster = load_cluster(mesh.copy_first_cluster + index);
        low = min(low, cluster.center - cluster.extent);
        high = max(high, cluster.center + cluster.extent);
    }
    Instance instance = load_instance(candidate.instance);
    candidate.in_view = thread < batch.slots && !(instance.flags & INSTANCE_HIDDEN) &&
                        !(tessellation.culling && outside_frustum(instance, (low + high) / 2, distance(low, high) / 2));
    return candidate;
}

uint candidate_groups() { return (batch.slots + PATCH_GROUP - 1) / PATCH_GROUP; }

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
        [unroll] for (uint word = 0; word < 4; word++) draw_arguments[batch.number * 4 + word] = arguments[word];
    }
}

// By Euler's formula: the points on the border, plus twice those inside, less 2.
float count_triangles(PatchDraw draw, float scale) {
    float4 edges = count_segments(scaled_factors(draw.edges, scale)) * float4(1, 1, 1, CORNERS - 3);
    float2 inside = count_segments(scaled_factors(draw.inside.xyxy, scale)).xy;
    if (IS_ISOLINE) return 2 * inside.x * draw.strands;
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

    // Those out of view clear the batch's rows from the back.
    uint thread = flat_group(id) * PATCH_GROUP + lane;
    if (!candidate.in_view && thread < batch.slots) draw_output[(batch.first_draw + batch.slots - 1 - (thread - before)) * 2] = 0;

    if (candidate.in_view) {
        [loop] for (uint cluster = candidate.clusters.x; cluster <= candidate.clusters.y; cluster++) {
            visible_list[candidate.first_entry + cluster] = uint2(candidate.instance, mesh.copy_first_cluster + cluster);
        }

        PatchDraw draw = (PatchDraw)0;
        draw.instance = candidate.instance;
        draw.mesh = candidate.mesh;
        draw.patch = candidate.patch;
        draw.first_entry = candidate.first_entry;
        draw.divisions = mesh.divisions;
        draw.splits = mesh.splits;
        draw.pieces_per_cluster = mesh.pieces_per_cluster;
        draw.strands = mesh.strands;
        draw.is_quad = CORNERS == 4;
        choose_factors(draw, load_instance(candidate.instance));

        uint4 first, second;
        pack_patch_draw(draw, first, second);
        uint index = batch.first_draw + before;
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
