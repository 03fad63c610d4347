// Reads a pixel of the film: the means of its sums, and how far they may be off.
#ifndef BURNISH_FILM_HLSLI
#define BURNISH_FILM_HLSLI

#include "tracing/job.hlsli"

Texture2DArray<float> film;

float film_layer(uint2 texel, uint layer) { return film[uint3(texel, layer)]; }
float film_samples(uint2 texel) { return max(film_layer(texel, FILM_SAMPLES), 1); }
float film_mean(uint2 texel, uint word) { return film_layer(texel, FILM_SUMS + word) / film_samples(texel); }

float3 film_color(uint2 texel, uint word) {
    uint layer = FILM_SUMS + word;
    return float3(film_layer(texel, layer), film_layer(texel, layer + 1), film_layer(texel, layer + 2)) / film_samples(texel);
}

// The luminance that the scene takes from the ground.
float film_lost(uint2 texel) { return film_mean(texel, SUM_UNBLOCKED) - luminance(film_color(texel, SUM_GROUND)); }

// The variance of a mean luminance, in units of white, from the spread of the jobs. A job's samples are stratified, so
// their own spread would say too much. A single job could be off by its whole value.
float film_variance(uint2 texel, uint signal, float mean) {
    float jobs = film_layer(texel, signal == 2 && (paths.flags & PATHS_REAL_TIME) ? FILM_SUMS + SUM_SPECULAR_FRAMES : FILM_JOBS);
    float spread = max(film_layer(texel, FILM_SQUARES + signal) / film_samples(texel) - square(mean), 0);
    return jobs > 1.5 ? spread / (jobs - 1) : square(mean);
}

#endif
