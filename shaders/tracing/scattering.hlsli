// How a path goes on from a vertex.
#ifndef BURNISH_SCATTERING_HLSLI
#define BURNISH_SCATTERING_HLSLI

#include "tracing/vertex.hlsli"

// A wide lobe needs no fine texels, and a curved mirror widens a cone by twice the turn of its normal. The blur of the
// first fades as samples grow.
float widened_spread(Vertex vertex, float roughness) {
    float turn = 2 * sqrt(vertex.contact.surface.normal_variance / 2);
    return min(vertex.path.cone_spread + turn + 0.25 * square(roughness) * rsqrt(paths.blur_samples), 1);
}

// Returns a path without throughput if there is none.
Path reflected_path(Vertex vertex, float2 random) {
    Choice choice = choose_reflection(vertex.bsdf, vertex.odds, random);
    float density = max(reflection_density(vertex.bsdf, vertex.odds, choice.direction), 1e-20);
    Radiance weight = reflect_only(vertex.bsdf, choice.direction);
    // Weights that vary multiply into noise wherever light bounces often. So past the guide vertex they lean toward the
    // albedo, the less the more samples there are. That keeps a lobe's energy, and changes its shape a little.
    bool first = (vertex.path.flags & (UNGUIDED | TRANSMITTED)) != 0;
    float even = vertex.odds.total / max(max3(weight.diffuse + weight.specular), 1e-20);
    float scale = lerp(choice.folded ? 0 : 1 / density, even, first ? 0 : rcp(1 + paths.sequence_length / 1024.0));
    // A smooth sheen is a spike that no sampler here follows.
    scale = min(scale, 1.5 * pow(paths.sequence_length, 0.25) * even / vertex.odds.total);
    weight.diffuse *= scale;
    weight.specular *= scale;

    // A wide lobe about a mapped normal can send a ray into the surface. There it stands for a bump that the ray meets
    // and bounces off.
    Surface surface = vertex.contact.surface;
    bool bumps = !choice.crosses && dot(choice.sharp_direction, surface.normal) < 0;
    Path path = scattered_from(vertex, bumps ? reflect(choice.sharp_direction, surface.normal) : choice.sharp_direction, choice.crosses, weight);
    Bsdf bsdf = vertex.bsdf;
    if (bumps) path.throughput *= bsdf.diffuse_albedo + bsdf.back_albedo + bsdf.transmitted_albedo + total_specular_albedo(bsdf);
    path.density = bumps ? UNRIVALLED : density;
    path.cone_spread = widened_spread(vertex, choice.roughness);
    path.blur = max(path.blur, bumps ? max(choice.roughness, 0.5) : choice.roughness);
    return path;
}

// Past a blended surface, as if it were not there.
Path unhindered_path(Vertex vertex, float distance) {
    Path path = vertex.path;
    path.flags &= ~(DEPTH_BITS | FIRST_LEG) | 7;  // There may be any number of layers.
    path.origin = origin_beside(vertex.contact, path.direction);
    path.throughput *= 1 - vertex.coverage;
    path.cone_width = vertex.contact.cone_width;
    path.travelled += distance;
    return path;
}

// Through clear glass it stays the ray that it was, and still competes with the shadow rays of the vertex before.
Path transmitted_path(Vertex vertex, float distance, float2 random, float spare) {
    Glass glass = vertex.glass;
    Refraction refraction = sample_glass(glass, random, spare);
    Path path = vertex.path;
    bool first = (path.flags & (UNGUIDED | TRANSMITTED)) != 0;
    path.direction = on_its_side(vertex.contact, normalize(refraction.direction), refraction.crosses);
    path.origin = origin_beside(vertex.contact, path.direction);
    path.throughput *= vertex.bsdf.transmitted_albedo * vertex.coverage;
    path.cone_width = vertex.contact.cone_width;
    path.cone_spread += 0.25 * glass.alpha * rsqrt(paths.blur_samples);
    path.travelled += distance;
    path.flags |= BEHIND_GLASS | (first ? DIRECT : 0) | (vertex.launched ? FIRST_LEG : 0);
    if (glass.volume || glass.alpha > 1e-5) path.flags &= ~STRAIGHT;
    if (glass.alpha >= SHARP_ALPHA || (paths.flags & PATHS_LOBES_APART)) path.flags &= ~UNGUIDED;

    float3 normal = vertex.contact.surface.normal;
    bool entering = vertex.contact.from_front;
    if (glass.volume && refraction.crosses) path.medium = entering ? vertex.contact.surface.material : 0;
    if (glass.alpha >= CLEAR_ALPHA) {
        path.density = glass_density(glass, refraction.direction) * vertex.odds.transmitted;
        path.travelled = 0;
        path.blur = max(path.blur, sqrt(glass.alpha));
        if (!first) path.flags &= ~DIRECT;
    }
    if (!refraction.crosses || refraction.folded || (glass.volume && glass.alpha < CLEAR_ALPHA && !entering && !leaves_pane(vertex.path, normal, distance))) {
        path.density = UNRIVALLED;
        if (!first) path.flags &= ~DIRECT;
    }
    if (glass.volume && entering) path.flags = with_entry(path.flags, normal);
    return path;
}

// Russian roulette: a faint path goes on seldom, and then counts for more. What the camera sees through a surface is
// left to chance only when it is too faint for the noise to show.
void continue_path(inout Vertex vertex, uint waiting, Path path, float random) {
    uint depth = (path.flags & DEPTH_BITS) + 1;
    float boost = (path.flags & (UNGUIDED | TRANSMITTED)) ? 256 : (path.flags & DIRECT) ? 32 : 2;
    // What is left of an endless path between white walls or inside glass.
    float survival = min(boost * max3(path.throughput), depth > 16 && waiting == WAITING_PATH ? 0.9 : 1);
    path.throughput /= max(survival, 1e-20);
    path.flags++;
    [branch] if (random < survival && depth <= paths.most_depth && all_finite(float4(path.throughput + path.direction, 0))) {
        leave_waiting(vertex, waiting, path);
    }
}

#endif
