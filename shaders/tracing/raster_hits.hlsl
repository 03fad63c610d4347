// Rays see only a coarse copy of a tessellated surface, and no lines or points. So where a scene has any, each layer
// of jobs takes its camera rays from a rasterised frame, together with those surfaces as that frame shows them.
//! cs take

#include "tracing/rasterised_hit.hlsli"

ConstantBuffer<RasterHitConstants> root;
Texture2D<uint> identities;
RWBuffer<uint4> hit_output;

[numthreads(TILE_GROUP, 1, 1)]
void take(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    if (flat_group(group) >= paths.band_tiles) return;
    uint slot = (root.layer * paths.band_tiles + flat_group(group)) * TILE_PIXELS + lane;
    uint2 pixel = min(job_of(slot).place.pixel, frame.size - 1);
    float3 origin = camera_ray_origin(pixel + 0.5);
    float3 direction = camera_ray_direction(pixel + 0.5);

    uint identity = identities[pixel];
    Arrival arrival = (Arrival)0;
    bool shows_line = false;
    [branch] if (identity != 0) {
        VisibleCluster visible = load_visible(visible_of(identity));
        arrival = rasterised_hit(visible, locate(visible, triangle_of(identity), pixel + 0.5), pixel, pixel + 0.5);
        shows_line = draws_lines(visible.instance);
    }
    if (root.only_lines && !shows_line) return;
    hit_output[slot * RASTER_HIT_ROWS] = uint4(arrival.hit.instance, arrival.hit.first_vertex, arrival.hit.corners, asuint(arrival.hit.distance));
    hit_output[slot * RASTER_HIT_ROWS + 1] = uint4(asuint(arrival.hit.weights), arrival.source, 0);
    hit_output[slot * RASTER_HIT_ROWS + 2] = uint4(asuint(origin), 0);
    hit_output[slot * RASTER_HIT_ROWS + 3] = uint4(asuint(direction), 0);
}
