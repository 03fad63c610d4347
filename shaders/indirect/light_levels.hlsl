// Measures each view's light from its paths: see the LEVEL_ constants of shared/path_types.h.
//! cs sum_tiles
//! cs find_levels

#include "indirect/cells.hlsli"
#include "tracing/finished_job.hlsli"
#include "tracing/group_sum.hlsli"

Texture2D<uint4> cell_surfaces;
Buffer<float4> tile_sums;
RWBuffer<float4> tile_output;
RWBuffer<float> level_output;

// A view's level may change this much from one frame to the next before its history is dropped.
static const float SUDDEN_CHANGE = 1.4;

// Levels are means of roots, as in film.hlsl.
[numthreads(TILE_GROUP, 1, 1)]
void sum_tiles(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint tile = min(flat_group(group), paths.band_tiles - 1);
    uint slot = tile * TILE_PIXELS + lane;
    float light = finished_luminance(slot, SUM_DIFFUSE) + finished_luminance(slot, SUM_SPECULAR) + finished_luminance(slot, SUM_SEEN);
    float albedo = finished(slot, SUM_PICTURE) > 0 ? 1 : finished_luminance(slot, SUM_DIFFUSE_ALBEDO) + finished_luminance(slot, SUM_SPECULAR_ALBEDO);
    float sky = finished_luminance(slot, SUM_DIFFUSE_SKY) + finished_luminance(slot, SUM_SPECULAR_SKY);
    // What glass shows sharply has only the noise of choosing between reflection and refraction.
    float noisy = finished(slot, SUM_PICTURE) == PICTURE_GLASS ? light - 0.97 * finished_luminance(slot, SUM_SEEN) : abs(light - sky);
    FilmPlace place = job_of(slot).place;
    bool found = unpack_cell_surface(cell_surfaces[place.texel]).found;
    float4 first = group_sum(float4(sqrt(max(float3(light, sky, noisy) * albedo, 0)), albedo), lane);
    float4 second = group_sum(float4(finished(slot, SUM_LAST_BOUNCES), finished(slot, SUM_LAST_BOUNCES + 1), found, 0), lane);
    if (lane != 0) return;
    tile_output[first_tile_row(place)] = first;
    tile_output[first_tile_row(place) + 1] = second;
}

// A group takes one view.
[numthreads(TILE_GROUP, 1, 1)]
void find_levels(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint view = group.x;
    float4 roots = 0;
    float4 bounces = 0;
    [loop] for (uint tile = view * indirect.view_tiles + lane; tile < (view + 1) * indirect.view_tiles; tile += TILE_GROUP) {
        roots += tile_sums[tile * LEVEL_TILE_ROWS];
        bounces += tile_sums[tile * LEVEL_TILE_ROWS + 1];
    }
    roots = group_sum(roots, lane);
    bounces = group_sum(bounces, lane);
    if (lane != 0) return;

    float levels[LEVEL_COUNT];
    [unroll] for (uint i = 0; i < LEVEL_COUNT; i++) levels[i] = view_level(view, i);
    // A settling picture keeps the levels of its first frame, but for the bounces, whose sums are of all its frames.
    float amount = 1;
    [branch] if (!indirect.settling) {
        float2 now = roots.w > 0 ? 2 * pow(roots.xy / roots.w, 2) : 0;
        float white = levels[LEVEL_WHITE];
        bool sudden = indirect.frames == 0 || (indirect.light_changed && max(now.x, white) > SUDDEN_CHANGE * min(now.x, white));
        amount = sudden || white == 0 ? 1 : max(rcp(indirect.frames + 1.0), 0.125);
        levels[LEVEL_WHITE] = lerp(white, now.x, amount);
        levels[LEVEL_SKY] = lerp(levels[LEVEL_SKY], now.y, amount);
        levels[LEVEL_RESCALE] = sudden ? 0 : white > 0 ? white / max(levels[LEVEL_WHITE], 1e-3 * white) : 1;
    }

    // Each further bounce is taken to keep as much of the light as the last did.
    levels[LEVEL_LAST_BOUNCES] = lerp(levels[LEVEL_LAST_BOUNCES], bounces.x, amount);
    levels[LEVEL_LAST_BOUNCES + 1] = lerp(levels[LEVEL_LAST_BOUNCES + 1], bounces.y, amount);
    // Where only a few paths get that far, their ratio is chance. So one more is counted, which brings white and ends.
    float prior = levels[LEVEL_WHITE] * (indirect.settling ? rcp(float(indirect.frames)) : amount);
    float kept = min(levels[LEVEL_LAST_BOUNCES + 1] / max(levels[LEVEL_LAST_BOUNCES] + prior, 1e-30), 0.9);
    levels[LEVEL_LATER_BOUNCES] = kept / (1 - kept);

    // The sky's own light has no noise, so a view needs frames only as far as its light is something else.
    float other_light = roots.z / max(roots.x, 1e-30);
    if (indirect.frames == 0) {
        levels[LEVEL_FRAMES] = clamp(round(other_light * indirect.most_settling), other_light > 0.01 ? indirect.least_settling : 2, indirect.most_settling);
    }
    [unroll] for (uint j = 0; j < LEVEL_COUNT; j++) level_output[j * paths.views + view] = levels[j];
}
