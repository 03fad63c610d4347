// Filters a map at a list of places, for the CPU.
//! cs read_map

#include "shared/patch_types.h"

ConstantBuffer<MapSampleConstants> root;
Buffer<float2> places;
RWBuffer<float4> texel_output;
Texture2D<float4> map : register(t0, space1);
SamplerState map_sampler : register(s0, space1);

[numthreads(256, 1, 1)]
void read_map(uint index : SV_DispatchThreadID) {
    if (index < root.count) texel_output[index] = map.SampleLevel(map_sampler, places[index], root.mip);
}
