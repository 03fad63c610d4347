#ifndef BURNISH_TO_PIXELS_HLSLI
#define BURNISH_TO_PIXELS_HLSLI

#include "core/frame.hlsli"

// From clip space to pixels from the middle of the view, with y down.
float2 to_pixels(float4 position) { return position.xy / position.w * float2(0.5, -0.5) * frame.size; }

#endif
