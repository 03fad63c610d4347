// Adds finished jobs to the film, and measures it: each view's level of light, and each tile's error.
//! cs add_jobs
//! cs find_white
//! cs measure_tiles

#include "tracing/film.hlsli"
#include "tracing/finished_job.hlsli"
#include "tracing/group_sum.hlsli"

RWTexture2DArray<float> film_output;
RWBuffer<float> measure_output;

// The layers are added one by one and in order, so the sums do not depend on how they were put into bands.
[numthreads(TILE_GROUP, 1, 1)]
void add_jobs(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    if (flat_group(group) >= paths.band_tiles) return;
    uint first = flat_group(group) * TILE_PIXELS + lane;
    uint stride = paths.band_tiles * TILE_PIXELS;
    FilmPlace place = job_of(first).place;
    bool fresh = paths.first_sample == 0 && paths.first_layer == 0;

    [loop] for (uint word = 0; word < paths.sums; word++) {
        float sum = fresh ? 0 : film_output[uint3(place.texel, FILM_SUMS + word)];
        [loop] for (uint layer = 0; layer < paths.band_layers; layer++) sum += finished(first + layer * stride, word);
        film_output[uint3(place.texel, FILM_SUMS + word)] = sum;
    }

    float totals[FILM_SUMS];
    [unroll] for (uint i = 0; i < FILM_SUMS; i++) totals[i] = fresh ? 0 : film_output[uint3(place.texel, i)];
    [loop] for (uint slot = first; slot < first + paths.band_layers * stride; slot += stride) {
        float samples = job_of(slot).samples;
        float lost = (paths.flags & PATHS_GROUND) ? finished(slot, SUM_UNBLOCKED) - finished_luminance(slot, SUM_GROUND) : 0;
        float4 sums = float4(finished_luminance(slot, SUM_SEEN), finished_luminance(slot, SUM_DIFFUSE), finished_luminance(slot, SUM_SPECULAR), lost);
        sums = clamp(sums / light_unit(place.view), -1e15, 1e15);
        totals[FILM_SAMPLES] += samples;
        totals[FILM_JOBS] += 1;
        [unroll] for (uint signal = 0; signal < 4; signal++) totals[FILM_SQUARES + signal] += square(sums[signal]) / max(samples, 1);
    }
    [unroll] for (uint j = 0; j < FILM_SUMS; j++) film_output[uint3(place.texel, j)] = totals[j];
}

// A group takes one view of a small film. White is a few times the light on its surfaces, by a mean of roots, which
// neither a patch of sun nor a pixel that has found no light can carry far.
[numthreads(TILE_GROUP, 1, 1)]
void find_white(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint view = group.x;
    float2 sum = 0;
    [loop] for (uint index = lane; index < paths.size.x * paths.size.y; index += TILE_PIXELS) {
        uint2 texel = place_in_view(view, uint2(index % paths.size.x, index / paths.size.x)).texel;
        float light = luminance(film_color(texel, SUM_DIFFUSE) + film_color(texel, SUM_SPECULAR));
        float albedo = luminance(film_color(texel, SUM_DIFFUSE_ALBEDO) + film_color(texel, SUM_SPECULAR_ALBEDO));
        [branch] if (paths.flags & PATHS_GROUND) {
            light += film_mean(texel, SUM_UNBLOCKED);
            albedo += film_mean(texel, SUM_COVERED);
        }
        sum += float2(sqrt(max(light * albedo, 0)), albedo);
    }
    sum = group_sum(sum.xyxy, lane).xy;
    if (lane == 0) measure_output[view] = sum.y > 0 ? 2 * square(sum.x / sum.y) : 0;
}

// The root mean square error of a tile, as a display would show it. A surface may have light that no sample has found
// yet, so its variance is no less than if one more sample had brought white.
[numthreads(TILE_GROUP, 1, 1)]
void measure_tiles(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint tile = min(flat_group(group), paths.band_tiles - 1);
    FilmPlace place = place_in_tile(tile, lane);
    uint2 texel = place.texel;
    float white = light_unit(place.view);
    float3 means = float3(luminance(film_color(texel, SUM_SEEN)), luminance(film_color(texel, SUM_DIFFUSE)), luminance(film_color(texel, SUM_SPECULAR))) / white;
    float variance = film_variance(texel, 0, means.x) + film_variance(texel, 1, means.y) + film_variance(texel, 2, means.z);
    variance += square(luminance(film_color(texel, SUM_DIFFUSE_ALBEDO) + film_color(texel, SUM_SPECULAR_ALBEDO)) / film_samples(texel)) / 16;
    // The slope of sqrt(x / (1 + x)), which is about a tone map and the sRGB curve together.
    float level = means.x + means.y + means.z;
    float error = variance / (4 * (level + 0.005) * pow(1 + level, 3));
    [branch] if (paths.flags & PATHS_GROUND) {
        float unblocked = film_mean(texel, SUM_UNBLOCKED) / white;
        if (unblocked > 0) error += film_variance(texel, 3, film_lost(texel) / white) / square(unblocked) / 4;
    }
    // An outline over nothing has its noise in alpha.
    float missed = saturate(film_mean(texel, SUM_MISSED));
    error += missed * (1 - missed) / pow(film_samples(texel), 1.5);
    float2 sum = group_sum(all(place.pixel < paths.size) ? float4(error, 1, 0, 0) : 0, lane).xy;
    if (lane == 0) measure_output[tile] = sqrt(sum.x / sum.y);
}
