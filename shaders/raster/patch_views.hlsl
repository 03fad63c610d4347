// The debug views of the hardware's tessellated triangles. Only a geometry shader sees a whole one, so only these views have one.
//! gs mark_corners
//! ps write_view

#include "patches/patch_stages.hlsli"
#include "raster/patch_colors.hlsli"

struct ViewVaryings {
    float4 position : SV_Position;
    float4 place_and_weights : PLACE;
    nointerpolation uint draw : DRAW;
};

[maxvertexcount(3)]
void mark_corners(triangle PatchVaryings corners[3], inout TriangleStream<ViewVaryings> stream) {
    [unroll] for (uint i = 0; i < 3; i++) {
        ViewVaryings output;
        output.position = corners[i].position;
        output.place_and_weights = float4(corners[i].place, i == 1 ? 1.0 : 0.0, i == 2 ? 1.0 : 0.0);
        output.draw = corners[i].draw;
        stream.Append(output);
    }
}

uint2 write_view(ViewVaryings input) : SV_Target {
    TrianglePoint at = (TrianglePoint)0;
    at.weights = float3(1 - input.place_and_weights.z - input.place_and_weights.w, input.place_and_weights.zw);
    at.weights_dx = ddx_fine(at.weights);
    at.weights_dy = ddy_fine(at.weights);
    float3 position = world_from_depth(input.position.xy, input.position.z);
    at.normal = normalize_or(cross(normalize_or(ddy_fine(position), 0), normalize_or(ddx_fine(position), 0)), 0);
    return uint2(input.draw, patch_color(load_patch_draw(input.draw), input.place_and_weights.xy, at, input.position.xy));
}
