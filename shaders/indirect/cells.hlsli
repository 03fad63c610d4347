// Cells, and the surfaces that they show. See shared/indirect_types.h.
#ifndef BURNISH_CELLS_HLSLI
#define BURNISH_CELLS_HLSLI

#include "core/frame.hlsli"
#include "core/octahedral.hlsli"
#include "shared/indirect_types.h"
#include "tracing/job.hlsli"

ConstantBuffer<IndirectConstants> indirect;

// The pixel whose surface a cell traces from.
uint2 pixel_of_cell(uint2 cell) { return min(cell * indirect.stride + indirect.stride / 2, frame.size - 1); }

// A view that has had the frames that it needs takes no more, whatever the others in its batch need.
bool is_settled(uint view, uint layer) { return indirect.settling && float(indirect.frames + layer) >= view_level(view, LEVEL_FRAMES); }

// Of the TileLevels of a cell's tile, in a buffer that has one for each tile of each view.
uint first_tile_row(FilmPlace place) {
    uint2 tile = place.pixel / PATH_TILE;
    return (place.view * indirect.view_tiles + tile.y * paths.view_tiles.x + tile.x) * LEVEL_TILE_ROWS;
}

bool is_among(uint word, uint first, uint count) { return word - first < count; }

// Whether the film of cells keeps the mean of this sum, and the denoiser reads it.
bool is_real_time_mean(uint word) { return word < SUM_PICTURE && !is_among(word, SUM_TONED, 4); }

struct CellSurface {
    bool found;
    float3 position;
    float3 normal;  // Of its triangle, toward the eye.
};

uint4 pack_cell_surface(CellSurface surface) { return surface.found ? uint4(asuint(surface.position), pack_direction(surface.normal) | 1) : 0; }

CellSurface unpack_cell_surface(uint4 bits) {
    CellSurface surface = {bits.w != 0, asfloat(bits.xyz), unpack_direction(bits.w)};
    return surface;
}

// In scene units.
float cell_width(float3 position) {
    return pixel_width(-dot(frame.view_from_world[2], float4(position, 1))) * indirect.stride;
}

// How far a point is from a cell's plane, in widths of a cell.
float off_plane(CellSurface surface, float3 position, float width) { return abs(dot(position - surface.position, surface.normal)) / width; }

#endif
