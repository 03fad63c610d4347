// Culls whole instances, and lists the chunks of those that are left, at the levels of detail that they need:
// `choose` finds each one's run of chunks, `scan` sums the runs, and `list` has a thread for each chunk.
// Without VIEWS it lists every chunk of every instance once.
//! cs choose VIEWS=0,1
//! cs scan VIEWS=0,1
//! cs list

#include "core/prefix_sum.hlsli"
#include "raster/detail_cut.hlsli"
#include "raster/projected_box.hlsli"
#include "raster/visible.hlsli"

ConstantBuffer<ChunkListConstants> root;
Buffer<uint2> cull_items;
Buffer<uint> posed_slots;

RWBuffer<uint4> run_output;  // For each thread its first entry of the list, and the chunks before it in its group.
Buffer<uint4> runs;
RWBuffer<uint> group_sums;   // And then their offsets.
Buffer<uint> group_offsets;
RWBuffer<uint> range_output;
Buffer<uint> chunk_ranges;
RWBuffer<uint2> chunk_output;
RWBuffer<uint> feedback;

// The instance as the view sees it, and the first and the end of its chunks.
uint3 choose_chunks(uint2 item, uint view_index) {
    uint4 ranges = clusters[item.y * 3];
    uint2 chunks = uint2(ranges.x, ranges.x + ranges.y);
#if VIEWS
    RasterView view = load_view(view_index);
    // From here on an instance that each view poses for itself is one like any other.
    [branch] if (root.posed_count > 0) {
        uint slot = posed_slots[item.x];
        if (slot != NO_INSTANCE) item.x = root.first_posed + view.pose * root.posed_count + slot;
    }
    Instance instance = load_instance(item.x);
    Projection box = project_box(clip_from_instance(view, instance), load_cluster(item.y), view, box_margin(instance));
    bool has_box = root.culling && !(instance.flags & INSTANCE_DEFORMED);
    bool culled = (instance.flags & raster.skipped_instances) || (has_box && covers_nothing(box));
    [branch] if (!culled && raster.lod_error > 0 && ranges.w > 0) chunks = chunks_of_cut(item.y, instance, view);
    if (culled) chunks = 0;
#endif
    return uint3(item.x, chunks);
}

[numthreads(SCAN_GROUP, 1, 1)]
void choose(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    uint thread = flat_group(id) * SCAN_GROUP + lane;
#if VIEWS
    uint views = raster.view_count;
#else
    uint views = 1;
#endif
    uint3 run = 0;
    [branch] if (thread < root.threads) {
        uint2 item = cull_items[root.first_item + thread / views];
        [branch] if (item.x != NO_INSTANCE) run = choose_chunks(item, thread % views);
    }
    uint total;
    uint before = sum_before(run.z - run.y, lane, total);
    if (flat_group(id) < scan_groups(root.threads)) {
        run_output[thread] = uint4(pack_entry(run.x, run.y, thread % views), before, 0);
        if (lane == 0) group_sums[flat_group(id)] = total;
    }
}

[numthreads(SCAN_GROUP, 1, 1)]
void scan(uint lane : SV_GroupIndex) {
    uint2 own = run_of_lane(lane, scan_groups(root.threads));
    uint sum = 0;
    [loop] for (uint counted = own.x; counted < own.y; counted++) sum += group_sums[counted];
    uint total;
    uint offset = sum_before(sum, lane, total);
    [loop] for (uint group = own.x; group < own.y; group++) {
        uint count = group_sums[group];
        group_sums[group] = offset;
        [unroll] for (uint bucket = 0; bucket < BUCKET_COUNT; bucket++) {
            uint end = root.bucket_ends[bucket];
            if (end < root.threads && end / SCAN_GROUP == group) {
                range_output[CHUNKS_BUCKET_END + bucket] = min(offset + runs[end].z, root.capacity);
            }
        }
        offset += count;
    }
    if (lane != 0) return;
    uint listed = min(total, root.capacity);
    uint3 groups = groups_in_rows((listed + CULL_GROUP - 1) / CULL_GROUP);
    [unroll] for (uint axis = 0; axis < 3; axis++) range_output[CHUNKS_DISPATCH + axis] = groups[axis];
    range_output[CHUNKS_COUNT] = listed;
    [unroll] for (uint last = 0; last < BUCKET_COUNT; last++) {
        if (root.bucket_ends[last] >= root.threads) range_output[CHUNKS_BUCKET_END + last] = listed;
    }
#if VIEWS
    InterlockedMax(feedback[FEEDBACK_CHUNKS], total);
#endif
}

// A chunk belongs to the last run that starts at or before it.
[numthreads(CULL_GROUP, 1, 1)]
void list(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    uint place = flat_group(id) * CULL_GROUP + lane;
    if (place >= chunk_ranges[CHUNKS_COUNT]) return;
    uint group = 0;
    [loop] for (uint count = scan_groups(root.threads); count > 1; count -= count / 2) {
        if (group_offsets[group + count / 2] <= place) group += count / 2;
    }
    uint within = place - group_offsets[group];
    uint thread = group * SCAN_GROUP;
    [unroll] for (uint reach = SCAN_GROUP / 2; reach > 0; reach /= 2) {
        if (runs[thread + reach].z <= within) thread += reach;
    }
    uint4 run = runs[thread];
    chunk_output[place] = uint2(run.x, run.y + within - run.z);
}
