// What `shade` and `displace` both know of a point, and the call of `displace`.
#ifndef BURNISH_USER_SURFACE_HLSLI
#define BURNISH_USER_SURFACE_HLSLI

#include "custom/interface.hlsli"
#include "geometry/geometry.hlsli"

Buffer<uint> instance_ids;

UserSurface begin_user_surface(uint instance_index, float3 position) {
    float4 clock = material_row(0, ROW_CLOCK);
    UserSurface surface = (UserSurface)0;
    surface.position = position + clock.xyz;
    surface.time = clock.w;
    surface.instance = instance_ids[instance_index];
    surface.color = 1;
    return surface;
}

float displacement_bound(uint material) { return material_row(material, ROW_DISPLACEMENT).y; }

// The displacement of a point, which is given undisplaced and in its mesh's space. `spacing` is the distance to the
// next point, in that space and in UVs.
float user_height(uint instance_index, float3 position, float3 normal, float2 uv, float2 spacing) {
    Instance instance = load_instance(instance_index);
    UserSurface surface = begin_user_surface(instance_index, world_point(instance, position));
    surface.local_position = position;
    surface.local_normal = normal;
    basis_around(normal, surface.local_position_dx, surface.local_position_dy);
    surface.local_position_dx *= spacing.x;
    surface.local_position_dy *= spacing.x;
    surface.position_dx = mul(linear_part(instance), surface.local_position_dx);
    surface.position_dy = mul(linear_part(instance), surface.local_position_dy);
    surface.normal = surface.geometric_normal = surface.view = normalize_or(mul(normal_matrix(instance), normal), normal);
    basis_around(surface.normal, surface.tangent, surface.bitangent);
    surface.uv = uv;
    surface.uv_dx = float2(spacing.y, 0);
    surface.uv_dy = float2(0, spacing.y);
    load_parameters(instance.material);
    float height = your_displace(surface);
    float bound = displacement_bound(instance.material);
    return all_finite(height.xxxx) ? clamp(height, -bound, bound) : 0;
}

// A displaced copy stores each vertex's height in the magnitude of its bitangent sign, which is otherwise unused.
float with_height(float sign, float height, float bound) { return sign * (2 + height / bound); }
float height_in(float sign, float bound) { return (abs(sign) - 2) * bound; }

#endif
