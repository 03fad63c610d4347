// The compute tessellator. It cuts the patches of patch_list.hlsl into clusters, which last for one frame, and which the
// compute rasteriser draws as it would any others. `count` and `scan` number the tiles, and `dice` has a group for each.
//
// A vertex has its place in the patch where others have their normal, and a cluster its patch where others have their cone.
// Only a masked vertex has attributes, which are what the mask is tested with. The second phase adds to the first's tiles.
//! cs count
//! cs scan
//! cs dice SHAPE=0,1,2,3

#include "materials/alpha_mask.hlsli"
#include "patches/patch_stages.hlsli"
#include "raster/list_places.hlsli"
#include "raster/patch_grid.hlsli"

ConstantBuffer<DiceConstants> root;
Buffer<uint> first_draws;  // Of each batch, and then their end.
RWBuffer<uint> dice_counts;
RWBuffer<uint> batch_tile_output;
Buffer<uint> batch_tiles;
RWBuffer<uint> draw_ranges;
RWBuffer<uint> queue_counts;
RWBuffer<uint> feedback;

RWBuffer<uint2> entry_output;
RWBuffer<uint4> cluster_output;
RWBuffer<uint4> position_output;
RWBuffer<uint4> attribute_output;
RWBuffer<uint> triangle_output;

groupshared uint group_count;

[numthreads(SCAN_GROUP, 1, 1)]
void count(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    if (lane == 0) group_count = 0;
    GroupMemoryBarrierWithGroupSync();
    uint index = flat_group(group) * SCAN_GROUP + lane;
    PatchDraw draw = load_patch_draw(min(index, root.draws - 1));
    bool listed = index < root.draws && draw.divisions > 0;
    if (listed && patch_phase.phase != PHASE_SECOND) InterlockedAdd(group_count, 1);
    uint2 tiles = listed && is_drawn_in_phase(draw) ? grid_of(draw).tiles : 0;
    count_entries(index, root.draws, tiles.x * tiles.y);
    if (lane == 0 && group_count > 0) InterlockedAdd(dice_counts[DICED_PATCHES], group_count);
}

groupshared uint earlier_tiles;

[numthreads(SCAN_GROUP, 1, 1)]
void scan(uint lane : SV_GroupIndex) {
    bool second = patch_phase.phase == PHASE_SECOND;
    if (lane == 0) earlier_tiles = second ? draw_ranges[RANGE_COMPUTE_COUNT] : 0;
    uint total = sum_entries(lane, root.draws);
    uint room = root.tile_capacity - earlier_tiles;
    [loop] for (uint number = lane; number < root.batches; number += SCAN_GROUP) {
        uint first = min(early_place_of(first_draws[number], root.draws, total), room);
        uint end = min(early_place_of(first_draws[number + 1], root.draws, total), room);
        WRITE_DISPATCH(batch_tile_output, number * BATCH_TILE_WORDS, end - first);
        batch_tile_output[number * BATCH_TILE_WORDS + BATCH_FIRST_TILE] = first;
        batch_tile_output[number * BATCH_TILE_WORDS + BATCH_TILE_END] = end;
        batch_tile_output[number * BATCH_TILE_WORDS + BATCH_EARLIER_TILES] = earlier_tiles;
    }
    if (lane < QUEUE_COUNT_WORDS && !second) queue_counts[lane] = 0;
    if (lane != 0) return;
    // As for any visible clusters, entry 0 means nothing.
    WRITE_DISPATCH(draw_ranges, RANGE_DISPATCH, min(total, room));
    draw_ranges[RANGE_COMPUTE_FIRST] = 1 + earlier_tiles;
    draw_ranges[RANGE_COMPUTE_COUNT] = min(total, room);
    draw_ranges[RANGE_END] = 0;
    if (total > room) InterlockedMax(feedback[FEEDBACK_DICED], min(earlier_tiles + total - root.draws, 1u << 28) * LEAST_TILE_VERTICES);
}

#define CONTROL_ROWS 9u
groupshared float4 control_rows[4 * CONTROL_ROWS];
groupshared uint places[DICE_GROUP];
groupshared uint first_vertex;

void share_control(uint rank, ControlPoint control) {
    uint row = rank * CONTROL_ROWS;
    control_rows[row] = control.position;
    control_rows[row + 1] = control.direction;
    control_rows[row + 2] = control.uvs;
    control_rows[row + 3] = control.edge_uvs;
    control_rows[row + 4] = control.curve;
    control_rows[row + 8] = asfloat(control.draw.w);
#if IS_BEZIER
    control_rows[row + 5] = control.previous;
    control_rows[row + 6] = control.inner;
    control_rows[row + 7] = control.weights;
#endif
}

ControlPoint shared_control(uint instance, uint rank) {
    uint row = rank * CONTROL_ROWS;
    ControlPoint control = (ControlPoint)0;
    control.position = control_rows[row];
    control.direction = control_rows[row + 1];
    control.uvs = control_rows[row + 2];
    control.edge_uvs = control_rows[row + 3];
    control.curve = control_rows[row + 4];
    control.draw = uint4(0, instance, 0, asuint(control_rows[row + 8].x));
#if IS_BEZIER
    control.previous = control_rows[row + 5];
    control.inner = control_rows[row + 6];
    control.weights = control_rows[row + 7];
#endif
    return control;
}

// Returns 1 if it has any area.
uint write_triangle(uint index, uint3 corners) {
    triangle_output[2 * first_vertex + index] = corners.x | corners.y << 8 | corners.z << 16;
    uint3 at = uint3(places[corners.x], places[corners.y], places[corners.z]);
    return all(at != at.yzx) ? 1 : 0;
}

uint4 mask_value(PatchDraw draw, float4 weights) {
    SlotMapping mapping = load_mapping(load_instance(draw.instance).material, SLOT_BASE_COLOR);
    float3 value = 0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        value += weights[i] * mask_vertex(mapping, patch_instance(), load_patch_corner(draw.patch, i).own & CORNER_VERTEX);
    }
    return uint4(asuint(value), 0);
}

[numthreads(DICE_GROUP, 1, 1)]
void dice(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint tile = batch_tiles[batch.number * BATCH_TILE_WORDS + BATCH_FIRST_TILE] + flat_group(group);
    uint tile_end = batch_tiles[batch.number * BATCH_TILE_WORDS + BATCH_TILE_END];
    uint2 owner = owner_of(min(tile, tile_end - 1), root.draws);
    PatchDraw draw = load_patch_draw(owner.x);
    enter_mesh(draw.mesh);
    PatchGrid grid = grid_of(draw);
#if IS_ISOLINE
    // A cell is a segment, whose vertices are (start, start, end, end).
    uint first = owner.y * TILE_SEGMENTS;
    uint2 cells = uint2(min(grid.cells.x * draw.strands - first, TILE_SEGMENTS), 1);
    uint vertices = tile < tile_end ? 4 * cells.x : 0;
#else
    uint2 in_patch = uint2(owner.y % grid.tiles.x, owner.y / grid.tiles.x);
    uint2 first = in_patch * grid.cells / grid.tiles;
    uint2 cells = (in_patch + 1) * grid.cells / grid.tiles - first;
    uint vertices = tile < tile_end && has_cell(grid, first) ? (cells.x + 1) * (cells.y + 1) : 0;
#endif

    // Only the order of the clusters breaks ties in depth, so their vertices may lie in any.
    if (lane == DICE_GROUP - 1) {
        uint place;
        InterlockedAdd(dice_counts[DICED_VERTICES], vertices, place);
        if (place + vertices > root.vertex_capacity / 2) InterlockedMax(feedback[FEEDBACK_DICED], place + vertices);
        first_vertex = place;
        group_count = 0;
    }
    [branch] if (lane < CORNERS) share_control(lane, drawn_control_point(draw.patch, lane, load_instance(draw.instance), budget_scale()));
    GroupMemoryBarrierWithGroupSync();

    if (first_vertex + vertices > root.vertex_capacity) vertices = 0;
    uint2 at = uint2(lane % (cells.x + 1), lane / (cells.x + 1));
    [branch] if (lane < vertices) {
        ControlPoint controls[CORNERS] = EACH_CORNER(shared_control, draw.instance);
#if IS_ISOLINE
        uint segment = first + lane / 4;
        float2 along = weights_along(segment % grid.cells.x + lane / 2 % 2, grid.cells.x, grid.inside.x);
        float4 weights = strand_weights(along, segment / grid.cells.x, draw.strands);
#else
        float4 weights = grid_weights(grid, first + at);
#endif
        uint place = pack_place(CORNERS == 3 ? weights.yz : weights.yz + weights.zw);
        places[lane] = place;
        position_output[first_vertex + lane] = uint4(asuint(evaluate_patch(controls, weights).position), place);
        [branch] if (batch.masked) attribute_output[first_vertex + lane] = mask_value(draw, weights);
    }
    GroupMemoryBarrierWithGroupSync();

#if IS_ISOLINE
    [branch] if (4 * lane < vertices) {
        write_triangle(2 * lane, 4 * lane + uint3(0, 1, 2));
        write_triangle(2 * lane + 1, 4 * lane + uint3(2, 1, 3));
        InterlockedAdd(group_count, 1);
    }
#else
    [branch] if (lane < vertices && all(at < cells)) {
        uint4 ring = lane + uint4(0, 1, cells.x + 2, cells.x + 1);
        if (has_falling_diagonal(grid, first + at)) ring = ring.yzwx;
        if (!has_cell(grid, first + at)) ring = 0;
        uint index = 2 * (at.y * cells.x + at.x);
        uint written = write_triangle(index, ring.xyz) + write_triangle(index + 1, ring.xzw);
        InterlockedAdd(group_count, written);
    }
#endif
    GroupMemoryBarrierWithGroupSync();

    if (lane == 0 && tile < tile_end) {
        tile += batch_tiles[batch.number * BATCH_TILE_WORDS + BATCH_EARLIER_TILES];
        entry_output[1 + tile] = uint2(draw.instance, tile);
        cluster_output[3 * tile] = uint4(first_vertex, 2 * first_vertex, vertices, vertices > 0 ? 2 * cells.x * cells.y : 0);
        cluster_output[3 * tile + 1] = owner.x;
        InterlockedAdd(dice_counts[DICED_TRIANGLES], group_count);
    }
}
