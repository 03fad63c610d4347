// Marks the listed patches that the depth pyramid does not hide. Their factors were chosen before, and the budget
// counts hidden patches too, so the picture does not depend on what was visible in the last frame.
//! cs test SHAPE=0,1,2

#include "patches/relief_map.hlsli"
#include "raster/occlusion.hlsli"
#include "raster/patch_draws.hlsli"

RWBuffer<uint> visible_patch_output;

// The least and the greatest displacement of any vertex of the patch.
float2 heights_of(ControlPoint controls[CORNERS]) {
    float2 low = 3e38;
    float2 high = -3e38;
    float mip = 0;
    bool pinned = false;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        float4 least = min(controls[i].uvs, controls[i].edge_uvs);
        float4 most = max(controls[i].uvs, controls[i].edge_uvs);
        low = min(low, min(least.xy, least.zw));
        high = max(high, max(most.xy, most.zw));
        mip = max(mip, controls[i].position.w);
        pinned = pinned || controls[i].direction.w == 0;
    }
    float2 range = mesh.height_range;
    [branch] if (mesh.texels_per_uv > 0 && !mesh.by_shader) {
        // A filtered reading reaches a texel and a half of its mip, and the mips of an odd size drift.
        float2 reach = 2 * exp2(ceil(mip)) / mesh.map_size;
        float2 ends = survey_within(low - reach, high + reach).xy * float2(-1, 1) * mesh.height_factor + mesh.height_offset;
        range = float2(min(ends.x, ends.y), max(ends.x, ends.y));
    }
    return pinned ? float2(min(range.x, 0), max(range.y, 0)) : range;
}

Cluster bounds_of(ControlPoint controls[CORNERS]) {
    float2 heights = heights_of(controls);
    float3 low = 3e38;
    float3 high = -3e38;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        float3 lowest = controls[i].position.xyz + controls[i].direction.xyz * heights.x;
        float3 highest = controls[i].position.xyz + controls[i].direction.xyz * heights.y;
        low = min(low, min(lowest, highest));
        high = max(high, max(lowest, highest));
    }
    Cluster bounds = (Cluster)0;
    bounds.center = (low + high) / 2;
    bounds.extent = (high - low) / 2 + patch_stray(controls) + 1e-3 * (heights.y - heights.x);
    return bounds;
}

#define DRAWN_CONTROL_POINT(patch, rank) drawn_control_point(patch, rank, instance, budget_scale())

[numthreads(PATCH_GROUP, 1, 1)]
void test(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint slot = flat_group(group) * PATCH_GROUP + lane;
    PatchDraw draw = load_patch_draw(batch.first_draw + min(slot, batch.slots - 1));
    if (slot >= batch.slots || draw.divisions == 0 || draw.hidden) return;
    enter_mesh(draw.mesh);
    Instance instance = load_instance(draw.instance);
    ControlPoint controls[CORNERS] = EACH_CORNER(DRAWN_CONTROL_POINT, draw.patch);

    RasterView view = load_view(0);
    Projection box = project_box(clip_from_instance(view, instance), bounds_of(controls), view, box_margin(instance));
    if (covers_nothing(box) || is_occluded(box, view, patch_phase.pyramid_mips)) return;
    uint2 place = place_in_history(draw);
    InterlockedOr(visible_patch_output[place.x], place.y);
}
