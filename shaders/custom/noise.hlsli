// Noise for a program's own shaders.
#ifndef BURNISH_NOISE_HLSLI
#define BURNISH_NOISE_HLSLI

#include "core/common.hlsli"

// Between -1 and 1, with features about 1 apart (Perlin 2002, "Improving Noise").
float gradient_noise(float3 p) {
    uint3 cell = asuint(int3(floor(p)));
    float3 f = frac(p);
    float3 fade = f * f * f * (f * (f * 6 - 15) + 10);
    float sum = 0;
    [loop] for (uint i = 0; i < 8; i++) {
        uint3 corner = uint3(i, i >> 1, i >> 2) & 1;
        uint bits = hash(cell.x + corner.x + hash(cell.y + corner.y + hash(cell.z + corner.z)));
        float3 gradient = float3(uint3(bits, bits >> 10, bits >> 20) & 1023) / 511.5 - 1;
        float3 weights = corner == 1 ? fade : 1 - fade;
        sum += dot(gradient, f - float3(corner)) * weights.x * weights.y * weights.z;
    }
    return clamp(sum, -1, 1);
}

#endif
