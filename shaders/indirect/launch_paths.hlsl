// Starts each cell's path on the surface that the rasteriser has found, in place of tracing a camera's ray.
//! cs launch MANY_VIEWS=0,1

#include "indirect/cells.hlsli"
#include "post/movement.hlsli"
#include "tracing/arrival.hlsli"
#include "tracing/rasterised_hit.hlsli"
#include "tracing/sort_key.hlsli"

Texture2D<uint> identities;
RWBuffer<uint> key_output;
RWTexture2D<uint4> surface_output;
RWTexture2D<float4> movement_output;  // From where the surface is to where it was.

[numthreads(SHADE_GROUP, 1, 1)]
void launch(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint slot;
    if (!find_live_slot(paths.band_layers * paths.band_tiles * TILE_PIXELS, group, lane, slot)) return;
    Job job = job_of(slot);
    enter_view(job.place.view);
    uint2 texel = sample_texel(pixel_of_cell(job.place.pixel), 0);
    uint identity = job.samples > 0 && !is_settled(job.place.view, job.first_sample - paths.first_sample) ? identities[texel] : 0;
    uint key = NO_KEY;
    CellSurface surface = (CellSurface)0;
    float3 movement = 0;

    [branch] if (identity != 0) {
        VisibleCluster visible = load_visible(visible_of(identity));
        float2 position = fragment_position(single_texel(texel));
        // A picture that settles has no jitter of its own to smooth the edges in its mirrors.
        Sequence sequence = start_sequence(job.place.pixel, job.first_sample, paths.sequence_length, 0);
        bool jitters = indirect.settling && !(visible.instance.flags & (INSTANCE_PATCHED | INSTANCE_LINES | INSTANCE_POINTS));
        jitters = jitters && material_row(visible.instance.material, ROW_SURFACE).y < 0.2;
        position += jitters ? next_pair(sequence) - 0.5 : 0;
        TrianglePoint at = locate(visible, triangle_of(identity), position);
        Arrival arrival = rasterised_hit(visible, at, texel, position);

        Path path = camera_path(job.place.view, camera_ray_origin(position), normalize(camera_ray_direction(position)), 0);
        path.flags &= ~STRAIGHT;
        leave_arrival(slot, path, arrival);
        key = visible.instance.bin;

        surface.found = true;
        surface.position = arrival.source == TRACED ? at.position : path.origin + path.direction * arrival.hit.distance;
        surface.normal = dot(at.normal, path.direction) < 0 ? at.normal : -at.normal;
        [branch] if (root.any_moved) movement = own_movement(visible, at, instance_births[visible.instance_index]);
    }
    job_states[slot] = job.samples << STATE_SAMPLE_SHIFT;
    key_output[slot] = key;
    // A settling picture keeps the surfaces of its first frame.
    [branch] if (!indirect.settling) {
        surface_output[job.place.texel] = pack_cell_surface(surface);
        movement_output[job.place.texel] = float4(movement, 0);
    }
}
