// What a path finds when it leaves the scene.
#ifndef BURNISH_ESCAPE_HLSLI
#define BURNISH_ESCAPE_HLSLI

#include "tracing/path.hlsli"
#include "tracing/path_environment.hlsli"

// From this density on, a lobe is narrower than a cell of the environment.
static const float SHARP_DENSITY = 1024;

Sky sky_of(uint view) {
    Sky sky = {path_view_row(view, 6).xy, path_view_row(view, 5).w};
    return sky;
}

bool is_unhindered(uint flags) { return (flags & (TRANSMITTED | BEHIND_GLASS)) == TRANSMITTED; }

// Whether the path ends in the picture's background, and not in the sky.
bool sees_background(uint flags) {
    return (flags & TRANSMITTED) && !(paths.flags & PATHS_SKY) && (!(flags & BEHIND_GLASS) || (paths.flags & PATHS_SEE_THROUGH));
}

// The environment's radiance, weighed against the shadow rays that may have found it too.
float3 sky_light(Sky sky, Path path) {
    float2 uv = latlong_from_direction(sky_from_world(sky, path.direction));
    SkyCell cell = sky_cell(sky, uv, path.direction);
    [branch] if (path.density >= SHARP_DENSITY) {
        // No shadow ray has gone to the sun from a path that has only passed clear surfaces.
        float mip = log2(max(path.cone_spread * environment.texels_per_radian, 1));
        [branch] if (is_unhindered(path.flags)) {
            cell.radiance = background_map.SampleLevel(latlong_sampler, uv, mip) * sky.intensity;
        } else if ((path.flags & TRANSMITTED) && path.blur == 0) {
            cell.radiance = sky_map.SampleLevel(latlong_sampler, uv, mip) * sky.intensity;
        } else {
            cell.radiance = mirror_map.SampleLevel(latlong_sampler, uv, mip) * sky.intensity;
        }
    }
    return cell.radiance * power_heuristic(path.density, cell.density);
}

// Counts what the path shows of the background. Returns 1 if it shows the sky, or else 0.
float escape(Job job, Path path) {
    bool unhindered = is_unhindered(path.flags);
    [branch] if (unhindered) add_sum(job.slot, SUM_MISSED, path.throughput.g);
    [branch] if (!unhindered && sees_background(path.flags)) add_sums(job.slot, SUM_CLEAR, path.throughput);
    return sees_background(path.flags) ? 0 : 1;
}

// Seen from above, the ground is behind all of the scene. From below it does not show.
bool meets_ground(Job job, Path path, out float distance) {
    distance = (paths.ground_level - path.origin.y) / min(path.direction.y, -1e-6);
    bool parallel = (path.flags & STRAIGHT) && path.cone_spread == 0;
    return (paths.flags & PATHS_GROUND) && (path.flags & TRANSMITTED) && path.direction.y < -1e-6 && (parallel || distance > -path.travelled);
}

#endif
