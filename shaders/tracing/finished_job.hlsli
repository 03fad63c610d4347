// Reads the sums of a job whose paths have ended.
#ifndef BURNISH_FINISHED_JOB_HLSLI
#define BURNISH_FINISHED_JOB_HLSLI

#include "tracing/job.hlsli"

Buffer<float> finished_sums;

float finished(uint slot, uint word) { return finished_sums[slot * paths.sums + word]; }
float3 finished_color(uint slot, uint word) { return float3(finished(slot, word), finished(slot, word + 1), finished(slot, word + 2)); }
float finished_luminance(uint slot, uint word) { return luminance(finished_color(slot, word)); }

#endif
