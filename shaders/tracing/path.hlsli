// The state of a path, and how it passes between the two kernels. trace_rays.hlsl takes the rays that wait in a slot
// and leaves an arrival; shade_hits.hlsl takes that and leaves new rays. Neither reads what it writes, so both load
// whole rows, which a UAV would not allow.
#ifndef BURNISH_PATH_HLSLI
#define BURNISH_PATH_HLSLI

#include "bvh/bvh.hlsli"
#include "core/octahedral.hlsli"
#include "core/packing.hlsli"
#include "core/tone_mean.hlsli"
#include "shared/shading_types.h"
#include "tracing/job.hlsli"

RWBuffer<float> job_sums;
// For each slot: a bit for each ray that waits, and above those the samples that it has begun.
RWBuffer<uint> job_states;
Buffer<uint> slot_list;    // The slots that are not done, sorted by bin.
Buffer<uint> slot_ranges;  // As `bin_ranges`. The last is of the whole list.

// The bits of a state. Before them come the shadow rays, by KIND_. Lower ones are traced first.
static const uint WAITING_PATH = 4;
static const uint WAITING_BRANCH = 5;  // What has passed through the surface from which the path was reflected.
static const uint STATE_SAMPLE_SHIFT = 6;

static const uint DEPTH_BITS = 63;
static const uint STRAIGHT = 1u << 6;      // It is still the camera's ray, with its clipping and culling.
static const uint TRANSMITTED = 1u << 7;   // It has only passed through surfaces, so it may end in the background.
static const uint BEHIND_GLASS = 1u << 8;  // One of those was transmissive.
static const uint UNGUIDED = 1u << 9;      // It has not met its guide vertex, and is as sharp as the camera's ray.
static const uint DIRECT = 1u << 10;       // The light that it finds has been scattered only once, and is not clamped.
static const uint FROM_GROUND = 1u << 11;
static const uint DISPERSED = 1u << 12;  // It has only one colour left.
static const uint SHADOW_RAY = 1u << 13;
static const uint MAY_BE_BURIED = 1u << 14;   // It left a surface that may lie beneath a displaced copy: see bvh.hlsli.
static const uint FIRST_LEG = 1u << 15;       // It left a launched vertex, and has only passed through glass since.
static const uint ENTRY_SHIFT = 16;           // The top half is the normal where it entered a volume, or 0.

// The density of a direction that no shadow ray could have taken.
static const float UNRIVALLED = 1e18;

// A shadow ray is a Path too. Its `throughput` is the light that it brings.
struct Path {
    float3 origin;
    uint flags;
    float3 direction;
    float density;  // Of its last scattering, for multiple importance sampling. Of a shadow ray, its length.
    float3 throughput;
    uint specular_share;  // Of that, as packed fractions: what the guide vertex's specular lobes carry.
    float cone_width;     // A ray cone, for the mips of textures (Akenine-Moller et al. 2019).
    float cone_spread;
    float travelled;  // Since it was last scattered.
    float blur;       // The roughness of its roughest lobe so far.
    uint medium;      // The material that it is inside, or 0.
};

Path unpack_path(uint4 first, uint4 second, uint4 third, uint4 fourth) {
    float2 halves = unpack_halves(fourth.z);
    Path path = {asfloat(first.xyz), first.w, asfloat(second.xyz), asfloat(second.w), asfloat(third.xyz), third.w,
                 asfloat(fourth.x), square(halves.x), asfloat(fourth.y), halves.y, fourth.w};
    return path;
}

uint4 path_row(Path path, uint row) {
    if (row == 0) return uint4(asuint(path.origin), path.flags);
    if (row == 1) return asuint(float4(path.direction, path.density));
    if (row == 2) return uint4(asuint(path.throughput), path.specular_share);
    return uint4(asuint(float2(path.cone_width, path.travelled)), pack_halves(float2(sqrt(path.cone_spread), path.blur)), path.medium);
}

// A slot has a shadow ray for each kind of light in the scene, its path, and any branch.
uint first_row(uint slot, uint waiting) {
    return slot * paths.slot_rows + countbits((paths.kinds | 1u << WAITING_PATH) & ((1u << waiting) - 1)) * PATH_ROWS;
}

// Where a ray has met a surface that must be shaded.
struct Arrival {
    Hit hit;
    uint waiting;  // Where a shadow ray goes back to.
    uint source;
};
static const uint TRACED = 0;
static const uint RASTERISED = 1;
static const uint RASTERISED_BACK = 2;

// Returns false if this thread of a dispatch over a range of the list has no slot.
bool find_slot(uint range, uint3 group, uint lane, out uint slot) {
    uint index = flat_group(group) * SHADE_GROUP + lane;
    bool found = index < slot_ranges[range * BIN_WORDS + BIN_COUNT];
    slot = found ? slot_list[slot_ranges[range * BIN_WORDS + BIN_FIRST] + index] : 0;
    return found;
}

// The same for all the slots that are not done. A band's first step has no list yet, and takes `fresh_slots`.
bool find_live_slot(uint fresh_slots, uint3 group, uint lane, out uint slot) {
    slot = flat_group(group) * SHADE_GROUP + lane;
    bool found = slot < fresh_slots;
    [branch] if (fresh_slots == 0) found = find_slot(paths.bins + 2, group, lane, slot);
    return found;
}

void add_sum(uint slot, uint word, float value) { job_sums[slot * paths.sums + word] += value; }

void add_sums(uint slot, uint word, float3 values) {
    add_sum(slot, word, values.x);
    add_sum(slot, word + 1, values.y);
    add_sum(slot, word + 2, values.z);
}

// Adds the light that a path or a shadow ray brings to the camera. Rare, very bright indirect light would show as
// sparks, so it is clamped, the less the more samples there are.
void add_light(Job job, Path path, float3 light) {
    float peak = max3(light);
    [branch] if (peak > 0 && all_finite(float4(light, 0))) {
        uint slot = job.slot;
        float white = white_of(job.place.view);
        bool seen = (path.flags & UNGUIDED) != 0;
        if (!seen && !(path.flags & DIRECT) && white > 0) light *= min(paths.clamp * white / peak, 1);
        // A real-time path is short, and its last bounce stands for all the later ones.
        uint late = (path.flags & DEPTH_BITS) + ((path.flags & SHADOW_RAY) ? 2 : 1) - paths.most_depth;
        [branch] if ((paths.flags & PATHS_REAL_TIME) && late < 2 && !seen) {
            add_sum(slot, SUM_LAST_BOUNCES + late, luminance(light));
            light *= 1 + late * view_level(job.place.view, LEVEL_LATER_BOUNCES);
        }
        float3 specular = light * unpack_fractions(path.specular_share);
        add_sums(slot, seen ? SUM_SEEN : (path.flags & FROM_GROUND) ? SUM_GROUND : SUM_DIFFUSE, light - specular);
        [branch] if (seen) add_sum(slot, SUM_TONED, compress_tone(float4(peak.xxx, 1), 1 / display_white(white)).x);
        [branch] if (path.specular_share != 0) add_sums(slot, SUM_SPECULAR, specular);
    }
}

// For a ray from a launched vertex: what it would bring from the sky, and what it does. See resolve_cells.hlsl.
void add_sky(uint slot, Path path, float3 unblocked, float3 arrived) {
    float3 share = unpack_fractions(path.specular_share);
    if (path.flags & BEHIND_GLASS) unblocked = 0;
    [branch] if (all_finite(float4(unblocked + arrived, 0))) {
        add_sums(slot, SUM_DIFFUSE_SKY, unblocked * (1 - share));
        add_sum(slot, SUM_DIFFUSE_SKY + 3, luminance(arrived * (1 - share)));
        add_sums(slot, SUM_SPECULAR_SKY, unblocked * share);
        add_sum(slot, SUM_SPECULAR_SKY + 3, luminance(arrived * share));
    }
}

// Veach and Guibas 1995, "Optimally Combining Sampling Techniques for Monte Carlo Rendering".
float power_heuristic(float own, float other) { return own > 0 ? rcp(1 + square(min(other / own, 1e18))) : 0; }

#endif
