// Finds the visible clusters among the chunks of chunk_list.hlsl, by level of detail, frustum, facing, size and
// two-phase occlusion (Haar and Aaltonen 2015, "GPU-Driven Rendering Pipelines").
//
// The list is compacted with a prefix sum, not appended to, so that its order, which breaks ties in depth, is the
// same on every run: `test` makes a mask for each chunk, `scan` sums the groups, and `expand` writes the list.
//! cs test OCCLUSION=0,1 LEVELS=0,1
//! cs scan
//! cs expand

#define Summand uint2
#include "core/prefix_sum.hlsli"
#include "geometry/facing.hlsli"
#include "raster/detail_cut.hlsli"
#include "raster/occlusion.hlsli"
#include "raster/visible.hlsli"

ConstantBuffer<CullConstants> root;
Buffer<uint2> chunks;
Buffer<uint> chunk_ranges;

// The clusters that were visible: a byte for each chunk, at a place that its hash gives. Chunks that share a byte are
// only drawn early.
Buffer<uint> history;
RWBuffer<uint> history_output;

RWBuffer<uint> masks;       // For each thread, 16 bits of clusters for compute, and 16 for the hardware.
RWBuffer<uint> group_sums;  // For each group, a count for compute and one for the hardware; then their offsets.
RWBuffer<uint> draw_ranges;
RWBuffer<uint2> visible_list;
RWBuffer<uint> feedback;

uint chunk_groups() { return (chunk_ranges[CHUNKS_COUNT] + CULL_GROUP - 1) / CULL_GROUP; }

bool hidden(Projection box, RasterView view) {
    if (covers_nothing(box)) return true;
#if OCCLUSION
    return is_occluded(box, view, root.pyramid_mips);
#else
    return false;
#endif
}

// Returns those of `wanted` that are visible, in the two halves that `masks` has.
uint test_chunk(VisibleCluster entry, uint wanted) {
    Instance instance = entry.instance;
    Cluster chunk = entry.cluster;
    RasterView view = load_view(entry.view);
    float4x4 clip_from_mesh = clip_from_instance(view, instance);
    float margin = box_margin(instance);
    bool has_box = !(instance.flags & INSTANCE_DEFORMED);
    if (root.enabled && has_box && hidden(project_box(clip_from_mesh, chunk, view, margin), view)) return 0;
#if LEVELS
    DetailScale scale = detail_scale(instance, view);
    [loop] for (uint cut = 0; chunk.first_vertex != 0 && cut < chunk.triangle_count; cut++) {
        if (!is_in_cut(chunk.first_vertex + cut, scale, instance, view)) wanted &= ~(1u << cut);
    }
#endif

    bool single_sided = !raster.two_sided && !(instance.flags & INSTANCE_DOUBLE_SIDED);
    float4 eye = eye_in_mesh(instance, view.eye);
    uint result = 0;
    wanted &= (1u << chunk.triangle_count) - 1;
    [loop] while (wanted != 0) {
        uint index = firstbitlow(wanted);
        wanted &= wanted - 1;
        Cluster cluster = load_cluster(chunk.first_triangle + index);
        Projection box = project_box(clip_from_mesh, cluster, view, margin);
        bool culled = root.enabled && ((single_sided && faces_away(cluster, eye)) || hidden(box, view));
        float2 span = box.high - box.low;
        bool hardware = (box.bounded ? clamp(max(span.x, span.y), 0, 1e6) : 1e6) >= raster.hardware_pixels;
        if (!culled) result |= 1u << (hardware ? index + 16 : index);
    }
    return result;
}

uint both_counts(uint mask) { return countbits(mask & 0xffff) | countbits(mask >> 16) << 16; }

groupshared uint group_total;

[numthreads(CULL_GROUP, 1, 1)]
void test(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    uint group = flat_group(id);
    uint thread = group * CULL_GROUP + lane;
    if (lane == 0) group_total = 0;
    GroupMemoryBarrierWithGroupSync();

    if (thread < chunk_ranges[CHUNKS_COUNT]) {
        uint2 entry = chunks[thread];
        uint slot = hash(hash(entry.x) + (entry.y >> CLUSTER_BITS)) + entry.y;
        uint word = slot / 4 & (root.history_words - 1);
        uint before = 0xff;
        if (root.phase >= PHASE_FIRST && root.has_history) before = history[word] >> (slot % 4 * 8) & 0xff;
        uint wanted = root.phase == PHASE_SECOND ? 0xff : before;

        uint mask = 0;
        if (wanted != 0) mask = test_chunk(load_entry(entry), wanted);
#if OCCLUSION
        if (mask != 0) InterlockedOr(history_output[word], ((mask | mask >> 16) & 0xff) << (slot % 4 * 8));
        mask &= ~(before | before << 16);
#endif
        masks[thread] = mask;
        if (mask != 0) InterlockedAdd(group_total, both_counts(mask));
    }
    GroupMemoryBarrierWithGroupSync();
    if (group < chunk_groups() && lane == 0) {
        group_sums[group * 2] = group_total & 0xffff;
        group_sums[group * 2 + 1] = group_total >> 16;
    }
}

groupshared uint bucket_ends[BUCKET_COUNT];
groupshared uint list_start;

// The list holds the clusters for the hardware, bucket by bucket, and then those for compute.
void write_ranges(uint2 totals) {
    uint compute_first = min(list_start + totals.y, raster.visible_capacity);
    uint end = min(compute_first + totals.x, raster.visible_capacity);
    WRITE_DISPATCH(draw_ranges, RANGE_DISPATCH, end - compute_first);
    draw_ranges[RANGE_COMPUTE_FIRST] = compute_first;
    draw_ranges[RANGE_COMPUTE_COUNT] = end - compute_first;
    draw_ranges[RANGE_END] = end;
    InterlockedMax(feedback[FEEDBACK_VISIBLE], list_start + totals.x + totals.y);

    uint first = min(list_start, compute_first);
    uint indexed = min(compute_first - first, MAX_INDEXED_CLUSTERS);
    if (indexed < compute_first - first) InterlockedMax(feedback[FEEDBACK_INDEXED], 1u << 31);
    WRITE_DISPATCH(draw_ranges, RANGE_HARDWARE_DISPATCH, indexed);
    WRITE_DISPATCH(draw_ranges, RANGE_SUMS_DISPATCH, scan_groups(indexed));
    draw_ranges[RANGE_BUCKET_FIRST] = first;
    [unroll] for (uint bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        draw_ranges[RANGE_BUCKET_FIRST + bucket + 1] = first + min(bucket_ends[bucket], indexed);
    }
}

uint2 load_sums(uint group) { return uint2(group_sums[group * 2], group_sums[group * 2 + 1]); }

// One group, in which each thread takes a run of the sums.
[numthreads(SCAN_GROUP, 1, 1)]
void scan(uint lane : SV_GroupIndex) {
    uint2 own = run_of_lane(lane, chunk_groups());
    uint2 sum = 0;
    [loop] for (uint counted = own.x; counted < own.y; counted++) sum += load_sums(counted);
    if (lane < BUCKET_COUNT) bucket_ends[lane] = 0;
    if (lane == 0) list_start = root.phase == PHASE_SECOND ? draw_ranges[RANGE_END] : root.first_visible;
    uint2 totals;
    uint2 offsets = sum_before(sum, lane, totals);

    // A bucket ends within some group. Before that are whole groups, and then the chunks that these threads take.
    uint4 ends = uint4(chunk_ranges[CHUNKS_BUCKET_END], chunk_ranges[CHUNKS_BUCKET_END + 1],
                       chunk_ranges[CHUNKS_BUCKET_END + 2], chunk_ranges[CHUNKS_BUCKET_END + 3]);
    uint own_end = chunk_ranges[CHUNKS_BUCKET_END + lane / CULL_GROUP];
    if (lane % CULL_GROUP < own_end % CULL_GROUP) {
        InterlockedAdd(bucket_ends[lane / CULL_GROUP], countbits(masks[own_end - 1 - lane % CULL_GROUP] >> 16));
    }
    [loop] for (uint group = own.x; group < own.y; group++) {
        uint2 counts = load_sums(group);
        group_sums[group * 2] = list_start + totals.y + offsets.x;
        group_sums[group * 2 + 1] = list_start + offsets.y;
        offsets += counts;
        [unroll] for (uint bucket = 0; bucket < BUCKET_COUNT; bucket++) {
            if (group + 1 == ends[bucket] / CULL_GROUP) InterlockedAdd(bucket_ends[bucket], offsets.y);
        }
    }
    GroupMemoryBarrierWithGroupSync();
    if (lane == 0) write_ranges(totals);
}

groupshared uint lane_counts[CULL_GROUP];

[numthreads(CULL_GROUP, 1, 1)]
void expand(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    uint group = flat_group(id);
    uint thread = group * CULL_GROUP + lane;
    uint mask = 0;
    if (thread < chunk_ranges[CHUNKS_COUNT]) mask = masks[thread];
    lane_counts[lane] = both_counts(mask);
    GroupMemoryBarrierWithGroupSync();
    if (mask == 0) return;

    uint before = 0;
    [loop] for (uint other = 0; other < lane; other++) before += lane_counts[other];
    uint2 next = load_sums(group) + uint2(before & 0xffff, before >> 16);

    VisibleCluster chunk = load_entry(chunks[thread]);
    uint2 first = pack_entry(chunk.instance_index, chunk.cluster.first_triangle, chunk.view);
    [loop] while (mask != 0) {
        uint bit = firstbitlow(mask);
        mask &= mask - 1;
        uint place = bit < 16 ? next.x : next.y;
        next += bit < 16 ? uint2(1, 0) : uint2(0, 1);
        if (place < raster.visible_capacity) visible_list[place] = uint2(first.x, first.y + bit % 16);
    }
}
