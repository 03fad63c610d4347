// The compute rasteriser's inner loop: from a triangle that is set up to the samples that it covers.
// The includer defines MODE and SAMPLES: see compute_raster.hlsl.
#ifndef BURNISH_RASTER_SAMPLES_HLSLI
#define BURNISH_RASTER_SAMPLES_HLSLI

#include "materials/alpha_mask.hlsli"
#include "raster/triangle_setup.hlsli"
#include "raster/visible.hlsli"

ConstantBuffer<QueueConstants> root;

RWTexture2D<uint> depth_target;  // Positive floats sort as their bits do.
#ifdef USER_CUTS
#define final_depth depth_target
#else
Texture2D<uint> final_depth;
#endif
RWTexture2D<uint> identity_target;

Texture2D<uint> opaque_depth;  // A layer lies between these two.
Texture2D<uint> nearer_depth;
Texture2D<uint> nearer_identity;

RWBuffer<uint4> large_output;
Buffer<uint4> large_triangles;
Buffer<uint2> tile_queue;
Buffer<uint> queue_ranges;

static const uint NOT_MASKED = 0xffffffff;

// All that is needed to draw a triangle's samples.
struct Drawing {
    uint identity;
    uint2 view_offset;
    int2 last_pixel;
    TriangleSetup setup;
    uint masked_material;
    AlphaMask mask;
    float3x4 mask_planes;  // (u, v, alpha, 1) over w: slope in x, slope in y, and value at the setup's origin.
    float uv_area;         // That of a pixel, times the last of those cubed.
    uint2 first_cell;      // Only in coarse_depth.hlsl: the cells to leave out, as rows of 8 bits from this one.
    uint closed_cells;
};

float3 mask_value_of(SlotMapping mapping, Instance instance, uint vertex) {
    float3 value = asfloat(vertex_attributes[vertex].xyz);
    [branch] if (!root.diced) value = mask_vertex(mapping, instance, vertex);
    return value;
}

Drawing begin_drawing(uint identity, VisibleCluster visible, RasterView view, uint3 corners, int4 box, TriangleSetup setup,
                      ScreenVertex a, ScreenVertex b, ScreenVertex c) {
    Drawing drawing = (Drawing)0;
    drawing.identity = identity;
    drawing.view_offset = view.offset;
    drawing.last_pixel = box.zw;
    drawing.setup = setup;
    drawing.masked_material = NOT_MASKED;
#if MODE > 0
    [branch] if (visible.instance.flags & INSTANCE_MASKED) {
        uint3 vertices = visible.cluster.first_vertex + corners;
        SlotMapping mapping = load_mapping(visible.instance.material, SLOT_BASE_COLOR);
        float3x4 values = float3x4(mask_value_of(mapping, visible.instance, vertices.x), 1,
                                   mask_value_of(mapping, visible.instance, vertices.y), 1,
                                   mask_value_of(mapping, visible.instance, vertices.z), 1);
        // A shader gets the weights of the corners.
        if (is_cut_by_shader(visible.instance.material)) values = float3x4(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1);
        CornerLines lines = corner_lines(a, b, c, setup.origin);
        drawing.masked_material = visible.instance.material;
        drawing.mask_planes = mul(transpose(float3x3(lines.a, lines.b, lines.c)), values);
        // The Jacobian of the projective map from pixels to barycentric coordinates is volume^2 / sum^3.
        drawing.uv_area = wedge(values[1].xy - values[0].xy, values[2].xy - values[0].xy) * square(lines.volume);
    }
#endif
    return drawing;
}

uint pack_pair(uint2 pair) { return pair.x | pair.y << 16; }
uint2 unpack_pair(uint packed) { return uint2(packed & 0xffff, packed >> 16); }

static const uint OPAQUE_ROWS = 6;  // The rest are the mask's.

void store_drawing(uint index, Drawing drawing) {
    uint row = index * LARGE_TRIANGLE_ROWS;
    TriangleSetup setup = drawing.setup;
    large_output[row] = asuint(float4(setup.a.origin, setup.a.direction));
    large_output[row + 1] = asuint(float4(setup.b.origin, setup.b.direction));
    large_output[row + 2] = asuint(float4(setup.c.origin, setup.c.direction));
    large_output[row + 3] = asuint(float4(setup.origin, setup.depth_range));
    large_output[row + 4] = asuint(float4(setup.depth_plane, drawing.uv_area));
    large_output[row + 5] = uint4(drawing.identity, pack_pair(drawing.view_offset), pack_pair(asuint(drawing.last_pixel)), drawing.masked_material);
#if MODE > 0
    [unroll] for (uint i = 0; i < 3; i++) large_output[row + OPAQUE_ROWS + i] = asuint(drawing.mask_planes[i]);
#endif
}

Edge load_edge(uint index) {
    uint4 row = large_triangles[index];
    Edge edge = {asfloat(row.xy), asfloat(row.zw)};
    return edge;
}

Drawing load_drawing(uint index) {
    uint row = index * LARGE_TRIANGLE_ROWS;
    float4 origin_and_range = asfloat(large_triangles[row + 3]);
    float4 plane_and_area = asfloat(large_triangles[row + 4]);
    uint4 words = large_triangles[row + 5];

    Drawing drawing = (Drawing)0;
    drawing.setup.a = load_edge(row);
    drawing.setup.b = load_edge(row + 1);
    drawing.setup.c = load_edge(row + 2);
    orient(drawing.setup, 1);
    drawing.setup.origin = origin_and_range.xy;
    drawing.setup.depth_range = origin_and_range.zw;
    drawing.setup.depth_plane = plane_and_area.xyz;
    drawing.uv_area = plane_and_area.w;
    drawing.identity = words.x;
    drawing.view_offset = unpack_pair(words.y);
    drawing.last_pixel = asint(unpack_pair(words.z));
    drawing.masked_material = words.w;
#if MODE > 0
    [branch] if (drawing.masked_material != NOT_MASKED) {
        [unroll] for (uint i = 0; i < 3; i++) drawing.mask_planes[i] = asfloat(large_triangles[row + OPAQUE_ROWS + i]);
    }
#endif
    return drawing;
}

struct Tile {
    Drawing drawing;
    uint2 first;
    uint2 last;
};

// Counts from the first tile of the latest culling phase, or of all. Past the end of the queue a tile is empty.
Tile load_tile(uint index, bool latest_phase) {
    if (latest_phase) index += queue_ranges[QUEUE_FIRST_NEW_TILE];
    uint end = queue_ranges[QUEUE_TILE_END];
    uint2 entry = tile_queue[min(index, end - 1)];
    Tile tile;
    tile.drawing = load_drawing(entry.x);
    tile.first = uint2(entry.y, entry.y >> 14) & 0x3fff;
    tile.last = min(tile.first + uint2((entry.y >> 28) * 8 + 7, TILE_HEIGHT - 1), asuint(tile.drawing.last_pixel));
    if (index >= end) tile.first = tile.last + CELL;
    return tile;
}

#ifdef USER_CUTS
#include "custom/cut_test.hlsli"
#else
bool passes_mask_at(Drawing drawing, float2 position) {
    float4 over_w = mul(float3(position - drawing.setup.origin, 1), drawing.mask_planes);
    float w = rcp(over_w.w);
    return passes_mask(drawing.mask, over_w.xyz * w, abs(drawing.uv_area * w * w * w));
}
#endif

// Layers are peeled in the order of (depth, identity), so that coplanar ones all show.
bool belongs_to_layer(uint identity, uint2 texel, uint depth) {
    uint nearer = nearer_depth[texel];
    // A decal may be a little behind the surface that it lies on: 256 steps of a float are 3e-5 of the distance.
    return depth + 256 >= opaque_depth[texel] &&
           (root.first_layer || depth < nearer || (depth == nearer && identity < nearer_identity[texel]));
}

// Returns whether the triangle covers the sample.
bool draw_sample(Drawing drawing, float2 position, uint2 texel, bool masked, bool write_identity) {
    float depth = depth_at(drawing.setup, position);
    bool drawn = covers(drawing.setup, position) && depth > 0 && depth <= 1;
    if (write_identity && drawn) drawn = final_depth[texel] == asuint(depth);
    if (MODE == 2 && drawn) drawn = belongs_to_layer(drawing.identity, texel, asuint(depth));
    if (masked && drawn) drawn = passes_mask_at(drawing, position);
    if (drawn) {
        if (write_identity) {
            InterlockedMax(identity_target[texel], drawing.identity);
        } else {
            InterlockedMax(depth_target[texel], asuint(depth));
        }
    }
    return drawn;
}

bool draw_pixel(Drawing drawing, int2 pixel, bool masked, bool write_identity) {
    uint2 texel = drawing.view_offset + asuint(pixel);
#if SAMPLES == 1
    return draw_sample(drawing, pixel + 0.5, texel, masked, write_identity);
#else
    bool covered = false;
    [unroll] for (uint index = 0; index < SAMPLES; index++) {
        uint2 corner = uint2(index & 1, index >> 1);
        if (draw_sample(drawing, pixel + 0.5 + sample_offset(index), texel * 2 + corner, masked, write_identity)) covered = true;
    }
    return covered;
#endif
}

// Draws every `stride`th pixel each way. One loop, not two, keeps threads whose boxes differ in shape in step.
bool walk_box(Drawing drawing, int2 first, int2 last, int stride, bool masked, bool write_identity) {
    bool covered = false;
    int2 pixel = int2(first.x, first.x <= last.x ? first.y : last.y + 1);
    [loop] while (pixel.y <= last.y) {
        uint2 cell = asuint(pixel) / CELL - drawing.first_cell;
        if ((drawing.closed_cells >> (cell.y * 8 + cell.x) & 1) == 0) {
            if (draw_pixel(drawing, pixel, masked, write_identity)) covered = true;
        }
        pixel = pixel.x + stride <= last.x ? int2(pixel.x + stride, pixel.y) : int2(first.x, pixel.y + stride);
    }
    return covered;
}

// Most triangles have no mask, and get a loop without one. Returns whether any sample was covered.
bool draw_box(Drawing drawing, int2 first, int2 last, int stride, bool write_identity) {
#if MODE > 0
    [branch] if (drawing.masked_material != NOT_MASKED) {
        if (is_cut_by_shader(drawing.masked_material)) return false;  // See custom/cut_tiles.hlsli.
        drawing.mask = load_alpha_mask(drawing.masked_material, MODE == 2);
        return walk_box(drawing, first, last, stride, true, write_identity);
    }
#endif
    return walk_box(drawing, first, last, stride, false, write_identity);
}

#endif
