// Writes the index buffer of the clusters that culling gave to the hardware, with only the triangles that may cover a
// sample (Wihlidal 2016, "Optimizing the Graphics Pipeline with Compute"). They keep their order, which breaks ties in
// depth: `test` makes a mask for each cluster, `count` and `scan` find its place, and `list` writes it.
//! cs test
//! cs count
//! cs scan
//! cs list

#include "raster/list_places.hlsli"
#include "raster/raster_vertex.hlsli"
#include "raster/triangle_setup.hlsli"

ConstantBuffer<IndexListConstants> root;
Buffer<uint> draw_ranges;
RWBuffer<uint4> mask_output;
Buffer<uint4> triangle_masks;
RWBuffer<uint> index_output;
RWBuffer<uint> draw_arguments;
RWBuffer<uint> feedback;

// In pixels: how far from here the hardware may put a vertex, since it rounds in its own way.
static const float SLACK = 1.0 / 128;

uint first_of_bucket(uint bucket) { return draw_ranges[RANGE_BUCKET_FIRST + bucket] - draw_ranges[RANGE_BUCKET_FIRST]; }
uint cluster_count() { return first_of_bucket(BUCKET_COUNT); }

// The sign of signed_area, or 0 if the slack could change it.
float sure_side(float2 a, float2 b, float2 c) {
    float area = signed_area(a, b, c);
    return abs(area) > 2 * SLACK * dot(abs(b - a) + abs(c - a) + SLACK, 1) + 1e-6 * dot(abs(b - a), abs(c - a).yx) ? (area < 0 ? -1 : 1) : 0;
}

bool may_cover(float2 a, float2 b, float2 c, float2 p) {
    float3 sides = float3(sure_side(p, a, b), sure_side(p, b, c), sure_side(p, c, a));
    return all(sides >= 0) || all(sides <= 0);
}

bool may_show(Instance instance, float2 a, float2 b, float2 c) {
    float side = sure_side(a, b, c) * ((instance.flags & INSTANCE_MIRRORED) ? -1 : 1);
    if (side > 0 && !raster.two_sided && !(instance.flags & INSTANCE_DOUBLE_SIDED)) return false;
    // The four samples of a pixel lie in columns and rows a quarter of a pixel apart.
    float2 first = ceil((min(a, min(b, c)) - SLACK) * raster.samples - 0.5) + 0.5;
    float2 last = floor((max(a, max(b, c)) + SLACK) * raster.samples - 0.5) + 0.5;
    bool shown = all(first <= last);
    [branch] if (shown && raster.samples == 1 && dot(last - first, 1) <= 1) {
        shown = may_cover(a, b, c, first) || may_cover(a, b, c, last);
    }
    return shown;
}

groupshared float2 shared_pixels[CLUSTER_CAPACITY];
groupshared uint shared_flags[CLUSTER_CAPACITY];
groupshared uint shared_mask[4];

[numthreads(RASTER_GROUP, 1, 1)]
void test(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    bool exists = flat_group(group) < cluster_count();
    VisibleCluster visible = load_visible(draw_ranges[RANGE_BUCKET_FIRST] + (exists ? flat_group(group) : 0));
    RasterView view = load_view(visible.view);
    if (lane < 4) shared_mask[lane] = 0;
    [loop] for (uint corner = lane; corner < visible.cluster.vertex_count; corner += RASTER_GROUP) {
        ScreenVertex vertex = to_screen(clip_vertex(visible, view, corner, true), view);
        shared_pixels[corner] = vertex.p.xy;
        shared_flags[corner] = vertex.flags;
    }
    GroupMemoryBarrierWithGroupSync();

    [loop] for (uint i = lane; i < visible.cluster.triangle_count; i += RASTER_GROUP) {
        uint3 at = load_corners(visible.cluster, i);
        uint3 flags = uint3(shared_flags[at.x], shared_flags[at.y], shared_flags[at.z]);
        bool shown = !(flags.x & flags.y & flags.z & BEYOND_ANY_PLANE) &&
                     (any(flags & UNPROJECTED) || may_show(visible.instance, shared_pixels[at.x], shared_pixels[at.y], shared_pixels[at.z]));
        if (shown || !root.culling) InterlockedOr(shared_mask[i / 32], 1u << (i % 32));
    }
    GroupMemoryBarrierWithGroupSync();
    if (exists && lane == 0) mask_output[flat_group(group)] = uint4(shared_mask[0], shared_mask[1], shared_mask[2], shared_mask[3]);
}

// How many of a cluster's triangles before `end` are shown.
uint shown_before(uint4 mask, uint end) {
    uint4 starts = uint4(0, 32, 64, 96);
    uint4 taken = max(end, starts) - starts;
    uint4 counts = countbits(mask & (taken >= 32 ? 0xffffffffu : (1u << taken) - 1));
    return counts.x + counts.y + counts.z + counts.w;
}

[numthreads(SCAN_GROUP, 1, 1)]
void count(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint cluster = flat_group(group) * SCAN_GROUP + lane;
    uint triangles = 0;
    if (cluster < cluster_count()) triangles = shown_before(triangle_masks[cluster], CLUSTER_CAPACITY);
    count_entries(cluster, cluster_count(), triangles);
}

[numthreads(SCAN_GROUP, 1, 1)]
void scan(uint lane : SV_GroupIndex) {
    uint total = sum_entries(lane, cluster_count());
    if (lane >= BUCKET_COUNT) return;
    uint first = min(early_place_of(first_of_bucket(lane), cluster_count(), total), root.capacity);
    uint end = min(early_place_of(first_of_bucket(lane + 1), cluster_count(), total), root.capacity);
    uint arguments[5] = {3 * (end - first), 1, 3 * first, 0, 0};
    [unroll] for (uint word = 0; word < INDEXED_DRAW_WORDS; word++) draw_arguments[lane * INDEXED_DRAW_WORDS + word] = arguments[word];
    InterlockedMax(feedback[FEEDBACK_INDEXED], total);
}

[numthreads(RASTER_GROUP, 1, 1)]
void list(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint cluster = flat_group(group);
    if (cluster >= cluster_count()) return;
    uint4 mask = triangle_masks[cluster];
    if (!any(mask)) return;
    VisibleCluster visible = load_visible(draw_ranges[RANGE_BUCKET_FIRST] + cluster);
    [loop] for (uint i = lane; i < visible.cluster.triangle_count; i += RASTER_GROUP) {
        uint before = shown_before(mask, i);
        uint place = place_of(cluster) + before;
        if (shown_before(mask, i + 1) > before && place < root.capacity) {
            uint3 corners = load_corners(visible.cluster, i);
            if (visible.instance.flags & INSTANCE_MIRRORED) corners = corners.xzy;
            if (root.first_vertex_flag != 0) corners.x = root.first_vertex_flag | i;
            [unroll] for (uint k = 0; k < 3; k++) index_output[3 * place + k] = cluster << 8 | corners[k];
        }
    }
}
