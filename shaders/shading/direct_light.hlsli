// What a surface reflects of the punctual lights, and of the environment's sun when that is one of them.
#ifndef BURNISH_DIRECT_LIGHT_HLSLI
#define BURNISH_DIRECT_LIGHT_HLSLI

#include "shading/ambient.hlsli"
#include "lighting/lights.hlsli"
#include "lighting/shadows.hlsli"
#if PATCHES
#include "shading/relief_shadow.hlsli"
#endif

// A flat triangle turns from the light before its smooth normals do, which would make the shadow's edge follow the
// mesh. There the point is lifted onto the curved surface that the normals describe.
Receiver shadow_receiver(Surface surface, float3 l) {
    float3 normal = dot(surface.normal, l) < 0 ? -surface.normal : surface.normal;
    float3 flat = dot(surface.shadow_normal, normal) < 0 ? -surface.shadow_normal : surface.shadow_normal;
    float grazing = saturate(1 - 5 * dot(flat, l));

    Receiver receiver;
    receiver.position = surface.position + surface.shadow_offset + normal * (grazing * max(dot(surface.bulge, normal), 0));
    receiver.normal = normalize_or(lerp(flat, normal, grazing), normal);
    receiver.pixel = surface.pixel;
    return receiver;
}

// An opaque surface that faces away from a light is in its own shadow, whatever its normal map says.
bool hides_itself(Bsdf bsdf, Surface surface, float3 l) {
    return dot(surface.normal, l) <= 0 && !any(bsdf.back_color + bsdf.transmitted_color > 0);
}

// A lobe of the sun's light follows environment_specular: when it is very smooth, its core is the sun's own picture,
// and only its tail is GGX. A disc widens that as an alpha of half its radius would, which has the same peak.
float sun_roughness(float roughness) {
    return sqrt(length(float2(square(max(roughness, roughness_of_level(0))), lights.sun_radius / 2)));
}

float3 sun_core(float3 direction, float roughness) {
    float2 uv = latlong_from_direction(environment_from_world(direction));
    float mip = mirror_mip(roughness);
    float3 sun = sky_map.SampleLevel(latlong_sampler, uv, mip) - mirror_map.SampleLevel(latlong_sampler, uv, mip);
    return max(sun, 0) * (environment.intensity * (1 - tail_share(roughness)));
}

float3 mirrored_sun(Bsdf bsdf) {
    Material material = bsdf.material;
    float3 radiance = 0;
    [branch] if (tail_share(material.roughness) < 1) {
        radiance = bsdf.specular_albedo * sun_core(specular_direction(bsdf), material.roughness);
    }
#if HAS_LAYERS
    [branch] if (material.clearcoat > 0 && tail_share(material.clearcoat_roughness) < 1) {
        radiance += bsdf.coat_albedo * sun_core(reflect(-bsdf.to_eye, bsdf.coat_normal), material.clearcoat_roughness);
    }
#endif
    return radiance;
}

void keep_sun_tails(inout Bsdf bsdf) {
    bsdf.alpha = square(sun_roughness(bsdf.material.roughness));
    bsdf.dielectric_gain *= tail_share(bsdf.material.roughness);
    bsdf.metal_gain *= tail_share(bsdf.material.roughness);
    bsdf.coat_gain *= tail_share(bsdf.material.clearcoat_roughness);
    bsdf.material.clearcoat_roughness = sun_roughness(bsdf.material.clearcoat_roughness);
    bsdf.transmitted_color = 0;  // Glass shows the sun as part of the sky behind it.
}

// Of the lights in a range of groups. If it `meters`, adds their illuminance over pi to `incident`.
Radiance direct_light(Bsdf bsdf, Surface surface, uint2 groups, bool meters, inout float incident) {
    Radiance sum = (Radiance)0;
    Bsdf lobes = bsdf;
    float sun_visibility = 0;
    LightWalk walk = walk_lights(surface.pixel, surface.view_distance);
    walk.next_group = groups.x;
    walk.end_group = min(walk.end_group, groups.y);
    [loop] while (true) {
        uint index = next_light(walk, surface.position);
        if (index == NO_LIGHT) break;
        float3 l;
        float3 illuminance = illuminance_at(load_light(index), surface.position, l);

        // Only layers take light from behind. Passing such lights over in the walk would put a wave out of step.
        float visibility = HAS_LAYERS || dot(bsdf.material.normal, l) > 0 ? 1 : 0;
        uint2 maps = maps_of(index);
        [branch] if (visibility > 0 && maps.x != maps.y) {
            visibility = 0;
            [branch] if (any(illuminance != 0) && !hides_itself(bsdf, surface, l)) {
                visibility = light_visibility(maps, shadow_receiver(surface, l), l);
#if PATCHES
                [branch] if (visibility > 0) visibility *= relief_visibility(surface, l);
#endif
            }
        }
        // The sun comes last, so no other light meets the lobes that it changes.
        [branch] if (index == lights.sun) {
            keep_sun_tails(lobes);
            sun_visibility = visibility;
        }
        [branch] if (visibility > 0) {
            Radiance reflected = scatter(lobes, l);
            sum.diffuse += reflected.diffuse * illuminance * visibility;
            sum.specular += reflected.specular * illuminance * visibility;
            // Without this branch, NVIDIA's driver makes a loop that is a fifth slower.
            [branch] if (meters) incident += luminance(illuminance) * saturate(dot(bsdf.material.normal, l)) * (visibility / PI);
        }
    }
    [branch] if (sun_visibility > 0) sum.specular += mirrored_sun(bsdf) * sun_visibility;
    return sum;
}

#endif
