// Where the compute tessellator puts a patch's vertices. They form a grid, whose outermost ones move along the border to
// the points that each edge's own factor gives. So neighbours have the same points, and some triangles have no area.
//
// A triangle is three quads, one at each corner, which lie in the grid as an L. Its vertices form rings, as Direct3D's do.
#ifndef BURNISH_PATCH_GRID_HLSLI
#define BURNISH_PATCH_GRID_HLSLI

#include "raster/patch_draws.hlsli"

struct PatchGrid {
    float4 edges;
    float2 inside;
    uint2 cells;
    uint2 tiles;
};

PatchGrid grid_of(PatchDraw draw) {
    PatchGrid grid;
    grid.edges = scaled_factors(draw.edges, budget_scale());
    grid.inside = scaled_factors(draw.inside.xyxy, budget_scale()).xy;
    grid.cells = uint2(count_segments(grid.inside.xyxy).xy);
    grid.tiles = (grid.cells + TILE_CELLS - 1) / TILE_CELLS;
    if (draw.strands > 0) grid.tiles = uint2((grid.cells.x * draw.strands + TILE_SEGMENTS - 1) / TILE_SEGMENTS, 1);
    return grid;
}

// The weights of the end and of the start, for the point of a line with this factor that is nearest to a line of the grid.
// Points are measured from the nearer end, so that both directions give the same bits. New ones grow out of the middle.
float2 weights_along(uint index, uint cells, float factor) {
    float segments = count_segments(factor).x;
    if (tessellation.partitioning == PARTITION_INTEGER) factor = segments;
    float from_start = float((2 * index * uint(segments) + cells) / (2 * cells));
    float from_end = segments - from_start;
    float middle = tessellation.partitioning == PARTITION_ODD ? (factor - 1) / 2 : factor / 2;
    float share = round(min(min(from_start, from_end), middle) / factor * 65536) / 65536;
    return from_start <= from_end ? float2(share, 1 - share) : float2(1 - share, share);
}

float4 quad_grid_weights(PatchGrid grid, uint2 at) {
    float2 factors = at.yx == 0 ? grid.edges.xw : at.yx == grid.cells.yx ? grid.edges.zy : grid.inside;
    float2 u = weights_along(at.x, grid.cells.x, factors.x);
    float2 v = weights_along(at.y, grid.cells.y, factors.y);
    return quad_weights(float2(u.x, v.x), float2(u.y, v.y));
}

float4 triangle_grid_weights(PatchGrid grid, uint2 at) {
    // The nearest corner, and the steps from it along its edge and along the edge before.
    uint n = grid.cells.x;
    uint corner = at.x > n / 2 ? 1 : at.y > n / 2 ? 2 : 0;
    uint2 steps = corner == 0 ? at : corner == 1 ? uint2(at.y, n - at.x) : uint2(n - at.y, at.x);

    // A vertex that several of the quads have must get one name: a ring, a side of it, and a place along that.
    uint ring = min(steps.x, steps.y);
    uint side = steps.y <= steps.x ? corner : corner + 2;
    uint index = steps.y <= steps.x ? steps.x : n - steps.y;
    if (index == n - ring) {
        side++;
        index = ring;
    }
    side = 2 * ring == n ? 0 : side % 3;

    float edge = side == 0 ? grid.edges.x : side == 1 ? grid.edges.y : grid.edges.z;
    float inset = weights_along(ring, n, grid.inside.x).x / 3;
    float2 along = weights_along(index, n, ring == 0 ? edge : grid.inside.x) - inset;
    float3 weights = float3(along.yx, 2 * inset);
    return float4(side == 0 ? weights : side == 1 ? weights.zxy : weights.yzx, 0);
}

float4 grid_weights(PatchGrid grid, uint2 at) { return CORNERS == 3 ? triangle_grid_weights(grid, at) : quad_grid_weights(grid, at); }

bool has_cell(PatchGrid grid, uint2 cell) { return CORNERS == 4 || cell.x < grid.cells.x / 2 || 2 * cell.y < grid.cells.y; }

// Diagonals point at the nearest corner, where the other one could leave a triangle turned over.
bool has_falling_diagonal(PatchGrid grid, uint2 cell) { return (2 * cell.x >= grid.cells.x) != (2 * cell.y >= grid.cells.y); }

#endif
