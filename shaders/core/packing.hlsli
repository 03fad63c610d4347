// Small numbers, several to a word.
#ifndef BURNISH_PACKING_HLSLI
#define BURNISH_PACKING_HLSLI

// From -1 to 1, with 0 exact.
uint pack_signed_bytes(float4 value) {
    uint4 bytes = uint4(round(clamp(value, -1, 1) * 127) + 127);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

float4 unpack_signed_bytes(uint bits) { return (float4((bits >> uint4(0, 8, 16, 24)) & 255) - 127) / 127; }

// From 0 to 1. Each stores its square root in ten bits, so that small values stay precise.
uint pack_fractions(float3 fractions) {
    uint3 bits = uint3(round(sqrt(saturate(fractions)) * 1023));
    return bits.r | bits.g << 10 | bits.b << 20;
}

float3 unpack_fractions(uint bits) {
    float3 roots = float3((bits >> uint3(0, 10, 20)) & 1023) / 1023;
    return roots * roots;
}

uint pack_halves(float2 values) { return f32tof16(values.x) | f32tof16(values.y) << 16; }
float2 unpack_halves(uint bits) { return f16tof32(uint2(bits, bits >> 16)); }

#endif
