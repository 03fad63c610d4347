// Block compression, a thread for each block of 4x4 texels. Every format here stores a line between two colours and
// each texel's place on it, so one fit serves all: the principal axis, refined by least squares. The bit layouts
// are those of Microsoft's "BC7 Format Mode Reference" and "Block Compression (Direct3D 10)".
//! cs bc4
//! cs bc5
//! cs bc7
#include "core/color.hlsli"
#include "shared/compress_types.h"

ConstantBuffer<CompressConstants> root;
Texture2D<float4> source;
RWStructuredBuffer<uint2> blocks;

groupshared uint packed_texels[16 * 64];  // Each thread's own block. An array in registers cannot be indexed cheaply.
static uint lane;
static uint rotation = 0;  // 1 to 3 swap red, green or blue with alpha.

// From 0 to 255.
float4 texel_at(uint i) {
    float4 t = (packed_texels[i * 64 + lane] >> uint4(0, 8, 16, 24)) & 255;
    return rotation == 1 ? t.agbr : rotation == 2 ? t.rabg : rotation == 3 ? t.rgab : t;
}

// How a line's two endpoints are stored.
static const uint EIGHT_BITS = 0;
static const uint SEVEN_BITS = 1;
static const uint SHARED_LOW_BIT = 2;  // Seven bits for each channel, and an eighth that all share: BC7's P-bit.

struct Line {
    float4 start;
    float4 end;
    float steps;
};

float4 quantize(float4 color, uint storage) {
    color = clamp(color, 0, 255);
    float4 seven = round(color * (127.0 / 255));
    float4 even = min(2 * round(color / 2), 254);
    float4 odd = 2 * floor(color / 2) + 1;
    // What is opaque must stay so.
    bool take_odd = color.a > 254.5 || dot(odd - color, odd - color) < dot(even - color, even - color);
    return storage == EIGHT_BITS ? round(color) : storage == SEVEN_BITS ? 2 * seven + floor(seven / 64)
                                                                        : take_odd ? odd : even;
}

// The channels that a line does not hold are 0 at both its ends, and so do not count.
float step_of(Line fit, float4 texel) {
    float4 span = fit.end - fit.start;
    return round(saturate(dot(texel - fit.start, span) / max(dot(span, span), 1)) * fit.steps);
}

float4 squared_error(Line fit) {
    float4 sum = 0;
    [loop] for (uint i = 0; i < 16; ++i) {
        float4 error = lerp(fit.start, fit.end, step_of(fit, texel_at(i)) / fit.steps) - texel_at(i);
        sum += error * error;
    }
    return sum;
}

// A least-squares fit of new endpoints, which keeps the step that each texel has on this line.
Line refit(Line fit, float4 channels, float4 mean, uint storage) {
    float2 steps = 0;  // Their sum, and that of their squares.
    float4 covariance = 0;
    [loop] for (uint i = 0; i < 16; ++i) {
        float t = step_of(fit, texel_at(i)) / fit.steps;
        steps += float2(t, t * t);
        covariance += t * (texel_at(i) * channels - mean);
    }
    float4 span = covariance / max(steps.y - square(steps.x) / 16, 1e-2);
    float4 start = mean - span * (steps.x / 16);
    fit.start = quantize(start, storage);
    fit.end = quantize(start + span, storage);
    return fit;
}

// `channels` has 1 for each channel that counts.
float4x4 covariance_of(float4 channels, out float4 mean) {
    mean = 0;
    [loop] for (uint i = 0; i < 16; ++i) mean += texel_at(i) * channels / 16;
    float4x4 covariance = 0;
    [loop] for (uint j = 0; j < 16; ++j) {
        float4 d = texel_at(j) * channels - mean;
        covariance += float4x4(d * d.x, d * d.y, d * d.z, d * d.w);
    }
    return covariance;
}

Line fit_line(float4 channels, float steps, uint storage) {
    float4 mean;
    float4x4 covariance = covariance_of(channels, mean);

    // Power iteration, from the longest row.
    float4 axis = 0;
    [unroll] for (uint i = 0; i < 4; ++i) axis = length(covariance[i]) > length(axis) ? covariance[i] : axis;
    [loop] for (uint k = 0; k < 4; ++k) {
        axis = mul(covariance, axis);
        axis /= max(length(axis), 1e-10);
    }

    float2 range = 0;
    [loop] for (uint n = 0; n < 16; ++n) {
        float t = dot(texel_at(n) * channels - mean, axis);
        range = float2(min(range.x, t), max(range.y, t));
    }
    Line fit = {quantize(mean + axis * range.x, storage), quantize(mean + axis * range.y, storage), steps};
    Line refined = refit(fit, channels, mean, storage);
    if (dot(squared_error(refined) - squared_error(fit), channels) < 0) fit = refined;
    return fit;
}

Line reverse(Line fit) {
    Line reversed = {fit.end, fit.start, fit.steps};
    return reversed;
}

// BC7 leaves out the top bit of the first texel's step, so that must be 0.
Line anchor(Line fit) {
    if (step_of(fit, texel_at(0)) > fit.steps / 2) fit = reverse(fit);
    return fit;
}

// Bits come in at the top and move down, so the first ones end up lowest when the block is full.
void put(inout uint4 bits, uint value, uint count) {
    bits = (bits >> count) | (uint4(bits.yzw, value) << (32 - count));
}

void put_ends(inout uint4 bits, Line fit, uint channel, uint count) {
    put(bits, uint(fit.start[channel]) >> (8 - count), count);
    put(bits, uint(fit.end[channel]) >> (8 - count), count);
}

void put_steps(inout uint4 bits, Line fit, uint count) {
    // Exactly half way, rounding can pick the upper step whichever way the line runs.
    put(bits, uint(min(step_of(fit, texel_at(0)), floor(fit.steps / 2))), count - 1);
    [loop] for (uint i = 1; i < 16; ++i) put(bits, uint(step_of(fit, texel_at(i))), count);
}

// Mode 6: one line through all four channels, with 16 steps.
uint4 encode_mode6(out float error) {
    Line fit = anchor(fit_line(1, 15, SHARED_LOW_BIT));
    error = dot(squared_error(fit), 1);
    uint4 bits = 0;
    put(bits, 1 << 6, 7);
    [unroll] for (uint channel = 0; channel < 4; ++channel) put_ends(bits, fit, channel, 7);
    put(bits, uint(fit.start.r) & 1, 1);
    put(bits, uint(fit.end.r) & 1, 1);
    put_steps(bits, fit, 4);
    return bits;
}

// The rotation for the channel with the most variance that no other channel explains.
uint most_independent_channel() {
    float4 mean;
    float4x4 c = covariance_of(1, mean);
    float4 variance = float4(c[0].x, c[1].y, c[2].z, c[3].w);
    float4 explained = 0;
    [unroll] for (uint i = 0; i < 4; ++i) {
        explained = max(explained, uint4(0, 1, 2, 3) == i ? 0 : c[i] * c[i] / max(variance[i], 1));
    }
    float4 rest = variance - explained;
    float most = max3(rest.rgb);
    return rest.a >= most ? 0 : rest.r == most ? 1 : rest.g == most ? 2 : 3;
}

// Mode 5: one channel has a line of its own, and each line has 4 steps. This suits masks, and maps whose channels
// have nothing to do with each other.
uint4 encode_mode5(out float error) {
    rotation = most_independent_channel();
    Line color = anchor(fit_line(float4(1, 1, 1, 0), 3, SEVEN_BITS));
    Line single = anchor(fit_line(float4(0, 0, 0, 1), 3, EIGHT_BITS));
    error = dot(squared_error(color).rgb, 1) + squared_error(single).a;
    uint4 bits = 0;
    put(bits, 1 << 5, 6);
    put(bits, rotation, 2);
    [unroll] for (uint channel = 0; channel < 3; ++channel) put_ends(bits, color, channel, 7);
    put_ends(bits, single, 3, 8);
    put_steps(bits, color, 2);
    put_steps(bits, single, 2);
    return bits;
}

// The larger end comes first, which selects 8 steps. The ends have codes 0 and 1, and the steps between them 2 to 7.
uint2 encode_channel(float4 channel) {
    Line fit = fit_line(channel, 7, EIGHT_BITS);
    if (dot(fit.end - fit.start, 1) > 0) fit = reverse(fit);
    uint4 bits = 0;
    put(bits, uint(dot(fit.start, 1)), 8);
    put(bits, uint(dot(fit.end, 1)), 8);
    [loop] for (uint i = 0; i < 16; ++i) {
        uint place = uint(step_of(fit, texel_at(i)));
        put(bits, place == 0 ? 0 : place == 7 ? 1 : place + 1, 3);
    }
    return bits.zw;
}

// Loads this thread's block and gives its place in the output. Threads past the edge repeat the last block.
uint load_block(uint2 thread, bool normals) {
    lane = (thread.x & 7) + 8 * (thread.y & 7);
    uint2 count = (root.size + 3) / 4;
    uint2 block = min(thread + uint2(0, root.first_row), count - 1);
    [loop] for (uint i = 0; i < 16; ++i) {
        float4 color = source[min(block * 4 + uint2(i & 3, i >> 2), root.size - 1)];
        // Z is rebuilt as if the normal were of unit length, which a mip's mean is not.
        if (normals) color.rgb = normalize_or(color.rgb * 2 - 1, float3(0, 0, 1)) / 2 + 0.5;
        uint4 bytes = uint4(round(255 * float4(root.srgb ? srgb_from_linear(color.rgb) : color.rgb, color.a)));
        packed_texels[i * 64 + lane] = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    }
    return root.first_block + block.y * count.x + block.x;
}

[numthreads(8, 8, 1)]
void bc4(uint2 thread : SV_DispatchThreadID) {
    uint block = load_block(thread, false);
    blocks[block] = encode_channel(float4(1, 0, 0, 0));
}

[numthreads(8, 8, 1)]
void bc5(uint2 thread : SV_DispatchThreadID) {
    uint block = load_block(thread, true);
    blocks[2 * block] = encode_channel(float4(1, 0, 0, 0));
    blocks[2 * block + 1] = encode_channel(float4(0, 1, 0, 0));
}

[numthreads(8, 8, 1)]
void bc7(uint2 thread : SV_DispatchThreadID) {
    uint block = load_block(thread, false);
    float error, split_error;
    uint4 bits = encode_mode6(error);
    uint4 split = encode_mode5(split_error);
    if (split_error < error) bits = split;
    blocks[2 * block] = bits.xy;
    blocks[2 * block + 1] = bits.zw;
}
