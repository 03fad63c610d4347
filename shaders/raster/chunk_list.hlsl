// Culls whole instances, and lists the chunks of those that are left, at the levels of detail that they need:
// `choose` finds each one's run of chunks, `scan` sums the runs, and `list` has a thread for each chunk.
// Without VIEWS it lists every chunk of every instance once.
//! cs choose VIEWS=0,1
//! cs scan VIEWS=0,1
//! cs list

#include "raster/detail_cut.hlsli"
#include "raster/list_places.hlsli"
#include "raster/projected_box.hlsli"
#include "raster/visible.hlsli"

ConstantBuffer<ChunkListConstants> root;
Buffer<uint2> cull_items;
Buffer<uint> posed_slots;

RWBuffer<uint2> run_output;  // For each thread, its first entry of the list.
Buffer<uint2> runs;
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
    if (thread < root.threads) run_output[thread] = pack_entry(run.x, run.y, thread % views);
    count_entries(thread, root.threads, run.z - run.y);
}

[numthreads(SCAN_GROUP, 1, 1)]
void scan(uint lane : SV_GroupIndex) {
    uint total = sum_entries(lane, root.threads);
    if (lane < BUCKET_COUNT) {
        uint2 pair = lane < 2 ? root.bucket_ends.xy : root.bucket_ends.zw;
        uint end = lane % 2 == 0 ? pair.x : pair.y;
        range_output[CHUNKS_BUCKET_END + lane] = min(early_place_of(end, root.threads, total), root.capacity);
    }
    if (lane != 0) return;
    uint listed = min(total, root.capacity);
    WRITE_DISPATCH(range_output, CHUNKS_DISPATCH, (listed + CULL_GROUP - 1) / CULL_GROUP);
    range_output[CHUNKS_COUNT] = listed;
#if VIEWS
    InterlockedMax(feedback[FEEDBACK_CHUNKS], total);
#endif
}

[numthreads(CULL_GROUP, 1, 1)]
void list(uint3 id : SV_GroupID, uint lane : SV_GroupIndex) {
    uint place = flat_group(id) * CULL_GROUP + lane;
    if (place >= chunk_ranges[CHUNKS_COUNT]) return;
    uint2 owner = owner_of(place, root.threads);
    chunk_output[place] = runs[owner.x] + uint2(0, owner.y);
}
