// Blends each cell's path into the film of the frames before, from where its surface then was. This film holds means,
// and FILM_JOBS counts the frames in them.
//! cs reproject

#include "indirect/cells.hlsli"
#include "post/to_pixels.hlsli"
#include "tracing/film.hlsli"
#include "tracing/finished_job.hlsli"

Texture2D<uint4> cell_surfaces;
Texture2D<uint4> previous_surfaces;
Texture2D<float4> cell_movements;
RWTexture2DArray<float> film_output;

// Four cells of the last film.
struct Past {
    uint4 x;
    uint4 y;
    float4 weights;
};

float past_layer(Past past, uint layer) {
    float sum = 0;
    [unroll] for (uint i = 0; i < 4; i++) {
        [branch] if (past.weights[i] > 0) sum += past.weights[i] * film_layer(uint2(past.x[i], past.y[i]), layer);
    }
    return sum;
}

// What a cell of the last frame must have shown to be the same surface.
struct Sought {
    CellSurface surface;
    float width;
    float picture;
};

// 0 for the same surface, and over 1 for another.
float mismatch(Sought sought, uint2 cell) {
    bool inside = all(cell < paths.size);
    cell = inside ? cell : 0;
    CellSurface old = unpack_cell_surface(previous_surfaces[cell]);
    bool same_kind = inside && old.found && film_layer(cell, FILM_SUMS + SUM_PICTURE) == sought.picture;
    return same_kind ? max(off_plane(old, sought.surface.position, sought.width), 4 * (1 - dot(old.normal, sought.surface.normal))) : 1e9;
}

// `position` is in cells.
Past find_past(Sought sought, float2 position) {
    uint2 corner = asuint(int2(floor(position)));
    float2 f = frac(position);
    Past past = {corner.x + uint4(0, 1, 0, 1), corner.y + uint4(0, 0, 1, 1), float4(1 - f.x, f.x, 1 - f.x, f.x) * float4(1 - f.yy, f.yy)};
    [unroll] for (uint i = 0; i < 4; i++) {
        if (past.weights[i] < 0.01 || mismatch(sought, uint2(past.x[i], past.y[i])) > 1) past.weights[i] = 0;
    }
    // Jitter moves a cell between the leaves of a tree, or over an edge. Then a neighbour has the history.
    float best = 4;
    bool searches = dot(past.weights, 1) == 0;
    [loop] for (uint tap = 0; tap < 9 && searches; tap++) {
        uint2 cell = corner + uint2(f > 0.5) + uint2(tap % 3, tap / 3) - 1;
        float its = mismatch(sought, cell);
        if (its < best) {
            best = its;
            past.x.x = cell.x;
            past.y.x = cell.y;
            past.weights.x = 1;
        }
    }
    past.weights /= max(dot(past.weights, 1), 1e-6);
    return past;
}

// Returns the most frames that its reflection may keep, since that changes with the angle from which it is seen.
float follow_surface(uint slot, FilmPlace place, CellSurface surface, out Past past) {
    float3 movement = cell_movements[place.texel].xyz;
    float picture = finished(slot, SUM_PICTURE);
    float3 to_eye = indirect.eye.xyz - surface.position * indirect.eye.w;
    float3 shown = surface.position;
    // What a mirror shows moves on the screen as if it were behind it.
    [branch] if (picture > 0 && finished(slot, SUM_GUIDED) > 0 && indirect.eye.w > 0 && all(movement == 0)) {
        shown = indirect.eye.xyz - normalize(to_eye) * (finished(slot, SUM_DISTANCE) / finished(slot, SUM_GUIDED));
    }
    float4 was = mul(frame.previous_clip_from_world, float4(shown + movement, 1));
    float2 moved = to_pixels(was) - to_pixels(mul(frame.steady_clip_from_world, float4(shown, 1)));
    moved = was.w > 0 && all_finite(moved.xyxy) ? clamp(moved / indirect.stride, -32768, 32768) : 32768;

    Sought sought = {surface, cell_width(surface.position), picture};
    sought.surface.position += movement;
    past = find_past(sought, place.pixel + moved);

    float3 previous_to_eye = indirect.previous_eye.xyz - sought.surface.position * indirect.previous_eye.w;
    float turn = distance(normalize_or(to_eye, 0), normalize_or(previous_to_eye, 0));
    float lobe = picture == PICTURE_MIRROR ? 0.04 : 0.01 + square(finished(slot, SUM_ROUGHNESS));
    return lobe / max(turn, 1e-6);
}

[numthreads(TILE_GROUP, 1, 1)]
void reproject(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    if (flat_group(group) >= paths.band_tiles) return;
    uint slot = flat_group(group) * TILE_PIXELS + lane;
    FilmPlace place = job_of(slot).place;
    CellSurface surface = unpack_cell_surface(cell_surfaces[place.texel]);
    float picture = finished(slot, SUM_PICTURE);
    float rescale = view_level(place.view, LEVEL_RESCALE);

    Past past = (Past)0;
    float most_specular = indirect.most_history;
    [branch] if (surface.found && rescale > 0) most_specular = min(follow_surface(slot, place, surface, past), most_specular);

    // Of diffuse light, of specular light, and of the guides, which must stay true to a moving picture.
    float3 frames = float3(past_layer(past, FILM_JOBS), past_layer(past, FILM_SUMS + SUM_SPECULAR_FRAMES), 0);
    frames.xy = min(frames.xy, float2(indirect.most_history, most_specular));
    if (picture > 0) frames = frames.y;
    float3 amounts = rcp(frames + 1);

    [loop] for (uint word = 0; word < SUM_PICTURE; word++) {
        if (!is_real_time_mean(word)) continue;
        bool specular = is_among(word, SUM_SPECULAR, 3) || is_among(word, SUM_SPECULAR_ALBEDO, 3) || is_among(word, SUM_SPECULAR_SKY, 4);
        bool guide = word == SUM_GUIDED || is_among(word, SUM_NORMAL, 4);
        float amount = guide ? amounts.z : specular ? amounts.y : amounts.x;
        film_output[uint3(place.texel, FILM_SUMS + word)] = lerp(past_layer(past, FILM_SUMS + word), finished(slot, word), amount);
    }

    float2 squares = float2(past_layer(past, FILM_SQUARES + 1), past_layer(past, FILM_SQUARES + 2)) * square(rescale);
    squares = lerp(squares, finished_squares(slot, place.view), amounts.xy);
    film_output[uint3(place.texel, FILM_SAMPLES)] = 1;
    film_output[uint3(place.texel, FILM_JOBS)] = frames.x + 1;
    film_output[uint3(place.texel, FILM_SQUARES + 1)] = squares.x;
    film_output[uint3(place.texel, FILM_SQUARES + 2)] = squares.y;
    film_output[uint3(place.texel, FILM_SUMS + SUM_PICTURE)] = picture;
    film_output[uint3(place.texel, FILM_SUMS + SUM_SPECULAR_FRAMES)] = frames.y + 1;
    [unroll] for (uint late = SUM_LAST_BOUNCES; late < SUM_LAST_BOUNCES + 2; late++) film_output[uint3(place.texel, FILM_SUMS + late)] = finished(slot, late);
}
