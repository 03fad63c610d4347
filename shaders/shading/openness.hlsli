// What ambient_occlusion.hlsl finds out about a pixel, and shading reads.
#ifndef BURNISH_OPENNESS_HLSLI
#define BURNISH_OPENNESS_HLSLI

#include "core/packing.hlsli"

struct Openness {
    float3 bend;  // Turns the normal toward the light.
    float open;   // The share of the hemisphere, by cosine, that nothing blocks.
};

Openness all_open() {
    Openness openness = {float3(0, 0, 0), 1};
    return openness;
}

uint2 pack_openness(Openness o) { return uint2(pack_signed_bytes(float4(o.bend, 0)), asuint(o.open)); }

Openness unpack_openness(uint2 bits) {
    Openness openness = {unpack_signed_bytes(bits.x).xyz, asfloat(bits.y)};
    return openness;
}

#endif
