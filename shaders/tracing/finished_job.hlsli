// Reads the sums of a job whose paths have ended.
#ifndef BURNISH_FINISHED_JOB_HLSLI
#define BURNISH_FINISHED_JOB_HLSLI

#include "tracing/job.hlsli"

Buffer<float> finished_sums;

float finished(uint slot, uint word) { return finished_sums[slot * paths.sums + word]; }
float3 finished_color(uint slot, uint word) { return float3(finished(slot, word), finished(slot, word + 1), finished(slot, word + 2)); }
float finished_luminance(uint slot, uint word) { return luminance(finished_color(slot, word)); }

// Of a real-time path's diffuse and specular luminance, for the film's variance.
float2 finished_squares(uint slot, uint view) {
    float2 lights = min(float2(finished_luminance(slot, SUM_DIFFUSE), finished_luminance(slot, SUM_SPECULAR)) / light_unit(view), 1e15);
    return lights * lights;
}

#endif
