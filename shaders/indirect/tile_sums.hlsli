// Sums over the cells of a tile, or over the tiles of a view.
#ifndef BURNISH_TILE_SUMS_HLSLI
#define BURNISH_TILE_SUMS_HLSLI

#include "indirect/cells.hlsli"

RWBuffer<float4> tile_output;  // TileLevels, for each tile of each view.

groupshared float4 lane_sums[TILE_GROUP];

// Of all the threads of a group, in a fixed order. Only the first gets it.
float4 add_up(float4 value, uint lane) {
    lane_sums[lane] = value;
    GroupMemoryBarrierWithGroupSync();
    [loop] for (uint other = 1; lane == 0 && other < TILE_GROUP; other++) value += lane_sums[other];
    GroupMemoryBarrierWithGroupSync();
    return value;
}

uint first_tile_row(FilmPlace place) {
    uint2 tile = place.pixel / PATH_TILE;
    return (place.view * indirect.view_tiles + tile.y * paths.view_tiles.x + tile.x) * LEVEL_TILE_ROWS;
}

#endif
