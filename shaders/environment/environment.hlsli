// Light from the environment, by the split sum (Karis 2013, "Real Shading in Unreal Engine 4").
// Directions are in world space and of unit length. EnvironmentLight::bindings gives what is declared here.
#ifndef BURNISH_ENVIRONMENT_HLSLI
#define BURNISH_ENVIRONMENT_HLSLI

#include "environment/environment_layout.hlsli"
#include "core/samplers.hlsli"

Texture2D<float3> background_map;  // The sky map, or a softened copy.
Texture2D<float3> sky_map;
Texture2D<float3> mirror_map;  // The sky map, with or without its sun, like the next two.
TextureCubeArray<float3> specular_map;
TextureCube<float3> diffuse_map;
Texture2D<float4> split_sum_table;

#if MANY_VIEWS
#include "core/frame.hlsli"

cbuffer environment { EnvironmentConstants first_environment; };

EnvironmentConstants environment_of_view() {
    EnvironmentConstants own = first_environment;
    own.rotation = frame.env_rotation;
    own.intensity = frame.env_intensity;
    return own;
}
#define environment environment_of_view()
#else
ConstantBuffer<EnvironmentConstants> environment;
#endif

float3 environment_from_world(float3 d) {
    float2 r = environment.rotation;
    return float3(r.x * d.x - r.y * d.z, d.y, r.y * d.x + r.x * d.z);
}

// What the camera sees where it meets no surface: the whole sky, with the blur of Settings::background_blur.
float3 environment_sky(float3 direction) {
    float2 uv = latlong_from_direction(environment_from_world(direction));
    return background_map.SampleLevel(latlong_sampler, uv, 0) * environment.intensity;
}

// Irradiance over pi: the radiance of a white Lambertian surface. This normal may have any length.
float3 environment_diffuse(float3 normal) {
    return diffuse_map.SampleLevel(linear_clamp, environment_from_world(normal), 0) * environment.intensity;
}

float3 specular_level(float3 map_direction, uint level) {
    return specular_map.SampleLevel(linear_clamp, float4(map_direction, level & 1), level >> 1);
}

// A lobe that is sharper than the cube's first level reads its core from the panorama's own mips. GGX's tail grows with
// alpha squared, so a share of the first level in that proportion supplies the tail.
float mirror_mip(float roughness) { return log2(max(2 * square(roughness) * environment.texels_per_radian, 1)); }
float tail_share(float roughness) { return square(square(saturate(roughness / roughness_of_level(0)))); }

// The mean radiance over the GGX lobe about a direction.
float3 environment_specular(float3 direction, float roughness) {
    float3 d = environment_from_world(direction);
    float smoothest = roughness_of_level(0);
    float level = level_of_roughness(clamp(roughness, smoothest, 1));
    uint lower = min(uint(max(level, 0)), SPECULAR_LEVELS - 2);
    float3 radiance = lerp(specular_level(d, lower), specular_level(d, lower + 1), level - float(lower));

    [branch] if (roughness < smoothest) {
        float3 core = mirror_map.SampleLevel(latlong_sampler, latlong_from_direction(d), mirror_mip(roughness));
        radiance = lerp(core, radiance, tail_share(roughness));
    }
    return radiance * environment.intensity;
}

// The sheen lobe is a broad band at any roughness, so one of the widest GGX lobes stands in for it.
float3 environment_sheen(float3 direction, float roughness) {
    float3 d = environment_from_world(direction);
    float3 narrower = specular_level(d, SPECULAR_LEVELS - 3);
    return lerp(narrower, specular_level(d, SPECULAR_LEVELS - 1), roughness) * environment.intensity;
}

// GGX reflects f0 x + f90 y of uniform light, and the sheen lobe z. w is the mean of x + y over all views.
float4 split_sum(float n_dot_v, float roughness) {
    return split_sum_table.SampleLevel(linear_clamp, split_sum_uv(n_dot_v, roughness), 0);
}

#endif
