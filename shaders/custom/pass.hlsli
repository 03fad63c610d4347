// Runs a program's own post pass, before the tone map or AFTER it. See interface.hlsli, and docs/shaders.md.
#include "custom/noise.hlsli"
#include "shared/material_types.h"
#include "shared/post_types.h"

ConstantBuffer<PassConstants> root;
cbuffer pass_parameters { uint4 parameter_rows[PARAMETER_ROWS]; };
Texture2D<float4> source;
Texture2D<float4> depths;
Texture2D<float4> normals;
Texture2D<float4> ids;
Texture2D<float2> motions;
RWTexture2D<float4> target;

struct UserPixel {
    int2 position;
    int2 size;
    float2 uv;
    float4 color;
    float time;
};

uint2 nearest_pixel(int2 position) { return asuint(clamp(position, 0, asint(root.size) - 1)); }

// A finished picture is not premultiplied, and a pass always sees one that is.
float4 read_color(int2 position) {
    float4 color = source[nearest_pixel(position)];
    return AFTER ? float4(color.rgb * color.a, color.a) : color;
}

float read_depth(int2 position) { return depths[nearest_pixel(position)].r; }
float3 read_normal(int2 position) { return normals[nearest_pixel(position)].rgb; }
uint read_id(int2 position) { return uint(ids[nearest_pixel(position)].r); }
float2 read_motion(int2 position) { return motions[nearest_pixel(position)]; }

uint4 parameter_row(uint owner, uint row) { return parameter_rows[row]; }

USER_CODE

[numthreads(16, 16, 1)]
void run(uint2 thread : SV_DispatchThreadID) {
    if (any(thread >= root.size)) return;
    UserPixel pixel = {asint(thread), asint(root.size), (thread + 0.5) / root.size, read_color(asint(thread)), root.time};
    load_parameters(0);
#if AFTER
    float4 color = your_after_tone_map(pixel);
    color.rgb /= color.a > 0 ? min(color.a, 1) : 1;
#else
    float4 color = your_before_tone_map(pixel);
#endif
    target[thread] = all_finite(color) ? float4(max(color.rgb, 0), saturate(color.a)) : 0;
}
