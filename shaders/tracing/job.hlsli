// What a slot of the wavefront works on, and the sums that it adds to. See shared/path_types.h.
#ifndef BURNISH_JOB_HLSLI
#define BURNISH_JOB_HLSLI

#include "core/sobol.hlsli"
#include "shared/path_types.h"

ConstantBuffer<PathConstants> paths;
Buffer<float4> path_views;
Buffer<uint> job_tiles;  // On the film: x | y << 16.
Buffer<float> view_levels;

// A texel of the film.
struct FilmPlace {
    uint2 texel;
    uint view;
    uint2 pixel;  // In that view. It is outside it where a tile hangs over the edge.
};

FilmPlace film_place(uint2 texel) {
    uint2 cell = texel / (paths.view_tiles * PATH_TILE);
    FilmPlace place = {texel, cell.y * paths.columns + cell.x, texel - cell * paths.view_tiles * PATH_TILE};
    return place;
}

uint2 cell_of_view(uint view) { return uint2(view % paths.columns, view / paths.columns); }

FilmPlace place_in_view(uint view, uint2 pixel) {
    FilmPlace place = {cell_of_view(view) * paths.view_tiles * PATH_TILE + pixel, view, pixel};
    return place;
}

FilmPlace place_in_tile(uint index, uint within) {
    uint tile = job_tiles[index];
    return film_place(uint2(tile & 0xffff, tile >> 16) * PATH_TILE + uint2(within % PATH_TILE, within / PATH_TILE));
}

struct Job {
    uint slot;
    FilmPlace place;
    uint first_sample;
    uint samples;
};

Job job_of(uint slot) {
    uint tile = slot / TILE_PIXELS;
    uint layer = tile / paths.band_tiles;
    Job job;
    job.slot = slot;
    job.place = place_in_tile(paths.first_tile + tile - layer * paths.band_tiles, slot % TILE_PIXELS);
    job.first_sample = paths.first_sample + (paths.first_layer + layer) * paths.job_samples;
    job.samples = all(job.place.pixel < paths.size) ? min(paths.job_samples, paths.end_sample - job.first_sample) : 0;
    return job;
}

float4 path_view_row(uint view, uint row) { return path_views[view * PATH_VIEW_ROWS + row]; }

float view_level(uint view, uint level) { return view_levels[level * paths.views + view]; }
float white_of(uint view) { return view_level(view, LEVEL_WHITE); }

// No darker than what the picture will show as white, whatever exposure it is given in the end.
float display_white(float white) { return max(white / 2, paths.display_white); }

// The unit in which light is squared and filtered, so that neither overflows.
float light_unit(uint view) { return white_of(view) > 0 ? white_of(view) : 1; }
float sky_unit(uint view) { return view_level(view, LEVEL_SKY) > 0 ? view_level(view, LEVEL_SKY) : 1; }

#endif
