// An edge-avoiding a-trous filter, guided by variance (Dammertz et al. 2010; Schied et al. 2017, "Spatiotemporal
// Variance-Guided Filtering"). Two pixels are averaged as far as noise explains how they differ, so the filter fades
// as samples grow. Diffuse and specular light are filtered apart, with the normals and distances of the surfaces that
// mirrors and glass show. With SKIES, what each signal has of the sky gets the same weights: see resolve_cells.hlsl.
//! cs prepare SKIES=0,1
//! cs pool_variance
//! cs smooth SKIES=0,1

#ifndef SKIES
#define SKIES 0
#endif

#include "core/octahedral.hlsli"
#include "tracing/signal.hlsli"

ConstantBuffer<DenoiseConstants> root;
Texture2D<uint4> signals;
Texture2D<uint4> guides;
RWTexture2D<uint4> signal_output;
RWTexture2D<uint4> guide_output;
Texture2D<uint4> skies;
RWTexture2D<uint4> sky_output;

struct Guide {
    float3 normal;
    float log_distance;
    float2 slope;    // Of that, for a step of one pixel.
    float2 albedos;  // The luminance of each signal's. A signal without one is not known.
};

Guide load_guide(uint2 texel) {
    uint4 bits = guides[texel];
    Guide guide = {unpack_signed_bytes(bits.x).xyz, asfloat(bits.y), unpack_halves(bits.z), unpack_halves(bits.w)};
    return guide;
}

// The texel at an offset. Returns false if that is outside the view.
bool neighbour(FilmPlace place, int2 offset, out uint2 texel) {
    bool inside = all(place.pixel + asuint(offset) < paths.size);
    texel = place.texel + (inside ? asuint(offset) : 0);
    return inside;
}

float log_distance_at(uint2 texel) {
    return log2(max(film_layer(texel, FILM_SUMS + SUM_DISTANCE) / max(film_layer(texel, FILM_SUMS + SUM_GUIDED), 1e-20), 1e-30));
}

// The gentler of the two sides, so that an edge does not count as a slope.
float slope_along(FilmPlace place, int2 axis, float here) {
    uint2 before, after;
    bool2 inside = bool2(neighbour(place, -axis, before), neighbour(place, axis, after));
    float2 steps = inside ? float2(here - log_distance_at(before), log_distance_at(after) - here) : 1;
    return clamp(abs(steps.x) < abs(steps.y) ? steps.x : steps.y, -1, 1);
}

uint2 light_signal(FilmPlace place, uint word, uint albedo_word, uint signal) {
    float3 light = film_color(place.texel, word);
    float3 scale = modulation(place, albedo_word);
    float white = light_unit(place.view);
    float deviation = sqrt(film_variance(place.texel, signal, luminance(light) / white)) * white;
    // The film knows only the variance of luminance. A red spark on a green wall is far larger than that in the signal.
    float3 own = clamp(light / scale, 0, MOST_SIGNAL);
    float excess = length(own) * 0.577 / max(luminance(light) / luminance(scale), 1e-6);
    return pack_signal(float4(light / scale, deviation / luminance(scale) * max(excess, 1)));
}

// The unblocked light has a unit of its own, since in a room it may be any number of times brighter than white.
uint2 sky_signal(FilmPlace place, uint word, uint albedo_word) {
    float3 scale = modulation(place, albedo_word);
    float3 unblocked = film_color(place.texel, word) / scale;
    float arrived = film_mean(place.texel, word + 3) / max(luminance(film_color(place.texel, word)), 1e-30) * luminance(unblocked);
    return pack_signal(float4(unblocked * (light_unit(place.view) / sky_unit(place.view)), arrived));
}

[numthreads(16, 16, 1)]
void prepare(uint2 texel : SV_DispatchThreadID) {
    FilmPlace place = film_place(texel);
    if (any(place.pixel >= paths.size)) return;
    [branch] if (root.ground) {
        float white = light_unit(place.view);
        float lost = film_lost(texel);
        float deviation = sqrt(film_variance(texel, 3, lost / white)) * white;
        signal_output[texel] = uint4(pack_signal(float4(lost.xxx, deviation) / ground_modulation(place)), 0, 0);
        float known = film_mean(texel, SUM_UNBLOCKED) > 0 ? film_mean(texel, SUM_COVERED) : 0;
        guide_output[texel] = uint4(pack_signed_bytes(0), 0, 0, pack_halves(float2(known, 0)));
        return;
    }
    signal_output[texel] = uint4(light_signal(place, SUM_DIFFUSE, SUM_DIFFUSE_ALBEDO, 1), light_signal(place, SUM_SPECULAR, SUM_SPECULAR_ALBEDO, 2));
#if SKIES
    sky_output[texel] = uint4(sky_signal(place, SUM_DIFFUSE_SKY, SUM_DIFFUSE_ALBEDO), sky_signal(place, SUM_SPECULAR_SKY, SUM_SPECULAR_ALBEDO));
#endif
    float here = log_distance_at(texel);
    float3 normal = film_color(texel, SUM_NORMAL) / max(film_mean(texel, SUM_GUIDED), 1e-20);
    float2 albedos = float2(luminance(film_color(texel, SUM_DIFFUSE_ALBEDO)), luminance(film_color(texel, SUM_SPECULAR_ALBEDO)));
    guide_output[texel] = uint4(pack_signed_bytes(float4(normal, 0)), asuint(here),
                                pack_halves(float2(slope_along(place, int2(1, 0), here), slope_along(place, int2(0, 1), here))),
                                pack_halves(albedos > LEAST_ALBEDO ? albedos : 0));
}

// How unlike two surfaces are by their normals, and by how far the second is from the first's plane.
float2 unlikeness(Guide own, Guide other, float2 offset) {
    float3 turn = own.normal - other.normal;
    float expected = dot(own.slope, offset);
    float off_plane = (other.log_distance - own.log_distance - expected) / (0.5 * length(own.slope) * length(offset) + 0.01);
    return float2(dot(turn, turn), square(off_plane));
}

// A pixel has only a few jobs, so its own variance is a poor estimate. One that has found a rare, bright light keeps
// its own, which lets the filter spread that light and lose none of it.
[numthreads(16, 16, 1)]
void pool_variance(uint2 texel : SV_DispatchThreadID) {
    FilmPlace place = film_place(texel);
    if (any(place.pixel >= paths.size)) return;
    Guide own = load_guide(texel);
    float2 sum = 0;
    float2 total = 1e-20;
    [loop] for (uint tap = 0; tap < 25 && any(own.albedos > 0); tap++) {
        int2 offset = asint(uint2(tap % 5, tap / 5)) - 2;
        uint2 at;
        if (!neighbour(place, offset, at)) continue;
        Guide other = load_guide(at);
        float2 weight = exp2(-dot(unlikeness(own, other, offset), float2(8, 1)) - 0.5 * dot(offset, offset)) * min(other.albedos, own.albedos);
        uint4 bits = signals[at];
        float2 deviations = float2(unpack_signal(bits.xy).a, unpack_signal(bits.zw).a);
        sum += weight * deviations * deviations;
        total += weight;
    }
    uint4 bits = signals[texel];
    float4 first = unpack_signal(bits.xy);
    float4 second = unpack_signal(bits.zw);
    float2 deviations = max(sqrt(sum / total), float2(first.a, second.a));
    signal_output[texel] = uint4(pack_signal(float4(first.rgb, deviations.x)), pack_signal(float4(second.rgb, deviations.y)));
}

struct Mean {
    float3 sum;
    float variance;
    float weight;
    float squared_weights;
    float4 sky;
};

uint4 load_skies(uint2 texel) {
#if SKIES
    return skies[texel];
#else
    return 0;
#endif
}

Mean mean_of(float4 own, uint2 sky) {
    Mean mean = {own.rgb, square(own.a), 1, 1, unpack_signal(sky)};
    return mean;
}

// How a signal is filtered.
struct Tolerance {
    float variances;  // A difference whose square is this many variances halves a weight.
    // What a turn of the normal costs: the first times the square of signal over noise, kept between the other two. The
    // less noise there is, the smaller the turn that would show.
    float3 turn;
};

struct Tap {
    float4 signal;
    float4 sky;
    float2 unlike;
    float weight;
};

// Two taps on opposite sides. Each counts as far as it is like the middle. Both also count as far as their mean is, so
// that a smooth gradient does not stop the filter.
void add_taps(inout Mean mean, float4 own, Tap first, Tap second, Tolerance tolerance) {
    float2 variances = square(own.a) + float2(square(first.signal.a), square(second.signal.a)) + 1e-12;
    float2 turn_costs = clamp(tolerance.turn.x * square(luminance(own.rgb)) / variances, tolerance.turn.y, tolerance.turn.z);
    float2 weights = float2(first.weight, second.weight) *
                     exp2(-turn_costs * float2(first.unlike.x, second.unlike.x) - float2(first.unlike.y, second.unlike.y));

    float3 a = first.signal.rgb - own.rgb;
    float3 b = second.signal.rgb - own.rgb;
    float3 squares = float3(dot(a, a), dot(b, b), 2 * dot(a + b, a + b));
    float3 alike = exp2(-squares / (tolerance.variances * float3(variances, variances.x + variances.y + 2 * square(own.a))));
    weights = max(weights * alike.xy, min(weights.x, weights.y) * alike.z);

    mean.sum += first.signal.rgb * weights.x + second.signal.rgb * weights.y;
    mean.sky += first.sky * weights.x + second.sky * weights.y;
    mean.variance += square(first.signal.a * weights.x) + square(second.signal.a * weights.y);
    mean.weight += weights.x + weights.y;
    mean.squared_weights += dot(weights, weights);
}

// Of the first signal and of the second.
void load_taps(FilmPlace place, Guide own, int2 step, out Tap first, out Tap second) {
    int2 offset = step * asint(root.spacing);
    uint2 at;
    bool inside = neighbour(place, offset, at);
    Guide other = load_guide(at);
    uint4 bits = signals[at];
    // Where the albedo is much smaller, the signal is less certain.
    float2 weights = inside && own.albedos > 0 ? exp2(-0.75 * dot(step, step)) * saturate(4 * other.albedos / max(own.albedos, 1e-4)) : 0;
    first.signal = unpack_signal(bits.xy);
    second.signal = unpack_signal(bits.zw);
    uint4 sky_bits = load_skies(at);
    first.sky = unpack_signal(sky_bits.xy);
    second.sky = unpack_signal(sky_bits.zw);
    first.unlike = second.unlike = unlikeness(own, other, offset);
    first.weight = weights.x;
    second.weight = weights.y;
}

// After the first level, neighbours share some of their noise, so averaging them takes less of it away.
uint2 filtered(Mean mean) {
    float kept = mean.squared_weights / square(mean.weight);
    float variance = mean.variance / square(mean.weight) * (root.spacing > 1 ? pow(kept, -0.35) : 1);
    return pack_signal(float4(mean.sum / mean.weight, sqrt(variance)));
}

[numthreads(16, 16, 1)]
void smooth(uint2 texel : SV_DispatchThreadID) {
    FilmPlace place = film_place(texel);
    if (any(place.pixel >= paths.size)) return;
    Guide own = load_guide(texel);
    uint4 own_bits = signals[texel];
    float4 first = unpack_signal(own_bits.xy);
    float4 second = unpack_signal(own_bits.zw);
    uint4 own_skies = load_skies(texel);
    Mean first_mean = mean_of(first, own_skies.xy);
    Mean second_mean = mean_of(second, own_skies.zw);
    // A reflection holds finer detail than diffuse light, and turns faster with the normal.
    float variances = 16 * pow(root.spacing, -0.4);
    Tolerance diffuse = {variances, float3(0.125, 4, 64)};
    Tolerance specular = {variances / 2, float3(6, 64, 3000)};
    [loop] for (uint pair = 0; pair < 4 && any(own.albedos > 0); pair++) {
        int2 step = asint(uint2(pair % 3, pair / 3)) - 1;
        Tap first_ahead, second_ahead, first_behind, second_behind;
        load_taps(place, own, step, first_ahead, second_ahead);
        load_taps(place, own, -step, first_behind, second_behind);
        add_taps(first_mean, first, first_ahead, first_behind, diffuse);
        add_taps(second_mean, second, second_ahead, second_behind, specular);
    }
    signal_output[texel] = uint4(filtered(first_mean), filtered(second_mean));
#if SKIES
    sky_output[texel] = uint4(pack_signal(first_mean.sky / first_mean.weight), pack_signal(second_mean.sky / second_mean.weight));
#endif
}
