// The environment as paths see it: turned and scaled for their view, and as cells that can be sampled.
#ifndef BURNISH_PATH_ENVIRONMENT_HLSLI
#define BURNISH_PATH_ENVIRONMENT_HLSLI

#include "environment/environment.hlsli"

Texture2D<float4> environment_cells;  // Radiance, and how often the list names the cell.
Buffer<uint> environment_picks;

struct Sky {
    float2 rotation;  // Cosine and sine.
    float intensity;
};

float3 turned(float3 d, float2 rotation) { return float3(rotation.x * d.x + rotation.y * d.z, d.y, rotation.x * d.z - rotation.y * d.x); }
float3 world_from_sky(Sky sky, float3 d) { return turned(d, sky.rotation); }
float3 sky_from_world(Sky sky, float3 d) { return turned(d, sky.rotation * float2(1, -1)); }

struct SkyCell {
    float3 direction;
    float3 radiance;
    float density;  // With which sample_sky gives that direction. It is 0 in an even environment.
};

// A cell's samples are even in longitude and latitude, so they crowd toward the poles.
SkyCell sky_cell(Sky sky, float2 uv, float3 direction) {
    float2 size;
    environment_cells.GetDimensions(size.x, size.y);
    float4 texel = environment_cells[uint2(min(uv * size, size - 1))];
    float solid_angle = 2 * PI * PI * max(length(direction.xz), 1e-4) / (ENVIRONMENT_COLUMNS * ENVIRONMENT_ROWS);
    SkyCell cell = {direction, texel.rgb * sky.intensity, texel.a / (solid_angle * ENVIRONMENT_PICKS)};
    return cell;
}

SkyCell sample_sky(Sky sky, float pick, float2 within) {
    uint cell = environment_picks[uint(pick * ENVIRONMENT_PICKS)];
    float2 uv = (float2(cell % ENVIRONMENT_COLUMNS, cell / ENVIRONMENT_COLUMNS) + within) / float2(ENVIRONMENT_COLUMNS, ENVIRONMENT_ROWS);
    return sky_cell(sky, uv, world_from_sky(sky, direction_from_latlong(uv)));
}

#endif
