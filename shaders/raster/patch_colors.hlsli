// What the debug views of tessellation show. The colour is kept where a sample's place in its patch would be.
#ifndef BURNISH_PATCH_COLORS_HLSLI
#define BURNISH_PATCH_COLORS_HLSLI

#define MATERIAL 0
#define PATCHES 0
#include "shading/inspect.hlsli"
#include "core/packing.hlsli"
#include "raster/patch_draws.hlsli"

// From blue at 1 to red at 64. A band along each edge shows that edge's factor.
float3 show_factors(PatchDraw draw, float2 place) {
    float4 to_edges = draw.is_quad ? float4(place.y, 1 - place, place.x) : float4(place.y, 1 - place.x - place.y, place.x, 1);
    float nearest = min(min3(to_edges.xyz), to_edges.w);
    float4 edges = to_edges == nearest ? draw.edges : 0;
    float factor = nearest < 0.1 ? max(max3(edges.xyz), edges.w) : sqrt(draw.inside.x * draw.inside.y);
    return heat(log2(scaled_factors(factor, budget_scale()).x) / 6);
}

// `at` needs the weights and the normal of the tessellated triangle.
uint patch_color(PatchDraw draw, float2 place, TrianglePoint at, float2 pixel) {
    Surface surface = (Surface)0;
    surface.to_eye = -normalize(camera_ray_direction(pixel));
    surface.geometric_normal = dot(at.normal, surface.to_eye) < 0 ? -at.normal : at.normal;

    float3 color = show_wireframe(surface, at);
    if (frame.show == SHOW_FACTORS) color = show_factors(draw, place);
    if (frame.show == SHOW_PATCHES) color = color_of_number(hash(draw.instance) + draw.patch);
    if (frame.show == SHOW_BARYCENTRICS) color = at.weights;
    if (frame.show == SHOW_DENSITY) color = show_density(at);
    return pack_fractions(color);
}

#endif
