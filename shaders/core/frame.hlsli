// The camera: rays, depths and sample positions.
//
// With MANY_VIEWS, each thread first enters one of the frame's views, and from then on `frame` is that view's. Without
// it the same code reads the only view straight from the constant buffer.
#ifndef BURNISH_FRAME_HLSLI
#define BURNISH_FRAME_HLSLI

#include "core/common.hlsli"
#include "shared/frame_types.h"

#ifndef MANY_VIEWS
#define MANY_VIEWS 0
#endif

#if MANY_VIEWS
// Unlike a ConstantBuffer, this is one that glslang can copy.
cbuffer frame { FrameConstants first_frame; };
#else
ConstantBuffer<FrameConstants> frame;
#define first_frame frame
#endif

// These read only what all views share, so they may be called before a view is entered.
uint texels_across_pixel() { return first_frame.samples == 1 ? 1 : 2; }
uint2 atlas_texels() { return first_frame.atlas_size * texels_across_pixel(); }

#if MANY_VIEWS
Buffer<uint4> view_rows;  // FrameConstants.
static FrameConstants own_frame;
static uint view_index;
static uint2 view_corner;  // In the atlas, in pixels.

float4 view_row(uint row) { return asfloat(view_rows[view_index * FRAME_ROWS + row]); }

float4x4 view_matrix(uint row) {
    return transpose(float4x4(view_row(row), view_row(row + 1), view_row(row + 2), view_row(row + 3)));
}

// The rows that a shader does not use are never fetched.
void enter_view(uint index) {
    view_index = index;
    view_corner = tile_of_view(index, first_frame.column_shift) * first_frame.size;
    own_frame = first_frame;
    own_frame.clip_from_world = view_matrix(0);
    own_frame.view_from_world = view_matrix(4);
    own_frame.steady_clip_from_world = view_matrix(8);
    own_frame.previous_clip_from_world = view_matrix(12);
    own_frame.ray_origin = view_row(16).xyz;
    own_frame.origin_dx = view_row(17).xyz;
    uint4 origin_dy = view_rows[index * FRAME_ROWS + 18];
    own_frame.origin_dy = asfloat(origin_dy.xyz);
    own_frame.orthographic = origin_dy.w;
    own_frame.ray_direction = view_row(19).xyz;
    own_frame.scene_radius = view_row(19).w;
    own_frame.direction_dx = view_row(20).xyz;
    own_frame.direction_dy = view_row(21).xyz;
    own_frame.pixel_angle = view_row(21).w;
    own_frame.distance_from_depth = view_row(22);
    own_frame.env_intensity = view_row(24).w;
    own_frame.env_rotation = view_row(25).xy;
}

void enter_view_at(uint2 texel) {
    uint2 tile = texel / (first_frame.size * texels_across_pixel());
    enter_view(tile.y << first_frame.column_shift | tile.x);
}

#define frame own_frame
#else
static const uint view_index = 0;
static const uint2 view_corner = uint2(0, 0);
void enter_view(uint index) {}
void enter_view_at(uint2 texel) {}
#endif

// These are for a dispatch whose z is the view, and whose x and y count its pixels or its texels. They return false
// for a thread outside it.
bool enter_pixel(uint3 thread) {
    enter_view(thread.z);
    return all(thread.xy < frame.size);
}

bool enter_texel(uint3 thread, out uint2 texel) {
    enter_view(thread.z);
    texel = view_corner * texels_across_pixel() + thread.xy;
    return all(thread.xy < frame.size * texels_across_pixel());
}

// Positions are in pixels from the view's top left corner: the first pixel's centre is (0.5, 0.5).
float3 camera_ray_origin(float2 position) {
    return frame.ray_origin + position.x * frame.origin_dx + position.y * frame.origin_dy;
}

float3 camera_ray_direction(float2 position) {
    return frame.ray_direction + position.x * frame.direction_dx + position.y * frame.direction_dy;
}

// Along the view axis, in scene units.
float distance_from_depth(float depth) {
    float4 k = frame.distance_from_depth;
    return (k.x * depth + k.y) / (k.z * depth + k.w);
}

float3 world_from_depth(float2 position, float depth) {
    return camera_ray_origin(position) + camera_ray_direction(position) * distance_from_depth(depth);
}

// In scene units, at a distance along the view axis.
float pixel_width(float distance) { return frame.pixel_angle * (frame.orthographic ? 1 : distance); }

// Where a pixel's sample is kept in the frame's depth, identity and colour textures.
uint2 sample_texel(uint2 pixel, uint index) {
    pixel += view_corner;
    return frame.samples == 1 ? pixel : pixel * 2 + uint2(index & 1, index >> 1);
}

#endif
