// Finds a light's shadow maps for a point, and blends them.
#ifndef BURNISH_SHADOWS_HLSLI
#define BURNISH_SHADOWS_HLSLI

#include "lighting/shadow_filter.hlsli"

Buffer<uint> light_maps;
Buffer<float4> shadow_map_rows;

ShadowMap load_shadow_map(uint index) {
    float4 origin = shadow_map_rows[index * 4];
    float4 right = shadow_map_rows[index * 4 + 1];
    float4 forward = shadow_map_rows[index * 4 + 2];
    float4 square_in_atlas = shadow_map_rows[index * 4 + 3];
    ShadowMap map;
    map.origin = origin.xyz;
    map.focal_length = origin.w;
    map.right = right.xyz;
    map.depth_scale = right.w;
    map.forward = forward.xyz;
    map.depth_offset = forward.w;
    map.corner = square_in_atlas.xy;
    map.size = square_in_atlas.z;
    map.source_radius = square_in_atlas.w;
    return map;
}

// The first map, and one past the last. Empty if the light casts no shadow.
uint2 maps_of(uint light) {
    uint word = 0;
    [branch] if (shadows.any_maps) word = light_maps[view_index * shadows.lights + light];
    uint first = word & ((1u << MAP_COUNT_SHIFT) - 1);
    return uint2(first, first + (word >> MAP_COUNT_SHIFT));
}

uint cube_face(float3 direction) {
    float3 size = abs(direction);
    if (size.x >= size.y && size.x >= size.z) return direction.x > 0 ? 0 : 1;
    if (size.y >= size.z) return direction.y > 0 ? 2 : 3;
    return direction.z > 0 ? 4 : 5;
}

// The weight of a map at a point. Toward its border a cascade fades into the next, unless it is the last.
float map_weight(ShadowMap map, float3 position, bool last) {
    float3 p = along_map_axes(map, position - map.origin);
    float width = texel_width(map, p.z) * map.size;
    float to_edge = width > 0 ? 0.5 - max(abs(p.x), abs(p.y)) / width : -1;
    return last ? (to_edge > 0 ? 1.0 : 0.0) : saturate((to_edge - WIDEST_FILTER) * 20);
}

// The share of the light from direction `l` that arrives. Nothing casts a shadow on a point outside all the maps.
float light_visibility(uint2 maps, Receiver receiver, float3 l) {
    if (maps.y - maps.x == CUBE_FACES) maps = maps.x + cube_face(-l) + uint2(0, 1);
    float blocked = 0;
    float undecided = 1;
    [loop] for (uint index = maps.x; index < maps.y && undecided > 0; index++) {
        ShadowMap map = load_shadow_map(index);
        float weight = undecided * map_weight(map, receiver.position, index + 1 == maps.y);
        [branch] if (weight > 0) blocked += weight * filter_shadow(map, receiver);
        undecided -= weight;
    }
    return saturate(1 - blocked);
}

#endif
