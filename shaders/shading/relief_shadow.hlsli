// The shadows of relief that is too fine for the displaced copy, by a short march through the height map (Tatarchuk
// 2006, "Dynamic Parallax Occlusion Mapping with Approximate Soft Shadows"). The copy casts all the longer ones.
#ifndef BURNISH_RELIEF_SHADOW_HLSLI
#define BURNISH_RELIEF_SHADOW_HLSLI

#include "patches/height_map.hlsli"
#include "shading/surface.hlsli"

#define RELIEF_STEPS 12u

// The share of the light from a direction that passes the relief beside a point.
float relief_visibility(Surface surface, float3 to_light) {
    float visibility = 1;
    FineRelief relief = surface.relief;
    [branch] if (relief.reach > 0 && dot(surface.normal, to_light) > 0) {
        float3 ray = mul(relief.map_from_world, to_light);
        float side = dot(surface.normal, relief.map_from_world[2]) < 0 ? -1 : 1;  // From behind, hollows stand out.
        float start = read_height(relief.uv, relief.mip);
        // No step is spent where the ray is above all that a map from 0 to 1 can reach.
        float reach = min(relief.reach, abs(relief.height) * max(abs(start), 1) / max(side * ray.z, 1e-6));
        ray *= reach;
        [loop] for (uint i = 1; i <= RELIEF_STEPS; i++) {
            float along = float(i * (i + 1)) / (RELIEF_STEPS * (RELIEF_STEPS + 1));
            float above = side * ((read_height(relief.uv + ray.xy * along, relief.mip) - start) * relief.height - ray.z * along);
            // The edge is a few degrees wide, which hides the steps.
            visibility = min(visibility, saturate(1 - 12 * above / max(along * reach, 1e-30)));
        }
    }
    return visibility;
}

#endif
