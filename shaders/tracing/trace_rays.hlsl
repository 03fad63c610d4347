// Traces the rays that wait in each slot, until one meets a surface that must be shaded. Shadow rays that arrive and
// paths that leave the scene add their light here, and a slot whose path has ended begins its next sample.
//! cs trace_rays AREA_LIGHTS=0,1 BVH_TOP_LEVEL=0,1 BVH_PATCHES=0,1

#include "lighting/area_lights.hlsli"
#include "materials/alpha_mask.hlsli"
#include "tracing/arrival.hlsli"
#include "tracing/emitter_point.hlsli"
#include "tracing/escape.hlsli"
#include "tracing/sort_key.hlsli"

ConstantBuffer<TraceConstants> root;
Buffer<uint4> waiting_rays;
Buffer<uint4> raster_hits;
RWBuffer<uint> key_output;

// A slot that has traced this many rays yields, so that it holds up no others.
static const uint MOST_RAYS = 8;
// A ray that has passed this many masked surfaces stops at the next.
static const uint MOST_CROSSINGS = 128;
static const uint CAMERA_RAY = 6;  // In place of a WAITING_ bit.

// With a lens, the ray starts anywhere on it and passes the point that the pinhole's ray has in focus.
Path sample_camera(Job job, uint number, out float end) {
    uint view = job.place.view;
    Sequence sequence = start_sequence(job.place.pixel, number, paths.sequence_length, 0);
    float2 position = (job.place.pixel + next_pair(sequence)) * paths.pixel_scale;
    float4 origin = path_view_row(view, 0);
    float4 origin_dx = path_view_row(view, 1);
    float4 origin_dy = path_view_row(view, 2);
    float4 direction = path_view_row(view, 3);
    float3 right = path_view_row(view, 4).xyz;
    float3 down = path_view_row(view, 5).xyz;
    origin.xyz += position.x * origin_dx.xyz + position.y * origin_dy.xyz;
    direction.xyz += position.x * right + position.y * down;
    [branch] if (origin_dy.w > 0) {
        float2 random = next_pair(sequence);
        float angle = 2 * PI * random.y;
        float3 offset = (normalize(right) * cos(angle) + normalize(down) * sin(angle)) * (origin_dy.w * sqrt(random.x));
        origin.xyz += offset;
        direction.xyz -= offset / direction.w;
    }
    [branch] if (paths.flags & PATHS_RASTER_HITS) {
        origin.xyz = asfloat(raster_hits[job.slot * RASTER_HIT_ROWS + 2].xyz);
        direction.xyz = asfloat(raster_hits[job.slot * RASTER_HIT_ROWS + 3].xyz);
    }

    float stretch = length(direction.xyz);
    Path path = camera_path(view, origin.xyz, direction.xyz / stretch, origin.w * stretch);
    end = origin_dx.w * stretch - path.travelled;
    return path;
}

// Only its ray, unless `whole`. The rest would take up registers while it is traced.
Path waiting_path(uint slot, uint waiting, bool whole) {
    uint row = first_row(slot, waiting);
    return unpack_path(waiting_rays[row], waiting_rays[row + 1], whole ? waiting_rays[row + 2] : 0, whole ? waiting_rays[row + 3] : 0);
}

// The share of rays that a surface stops.
float coverage_of(Hit hit, Instance instance) {
    float coverage = 1;
    [branch] if (instance.flags & INSTANCE_MASKED) {
        SlotMapping mapping = load_mapping(instance.material, SLOT_BASE_COLOR);
        uint3 vertices = hit.first_vertex + (uint3(hit.corners, hit.corners >> 8, hit.corners >> 16) & 0xff);
        float3 first = mask_vertex(mapping, instance, vertices.x);
        coverage = coverage_at(instance.material, first + (mask_vertex(mapping, instance, vertices.y) - first) * hit.weights.x +
                                                      (mask_vertex(mapping, instance, vertices.z) - first) * hit.weights.y);
    }
    return coverage;
}

// The visibility buffer has one surface for each sample, so blended patches are seen as their copies.
bool has_raster_hits(Instance instance) {
    return (instance.flags & INSTANCE_PATCHED) && !(material_words(instance.material, ROW_EMISSIVE).w & MATERIAL_BLEND);
}

// The first surface that stops the ray. A shadow ray passes blended surfaces that are not glass, and loses `passed`.
// A ray that the camera sees along stops at each, so that its alpha has no noise. Any other stops by chance.
Hit first_surface(Ray ray, uint flags, uint random, out float passed) {
    passed = 1;
    Hit hit = (Hit)0;
    bool rasterised = (flags & STRAIGHT) && (paths.flags & PATHS_RASTER_HITS);
    [loop] for (uint crossing = 0;; crossing++) {
        hit = trace(ray);
        if (!hit.found || crossing == MOST_CROSSINGS || ((hit.corners & TRIANGLE_SOLID) && !rasterised)) break;
        Instance instance = load_instance(hit.instance);
        float coverage = rasterised && has_raster_hits(instance) ? 0 : coverage_of(hit, instance);
        random = hash(random);
        float needed = (flags & (UNGUIDED | TRANSMITTED | SHADOW_RAY)) ? 0 : float(random >> 8) / 16777216;
        if ((flags & SHADOW_RAY) && coverage < 1 && material_row(instance.material, ROW_TRANSMISSION).x == 0) {
            passed *= 1 - coverage;
            needed = 1;
        }
        if (coverage > needed) break;
        ray.start = hit.distance;
    }
    return hit;
}

// Tessellated surfaces, lines and points are not in the BVH as the camera must see them.
void take_raster_hit(uint slot, Path path, float end, inout Arrival arrival) {
    uint4 first = raster_hits[slot * RASTER_HIT_ROWS];
    uint4 second = raster_hits[slot * RASTER_HIT_ROWS + 1];
    float distance = asfloat(first.w) - path.travelled;
    if (second.z != TRACED && distance > 1e-5 * path.travelled && distance < (arrival.hit.found ? arrival.hit.distance : end)) {
        Hit hit = {true, distance, asfloat(second.xy), first.y, first.z, first.x};
        arrival.hit = hit;
        arrival.source = second.z;
    }
}

// The lights with an area that a path passes on its way. The camera does not see them, and shadow rays alone bring
// their light to the ground, and that of a light which casts no shadow.
float3 crossed_lights(Path path, float reach) {
    bool blind = (path.flags & (SHADOW_RAY | FIRST_LEG)) || ((path.flags & TRANSMITTED) && path.blur == 0) || (~path.flags & (FROM_GROUND | DIRECT)) == 0;
    float3 radiance = 0;
    uint node = blind ? area_lights.nodes : 0;
    AreaLightHit hit;
    [loop] while (next_area_light(node, path.origin, path.direction, reach, hit)) {
        AreaLight light = load_area_light(hit.index);
        float rival = emitter_density(light.radiance, path.travelled + hit.distance, -dot(hit.normal, path.direction));
        if (light.casts_shadow) radiance += area_light_radiance(light, path.origin) * power_heuristic(path.density, rival);
    }
    return radiance;
}

// Returns the bin that must shade the arrival, or NO_KEY if the ray has ended.
uint follow(Job job, uint number, Path path, float end, inout Arrival arrival) {
    bool shadow = (path.flags & SHADOW_RAY) != 0;
    uint culled = (path.flags & STRAIGHT) ? TRIANGLE_HIDDEN_CLOCKWISE | TRIANGLE_HIDDEN_COUNTERCLOCKWISE : 0;
#if BVH_PATCHES
    if (path.flags & MAY_BE_BURIED) culled = TRIANGLE_OVER_PATCHES;
#endif
    Ray ray = {path.origin, path.direction, 0, end, culled, shadow ? TRIANGLE_SOLID : 0};
    float passed;
    arrival.hit = first_surface(ray, path.flags, asuint(path.direction.x) ^ hash(asuint(path.origin.y) + number), passed);
    [branch] if (arrival.waiting != CAMERA_RAY) path = waiting_path(job.slot, arrival.waiting, true);
    arrival.source = TRACED;
    [branch] if ((path.flags & STRAIGHT) && (paths.flags & PATHS_RASTER_HITS)) take_raster_hit(job.slot, path, end, arrival);
    // Only a path that has left the scene, or that began in real time, looks at the sky.
    float3 radiance = 1;
    [branch] if (!shadow && (!arrival.hit.found || (path.flags & FIRST_LEG))) radiance = sky_light(sky_of(job.place.view), path);
    [branch] if ((path.flags & FIRST_LEG) && (!shadow || arrival.waiting == KIND_ENVIRONMENT)) {
        add_sky(job.slot, path, path.throughput * radiance, arrival.hit.found ? 0 : path.throughput * radiance * passed);
    }
    path.throughput *= passed;

#if AREA_LIGHTS
    add_light(job, path, path.throughput * crossed_lights(path, arrival.hit.found ? arrival.hit.distance : end));
#endif

    uint bin = NO_KEY;
    [branch] if (arrival.hit.found) {
        Instance instance = load_instance(arrival.hit.instance);
        bin = instance.bin;
        [branch] if (shadow) {
            bool passes = !(arrival.hit.corners & TRIANGLE_SOLID);
            [branch] if (passes) {
                passes = is_cut_by_shader(instance.material) ||
                         ((arrival.hit.corners & TRIANGLE_TRANSPARENT) && material_row(instance.material, ROW_TRANSMISSION).x != 0);
            }
            if (!passes) bin = NO_KEY;
        }
    } else {
        [branch] if (!shadow) radiance *= escape(job, path);
        add_light(job, path, path.throughput * radiance);
        [branch] if (!shadow && meets_ground(job, path, arrival.hit.distance)) bin = paths.bins;
    }

    [branch] if (bin != NO_KEY) leave_arrival(job.slot, path, arrival);
    return bin;
}

[numthreads(SHADE_GROUP, 1, 1)]
void trace_rays(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint index = flat_group(group) * SHADE_GROUP + lane;
    uint slot;
    bool listed = find_live_slot(root.fresh_slots, group, lane, slot);
    if (!listed) return;

    Job job = job_of(slot);
    uint state = job_states[slot];
    uint bin = NO_KEY;
    uint rays = 0;
    [loop] for (uint turn = 0; bin == NO_KEY; turn++) {
        uint waiting = firstbitlow(state | 1u << CAMERA_RAY);
        if (waiting == CAMERA_RAY && state >> STATE_SAMPLE_SHIFT == job.samples) break;
        if (turn == MOST_RAYS) {
            bin = paths.bins + 1;
            break;
        }
        state = waiting == CAMERA_RAY ? state + (1u << STATE_SAMPLE_SHIFT) : state & ~(1u << waiting);
        uint number = job.first_sample + (state >> STATE_SAMPLE_SHIFT) - 1;

        Path path;
        float end = FAR_AWAY;
        [branch] if (waiting == CAMERA_RAY) {
            path = sample_camera(job, number, end);
        } else {
            path = waiting_path(slot, waiting, false);
            if (waiting < WAITING_PATH) end = path.density;
        }
        rays += ray_count(waiting == CAMERA_RAY ? 0 : waiting < WAITING_PATH ? 2 : 1);
        Arrival arrival = (Arrival)0;
        arrival.waiting = waiting;
        bin = follow(job, number, path, end, arrival);
    }
    job_states[slot] = state;
    key_output[index] = bin | rays;
}
