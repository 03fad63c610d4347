// Adds more frames of a picture in which nothing has moved to the film's means. Each layer of the band is one frame.
//! cs add_frames

#include "indirect/cells.hlsli"
#include "tracing/finished_job.hlsli"
#include "tracing/group_sum.hlsli"

RWTexture2DArray<float> film_output;
RWBuffer<float4> tile_output;

// The slots of one cell whose paths count, as a bit for each layer.
struct CellPaths {
    uint first_slot;
    uint layers;
    float earlier_frames;
};

uint slot_in_layer(uint first_slot, uint layer) { return first_slot + layer * paths.band_tiles * TILE_PIXELS; }

// One frame after the other, so that the result does not depend on how many a band holds.
float add_to_mean(CellPaths cell, uint2 texel, uint word) {
    float mean = film_output[uint3(texel, FILM_SUMS + word)];
    float frames = cell.earlier_frames;
    [loop] for (uint layers = cell.layers; layers != 0; layers &= layers - 1) {
        frames++;
        mean = lerp(mean, finished(slot_in_layer(cell.first_slot, firstbitlow(layers)), word), rcp(frames));
    }
    film_output[uint3(texel, FILM_SUMS + word)] = mean;
    return mean;
}

[numthreads(TILE_GROUP, 1, 1)]
void add_frames(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    // A group beyond the last tile may not return before the others' barriers, and so only writes nothing.
    bool inside = flat_group(group) < paths.band_tiles;
    uint slot = min(flat_group(group), paths.band_tiles - 1) * TILE_PIXELS + lane;
    FilmPlace place = job_of(slot).place;
    uint2 texel = place.texel;
    float4 bounces = 0;
    [branch] if (inside) {
        CellPaths cell = {slot, 0, film_output[uint3(texel, FILM_JOBS)]};
        float picture = film_output[uint3(texel, FILM_SUMS + SUM_PICTURE)];
        float frames = cell.earlier_frames;
        float2 squares = float2(film_output[uint3(texel, FILM_SQUARES + 1)], film_output[uint3(texel, FILM_SQUARES + 2)]);
        [loop] for (uint layer = 0; layer < paths.band_layers && !is_settled(place.view, layer); layer++) {
            // Light in a mirror and light on a surface do not mix, so a path that has strayed from one to the other is left out.
            [branch] if (finished(slot_in_layer(slot, layer), SUM_PICTURE) == picture) {
                cell.layers |= 1u << layer;
                frames++;
                squares = lerp(squares, finished_squares(slot_in_layer(slot, layer), place.view), rcp(frames));
            }
        }
        film_output[uint3(texel, FILM_JOBS)] = frames;
        film_output[uint3(texel, FILM_SUMS + SUM_SPECULAR_FRAMES)] = frames;
        film_output[uint3(texel, FILM_SQUARES + 1)] = squares.x;
        film_output[uint3(texel, FILM_SQUARES + 2)] = squares.y;
        [loop] for (uint word = 0; word < SUM_PICTURE; word++) {
            [branch] if (is_real_time_mean(word)) add_to_mean(cell, texel, word);
        }
        bounces.x = add_to_mean(cell, texel, SUM_LAST_BOUNCES);
        bounces.y = add_to_mean(cell, texel, SUM_LAST_BOUNCES + 1);
    }
    bounces = group_sum(bounces, lane);
    if (inside && lane == 0) tile_output[first_tile_row(place) + 1] = bounces;
}
