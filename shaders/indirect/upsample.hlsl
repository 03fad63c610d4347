// Gives each sample the light of the nearby cells in whose planes it lies (Kopf et al. 2007, "Joint Bilateral
// Upsampling").
//! cs upsample MANY_VIEWS=0,1

#include "indirect/cells.hlsli"
#include "raster/fragment.hlsli"
#include "shading/traced_light.hlsli"

Texture2D<float> depth;
Texture2D<uint4> cell_surfaces;
Texture2D<uint4> cell_lights;
RWTexture2D<uint4> light_output;

struct Sums {
    TracedLight light;
    float3 clear;
    float3 picture;
    float3 weights;  // Of the diffuse light, the specular light and glass.
};

void add_cell(inout Sums sums, uint2 cell, float weight, float3 position, float width) {
    uint2 texel = place_in_view(view_index, min(cell, paths.size - 1)).texel;
    CellSurface surface = unpack_cell_surface(cell_surfaces[texel]);
    TracedLight light = unpack_traced_light(cell_lights[texel], 1);
    weight = surface.found && all(cell < paths.size) ? weight / square(1 + min(square(6 * off_plane(surface, position, width)), 1e8)) : 0;
    bool glass = is_traced_glass(light);
    float3 weights = weight * float3(light.diffuse.a >= 0, light.specular.a >= 0 && !glass, glass);
    sums.light.diffuse += light.diffuse * weights.x;
    sums.light.specular += light.specular * weights.y;
    sums.clear += light.diffuse.rgb * weights.z;
    sums.picture += light.specular.rgb * weights.z;
    sums.weights += weights;
}

[numthreads(16, 16, 1)]
void upsample(uint3 thread : SV_DispatchThreadID) {
    uint2 texel;
    if (!enter_texel(thread, texel) || depth[texel] == 0) return;
    float2 pixel = fragment_position(single_texel(texel));
    float3 position = world_from_depth(pixel, depth[texel]);
    float width = cell_width(position);
    float2 among_cells = (pixel - 0.5 - float(indirect.stride / 2)) / indirect.stride;
    uint2 corner = asuint(int2(floor(among_cells)));
    float2 f = frac(among_cells);

    Sums sums = (Sums)0;
    [unroll] for (uint i = 0; i < 4; i++) {
        uint2 step = uint2(i & 1, i >> 1);
        float2 shares = abs(1 - float2(step) - f) + 0.01;
        add_cell(sums, corner + step, shares.x * shares.y, position, width);
    }
    // Beside an edge, and on what is thinner than a cell.
    bool searches = max3(sums.weights) < 0.1;
    [loop] for (uint tap = 0; tap < 16 && searches; tap++) add_cell(sums, corner + uint2(tap % 4, tap / 4) - 1, 0.05, position, width);

    // A lobe that no cell has goes by the other, and what no cell has seen at all is taken to be in the open.
    float4 diffuse = sums.light.diffuse / max(sums.weights.x, 1e-30);
    float4 specular = sums.light.specular / max(sums.weights.y, 1e-30);
    if (all(sums.weights.xy == 0)) diffuse = specular = float4(0, 0, 0, 1);
    TracedLight light = {sums.weights.x > 0 ? diffuse : specular, sums.weights.y > 0 ? specular : diffuse};
    if (sums.weights.z > max(sums.weights.x, sums.weights.y)) {
        light.diffuse = float4(sums.clear / sums.weights.z, GLASS_SHARE);
        light.specular = float4(sums.picture / sums.weights.z, 0);
    }
    light_output[texel] = pack_traced_light(light);
}
