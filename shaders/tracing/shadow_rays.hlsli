// Next event estimation: the shadow rays of a vertex, and their way through glass.
#ifndef BURNISH_SHADOW_RAYS_HLSLI
#define BURNISH_SHADOW_RAYS_HLSLI

#if PATCHES
#include "shading/relief_shadow.hlsli"
#endif
#include "tracing/escape.hlsli"
#include "tracing/light_sampling.hlsli"
#include "tracing/vertex.hlsli"

// A shadow ray with less light than this share of white is traced only now and then, and counts for that much.
static const float FAINT_LIGHT = 0.01;

// The BSDF times the cosine, weighed against the path's own chance of going that way.
//
// No path can find a light without an area, so a sharp lobe behind a rough one would show it only as rare sparks.
// Such a lobe is widened, the less the more samples there are (Kaplanyan and Dachsbacher 2013, "Path Space
// Regularization for Holistic and Robust Light Transport").
Radiance weighed_response(Vertex vertex, uint kind, LightSample light) {
    Bsdf bsdf = vertex.bsdf;
    Glass glass = vertex.glass;
    bool clear = glass.alpha < CLEAR_ALPHA;
    float least = kind < KIND_ENVIRONMENT ? 0.6 * vertex.path.blur * pow(1 + paths.sequence_length / 64.0, -0.125) : 0;
    bsdf.alpha = max(bsdf.alpha, square(least));
    bsdf.material.clearcoat_roughness = max(bsdf.material.clearcoat_roughness, least);
    glass.alpha = max(glass.alpha, square(least));

    Radiance result = reflect_only(bsdf, light.direction);
    float weight = power_heuristic(light.density, reflection_density(bsdf, vertex.odds, light.direction));
    result.diffuse *= weight;
    result.specular *= weight;
#if HAS_LAYERS
    // Through clear glass, the shadow rays of the vertex before have found the light already.
    [branch] if (!clear && any(bsdf.transmitted_albedo > 0) && !(kind == KIND_ENVIRONMENT && sees_background(vertex.path.flags | BEHIND_GLASS))) {
        float density = glass_density(glass, light.direction);
        result.diffuse += vertex.bsdf.transmitted_albedo * (density * power_heuristic(light.density, density * vertex.odds.transmitted));
    }
#endif
    return result;
}

// Returns the luminance that lights outside the scene would give if nothing blocked them.
float send_shadow_rays(inout Vertex vertex) {
    Surface surface = vertex.contact.surface;
    Receptor receptor = receptor_of(vertex.bsdf, vertex.odds, surface.position);
    Sky sky = sky_of(vertex.job.place.view);
    bool first = (vertex.path.flags & (UNGUIDED | TRANSMITTED)) != 0;
    float unblocked = 0;
    [loop] for (uint kinds = paths.kinds & (vertex.launched ? ~0u << KIND_ENVIRONMENT : ~0u); kinds != 0;) {
        uint kind = take_lowest_bit(kinds);
        float2 random = next_pair(vertex.sequence);
        float2 spare = next_hashed_pair(vertex.sequence);
        LightSample light = sample_light(kind, receptor, sky, first ? paths.candidates : paths.candidates / 2, random, spare);
        bool from_scene = kind == KIND_EMITTERS && !(light.flags & EMITTER_IS_LIGHT);
        // The ground must know what it has lost, so it does not wait for a path to find a light by chance.
        if (GROUND && kind == KIND_EMITTERS && !from_scene) light.density = UNRIVALLED;
        if (vertex.launched && kind == KIND_EMITTERS && !from_scene) light.illuminance = 0;

        Radiance reflected = weighed_response(vertex, kind, light);
        reflected.diffuse *= light.illuminance;
        reflected.specular *= light.illuminance;
        // A normal map can face a light that is behind the surface.
        float side = dot(light.direction, vertex.bsdf.material.normal);
        Path ray = scattered_from(vertex, light.direction, side < 0, reflected);
        if (side * dot(light.direction, surface.normal) <= 0) ray.throughput = 0;
        // A smooth normal lights a facet that is turned a little away, which hides the facets of a curved surface. One
        // that is turned further is in its own shadow.
        if (kind < KIND_ENVIRONMENT) ray.throughput *= smoothstep(-0.15, -0.05, dot(light.direction, surface.geometric_normal) * sign(side));
#if PATCHES
        [branch] if (any(ray.throughput > 0) && light.distance > 0) ray.throughput *= relief_visibility(surface, light.direction);
#endif
        unblocked += from_scene ? 0 : luminance(ray.throughput);

        ray.flags |= SHADOW_RAY;
        float3 to_light = surface.position - ray.origin + light.direction * light.distance;
        ray.density = light.distance < FAR_AWAY ? max(0.999 * dot(to_light, light.direction) - vertex.contact.margin, 0) : FAR_AWAY;
        if (light.distance < FAR_AWAY && light.distance > 0 && all(ray.direction == light.direction)) {
            ray.direction = normalize_or(to_light, ray.direction);
        }
        float survival = vertex.white > 0 && !GROUND ? min(max3(ray.throughput) / (FAINT_LIGHT * vertex.white), 1) : 1;
        ray.throughput /= max(survival, 1e-30);
        [branch] if (any(ray.throughput > 0) && frac(spare.y * 251) < survival) leave_waiting(vertex, kind, ray);
    }
    return unblocked;
}

// Glass tints a shadow ray and does not bend it. That is right for a thin wall and for a pane. Light that any other
// shape bends is left to paths, which make its caustics, unless it has no area and they cannot find it.
void pass_shadow_ray(inout Vertex vertex, Arrival arrival) {
    Path ray = vertex.path;
    float3 passed = vertex.glass.alpha < CLEAR_ALPHA ? vertex.bsdf.transmitted_albedo : 0;
    float3 normal = vertex.contact.surface.normal;
    if (vertex.glass.volume && vertex.contact.from_front) ray.flags = with_entry(ray.flags, normal);
    if (vertex.glass.volume && !vertex.contact.from_front) {
        passed *= exp(-vertex.bsdf.material.absorption * arrival.hit.distance);
        if (arrival.waiting >= KIND_ENVIRONMENT && !leaves_pane(ray, normal, arrival.hit.distance)) passed = 0;
    }
    ray.throughput *= lerp(1, passed, vertex.bsdf.material.alpha);
    ray.origin = origin_beside(vertex.contact, ray.direction);
    ray.density = max(ray.density - arrival.hit.distance, 0);
    ray.travelled += arrival.hit.distance;
    // In real time the depth of a ray is that of its bounce, and the frame's steps end it.
    ray.flags = (ray.flags | BEHIND_GLASS) + ((paths.flags & PATHS_REAL_TIME) ? 0 : 1);
    [branch] if (any(ray.throughput > 0) && (ray.flags & DEPTH_BITS) < DEPTH_BITS) leave_waiting(vertex, arrival.waiting, ray);
}

#endif
