// The compute rasteriser.
//
// Shader model 5.1 has no 64-bit atomics, so depth and identity cannot be written together. First every triangle
// raises the depth; then those that covered a sample write their identity wherever the depth is still theirs.
//
//   draw_clusters  a group for each cluster: draws the depth of small triangles, and queues the tiles of large ones
//   count_queues   turns the queues' lengths into dispatch arguments
//   draw_tiles     8x8 threads for each tile of a large triangle: depth, or identity
//   draw_survivors a thread for each small triangle that covered a sample: identity
//
// MODE 0 draws opaque triangles; 1 adds alpha masks, lines and points; 2 peels one transparent layer.
//! cs draw_clusters MODE=0,1,2 SAMPLES=1,4
//! cs count_queues
//! cs draw_tiles MODE=0,1,2 SAMPLES=1,4 IDENTITY=0,1
//! cs draw_survivors MODE=0,1,2 SAMPLES=1,4

#ifndef MODE
#define MODE 0
#define SAMPLES 1
#endif
#ifndef IDENTITY
#define IDENTITY 0
#endif

#include "raster/raster_samples.hlsli"
#include "raster/raster_vertex.hlsli"

Buffer<uint> draw_ranges;

RWBuffer<uint> queue_counts;
RWBuffer<uint2> tile_output;  // The large triangle; first x | first y << 14 | (width - 1) / 8 << 28.
RWBuffer<uint> survivor_output;
RWBuffer<uint> range_output;
RWBuffer<uint> feedback;
Buffer<uint> survivor_queue;

bool faces_viewer(Instance instance, float area) {
    bool front = (instance.flags & INSTANCE_MIRRORED) ? area > 0 : area < 0;
    return abs(area) > 0 && (front || raster.two_sided || (instance.flags & INSTANCE_DOUBLE_SIDED));
}

// Each band of rows gets tiles only where the triangle is, which spares long, thin ones most of their box.
void queue_tiles(Drawing drawing, int4 box) {
    uint count = 0;
    [loop] for (int counted = box.y; counted <= box.w; counted += TILE_HEIGHT) {
        int2 span = band_span(drawing.setup, box, counted, TILE_HEIGHT);
        count += asuint(span.y - span.x + int(TILE_WIDTH)) / TILE_WIDTH;
    }
    if (count == 0) return;

    uint index;
    InterlockedAdd(queue_counts[QUEUE_LARGE], 1, index);
    if (index >= root.large_capacity) return;
    store_drawing(index, drawing);

    uint next;
    InterlockedAdd(queue_counts[QUEUE_TILES], count, next);
    uint end = min(next + count, root.tile_capacity);
    [loop] for (int top = box.y; top <= box.w; top += TILE_HEIGHT) {
        uint2 span = asuint(band_span(drawing.setup, box, top, TILE_HEIGHT));
        [loop] for (uint x = span.x; x <= span.y && next < end; x += TILE_WIDTH) {
            tile_output[next++] = uint2(index, x | asuint(top) << 14 | min(span.y - x, TILE_WIDTH - 1) / 8 << 28);
        }
    }
}

groupshared float4 shared_positions[CLUSTER_CAPACITY];
groupshared uint shared_flags[CLUSTER_CAPACITY];
groupshared uint sorted[CLUSTER_CAPACITY];  // The small triangles from the front, and the large ones from the back.
groupshared uint small_count;
groupshared uint large_count;
groupshared uint survivors[CLUSTER_CAPACITY];
groupshared uint survivor_count;
groupshared uint first_survivor;

struct ScreenTriangle {
    ScreenVertex a;
    ScreenVertex b;
    ScreenVertex c;
    bool projected;
    int4 box;
};

ScreenTriangle assemble(ScreenVertex a, ScreenVertex b, ScreenVertex c, RasterView view) {
    ScreenTriangle t;
    t.a = a;
    t.b = b;
    t.c = c;
    t.projected = !((a.flags | b.flags | c.flags) & UNPROJECTED);
    t.box = t.projected ? pixel_box(a.p.xy, b.p.xy, c.p.xy, view, SAMPLES) : int4(0, 0, asint(view.size - 1));
    return t;
}

ScreenVertex shared_vertex(uint corner) {
    ScreenVertex vertex = {shared_positions[corner], shared_flags[corner]};
    return vertex;
}

ScreenTriangle shared_triangle(uint3 corners, RasterView view) {
    return assemble(shared_vertex(corners.x), shared_vertex(corners.y), shared_vertex(corners.z), view);
}

// Most triangles of a dense mesh end here, so the rest are packed together before any is drawn.
void sort_triangle(VisibleCluster visible, RasterView view, uint index) {
    uint3 corners = load_corners(visible.cluster, index);
    ScreenTriangle t = shared_triangle(corners, view);
    int2 size = t.box.zw - t.box.xy + 1;
    bool faces = !t.projected || faces_viewer(visible.instance, signed_area(t.a.p.xy, t.b.p.xy, t.c.p.xy));
    if (!faces || any(size <= 0) || (t.a.flags & t.b.flags & t.c.flags & BEYOND_ANY_PLANE)) return;

    bool is_small = t.projected && asuint(size.x * size.y) <= root.small_pixels;
#if MODE > 0
    [branch] if (visible.instance.flags & INSTANCE_MASKED) is_small = is_small && !is_cut_by_shader(visible.instance.material);
#endif
    uint place;
    if (is_small) {
        InterlockedAdd(small_count, 1, place);
    } else {
        InterlockedAdd(large_count, 1, place);
        place = CLUSTER_CAPACITY - 1 - place;
    }
    sorted[place] = corners.x | corners.y << 8 | corners.z << 16 | index << 24;
}

uint3 corners_of(uint entry) { return uint3(entry, entry >> 8, entry >> 16) & 0xff; }

bool draw_small(uint identity, VisibleCluster visible, RasterView view, uint3 corners, ScreenTriangle t, bool write_identity) {
    TriangleSetup setup = setup_projected(t.a.p.xyz, t.b.p.xyz, t.c.p.xyz);
    Drawing drawing = begin_drawing(identity, visible, view, corners, t.box, setup, t.a, t.b, t.c);
    return draw_box(drawing, t.box.xy, t.box.zw, 1, write_identity);
}

void queue_large(uint identity, VisibleCluster visible, RasterView view, uint3 corners) {
    ScreenTriangle t = shared_triangle(corners, view);
    TriangleSetup setup = setup_projected(t.a.p.xyz, t.b.p.xyz, t.c.p.xyz);
    [branch] if (!t.projected) {
        float area;
        setup = setup_unprojected(t.a, t.b, t.c, view, area);
        if (!faces_viewer(visible.instance, area)) return;
    }
    queue_tiles(begin_drawing(identity, visible, view, corners, t.box, setup, t.a, t.b, t.c), t.box);
}

[numthreads(RASTER_GROUP, 1, 1)]
void draw_clusters(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    bool exists = flat_group(group) < draw_ranges[RANGE_COMPUTE_COUNT];
    uint index = draw_ranges[RANGE_COMPUTE_FIRST] + (exists ? flat_group(group) : 0);
    VisibleCluster visible = load_visible(index);
    RasterView view = load_view(visible.view);
    uint vertex_count = exists ? visible.cluster.vertex_count : 0;
    uint triangle_count = exists ? visible.cluster.triangle_count : 0;

    if (lane == 0) small_count = large_count = survivor_count = 0;
    [loop] for (uint corner = lane; corner < vertex_count; corner += RASTER_GROUP) {
        ScreenVertex vertex = to_screen(clip_vertex(visible, view, corner, MODE > 0), view);
        shared_positions[corner] = vertex.p;
        shared_flags[corner] = vertex.flags;
    }
    GroupMemoryBarrierWithGroupSync();

    [loop] for (uint i = lane; i < triangle_count; i += RASTER_GROUP) sort_triangle(visible, view, i);
    GroupMemoryBarrierWithGroupSync();

    // The last threads take the large triangles, since the first are busy with the small ones.
    [loop] for (uint large = RASTER_GROUP - 1 - lane; large < large_count; large += RASTER_GROUP) {
        uint entry = sorted[CLUSTER_CAPACITY - 1 - large];
        queue_large(identity_of(index, entry >> 24), visible, view, corners_of(entry));
    }
    [loop] for (uint small = lane; small < small_count; small += RASTER_GROUP) {
        uint entry = sorted[small];
        uint identity = identity_of(index, entry >> 24);
        if (draw_small(identity, visible, view, corners_of(entry), shared_triangle(corners_of(entry), view), false)) {
            uint place;
            InterlockedAdd(survivor_count, 1, place);
            survivors[place] = identity;
        }
    }
    GroupMemoryBarrierWithGroupSync();

    // Atomics on one address take turns, so the group makes only one.
    uint kept = root.survivor_capacity > 0 ? survivor_count : 0;
    if (lane == 0 && kept > 0) {
        uint first;
        InterlockedAdd(queue_counts[QUEUE_SURVIVORS], kept, first);
        first_survivor = first;
    }
    GroupMemoryBarrierWithGroupSync();
    [loop] for (uint j = lane; j < kept; j += RASTER_GROUP) {
        if (first_survivor + j < root.survivor_capacity) survivor_output[first_survivor + j] = survivors[j];
    }
}

void write_dispatch(uint place, uint items, uint in_group) {
    uint3 size = groups_in_rows((items + in_group - 1) / in_group);
    range_output[place] = size.x;
    range_output[place + 1] = size.y;
    range_output[place + 2] = size.z;
}

[numthreads(1, 1, 1)]
void count_queues() {
    uint4 counts = uint4(queue_counts[QUEUE_TILES], queue_counts[QUEUE_SURVIVORS], queue_counts[QUEUE_LARGE], queue_counts[QUEUE_TILES_DONE]);
    InterlockedMax(feedback[FEEDBACK_VISIBLE], draw_ranges[RANGE_END]);
    InterlockedMax(feedback[FEEDBACK_TILES], counts.x);
    InterlockedMax(feedback[FEEDBACK_SURVIVORS], counts.y);
    InterlockedMax(feedback[FEEDBACK_LARGE], counts.z);
    uint tiles = min(counts.x, root.tile_capacity);
    uint small = min(counts.y, root.survivor_capacity);
    uint done = counts.w;
    queue_counts[QUEUE_TILES_DONE] = tiles;

    write_dispatch(QUEUE_NEW_TILES_DISPATCH, tiles - done, TILES_IN_GROUP);
    write_dispatch(QUEUE_COVER_DISPATCH, tiles - done, TILES_IN_COVER_GROUP);
    write_dispatch(QUEUE_ALL_TILES_DISPATCH, tiles, TILES_IN_GROUP);
    write_dispatch(QUEUE_SURVIVORS_DISPATCH, small, RASTER_GROUP);
    range_output[QUEUE_FIRST_NEW_TILE] = done;
    range_output[QUEUE_TILE_END] = tiles;
    range_output[QUEUE_SURVIVOR_END] = small;
}

[numthreads(8, 8, TILES_IN_GROUP)]
void draw_tiles(uint3 group : SV_GroupID, uint3 lane : SV_GroupThreadID) {
    Tile tile = load_tile(flat_group(group) * TILES_IN_GROUP + lane.z, !IDENTITY);
    draw_box(tile.drawing, asint(tile.first + lane.xy), asint(tile.last), 8, IDENTITY);
}

// Sets the triangle up again, exactly as draw_clusters did.
[numthreads(RASTER_GROUP, 1, 1)]
void draw_survivors(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint index = flat_group(group) * RASTER_GROUP + lane;
    if (index >= queue_ranges[QUEUE_SURVIVOR_END]) return;
    uint identity = survivor_queue[index];
    VisibleCluster visible = load_visible(visible_of(identity));
    RasterView view = load_view(visible.view);
    uint3 corners = load_corners(visible.cluster, triangle_of(identity));
    ScreenTriangle t = assemble(to_screen(clip_vertex(visible, view, corners.x, MODE > 0), view),
                                to_screen(clip_vertex(visible, view, corners.y, MODE > 0), view),
                                to_screen(clip_vertex(visible, view, corners.z, MODE > 0), view), view);
    draw_small(identity, visible, view, corners, t, true);
}
