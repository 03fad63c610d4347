// The first vertex of a real-time path. Shading gives that surface its emission and the light of the scene's lights, at
// every sample and without noise, so the path leaves those out.
#ifndef BURNISH_LAUNCHED_VERTEX_HLSLI
#define BURNISH_LAUNCHED_VERTEX_HLSLI

#include "tracing/vertex.hlsli"

bool is_launched(Path path) { return (paths.flags & PATHS_REAL_TIME) && !(path.flags & (DEPTH_BITS | SHADOW_RAY)); }

// The last vertex of a real-time path only shows its emission.
bool is_last(Path path) { return (paths.flags & PATHS_REAL_TIME) && (path.flags & DEPTH_BITS) >= paths.most_depth; }

// Other transparent surfaces show the picture behind them, which has every sample.
bool is_traced_glass(Vertex vertex) { return (paths.flags & PATHS_SOLID_GLASS) && is_solid_glass(vertex.bsdf.material); }

// Before its lobes are chosen.
void close_launched_surface(inout Vertex vertex) {
    vertex.coverage = 1;
    vertex.bsdf.material.flags &= ~MATERIAL_UNLIT;
    if (!is_traced_glass(vertex)) vertex.bsdf.transmitted_albedo = 0;
}

// A cell's light also serves its neighbours, which may have any colour. So a surface is made grey, and a mirror white.
void bleach_launched_surface(inout Vertex vertex) {
    bool glass = is_traced_glass(vertex);
    add_sum(vertex.job.slot, SUM_PICTURE, glass ? PICTURE_GLASS : vertex.mirror ? PICTURE_MIRROR : 0);
    add_sum(vertex.job.slot, SUM_ROUGHNESS, vertex.bsdf.material.roughness);
    vertex.mirror = vertex.mirror && !glass;
    if (vertex.mirror) vertex.path.throughput = rcp(max(total_specular_albedo(vertex.bsdf), 1e-3));
    [branch] if (!glass && !vertex.mirror) {
        vertex.bsdf.diffuse_albedo = max(max3(vertex.bsdf.diffuse_albedo), 0.05);
        vertex.bsdf.back_albedo = max3(vertex.bsdf.back_albedo);
        vertex.odds = lobe_odds(vertex.bsdf, true, false);
        // Russian roulette must not take a dark surface's paths for faint ones.
        vertex.path.throughput = rcp(max(max3(vertex.bsdf.diffuse_albedo + vertex.bsdf.back_albedo + total_specular_albedo(vertex.bsdf)), 0.05));
    }
}

#endif
