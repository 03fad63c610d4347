// Shades the hits of one bin with the code that shades pixels: adds what the surface emits, sends a shadow ray for
// each kind of light, and chooses how the path goes on.
//! cs shade MATERIAL=0,1,2,3 PATCHES=0,1
//! cs shade_ground

#ifdef MATERIAL
#define GROUND 0
#else
#define GROUND 1
#define MATERIAL 0
#define PATCHES 0
#endif

#include "materials/dispersion.hlsli"
#include "tracing/launched_vertex.hlsli"
#include "tracing/scattering.hlsli"
#include "tracing/shadow_rays.hlsli"

ConstantBuffer<HitConstants> root;
Buffer<uint4> arrivals;

// Behind a rough lobe, dispersion shows only as noise until there are this many samples.
static const uint DISPERSED_CAUSTICS = 2048;

Vertex load_vertex(uint slot, out Arrival arrival) {
    uint row = slot * ARRIVAL_ROWS;
    uint4 place = arrivals[row + 4];
    uint4 rest = arrivals[row + 5];
    Hit hit = {true, asfloat(place.w), asfloat(rest.xy), place.y, place.z, place.x};
    arrival.hit = hit;
    arrival.source = rest.z;
    arrival.waiting = rest.w;

    Vertex vertex = (Vertex)0;
    vertex.job = job_of(slot);
    vertex.state = job_states[slot];
    vertex.number = vertex.job.first_sample + (vertex.state >> STATE_SAMPLE_SHIFT) - 1;
    vertex.white = white_of(vertex.job.place.view);
    vertex.path = unpack_path(arrivals[row], arrivals[row + 1], arrivals[row + 2], arrivals[row + 3]);
    vertex.sequence = start_sequence(vertex.job.place.pixel, vertex.number, paths.sequence_length, 1 + (vertex.path.flags & DEPTH_BITS));
    vertex.coverage = 1;
    vertex.launched = is_launched(vertex.path);
    return vertex;
}

// A smooth normal may face away from the ray, and then has no lobe to sample.
float3 turned_toward(float3 normal, float3 to_eye) { return normalize(normal + to_eye * max(0.02 - dot(normal, to_eye), 0)); }

// facing_enough would turn a normal over if the surface's own faced away.
float3 shading_normal(float3 mapped, Surface surface) {
    surface.normal = turned_toward(surface.normal, surface.to_eye);
    return turned_toward(facing_enough(mapped, surface), surface.to_eye);
}

void read_surface(inout Vertex vertex) {
    Surface surface = vertex.contact.surface;
    Material material = read_material(surface, root.slots);
    material.normal = shading_normal(material.normal, surface);
    material.clearcoat_normal = shading_normal(material.clearcoat_normal, surface);
    if (material.flags & MATERIAL_UNLIT) material.transmission = 0;
    vertex.bsdf = make_bsdf(material, surface);
    // A volume is tinted once, where light enters it.
    if (material.thickness > 0 && !vertex.contact.from_front) vertex.bsdf.transmitted_albedo /= max(material.base_color, 1e-6);

    uint flags = vertex.path.flags;
    float spread = dispersion_spread(material);
    bool disperses = spread > 0 && material.transmission > 0 && !(flags & SHADOW_RAY) &&
                     ((flags & (UNGUIDED | TRANSMITTED | DISPERSED)) || paths.sequence_length >= DISPERSED_CAUSTICS);
    // Each band spans half the way to the next, so that a rainbow has no steps.
    float band = band_of(vertex.number) + frac(vertex.number / 4 * 0.618034 + 0.5) - 0.5;
    vertex.glass = glass_of(vertex.bsdf, max(material.ior + (disperses ? spread * band : 0), 1), vertex.contact.from_front);
    vertex.disperses = disperses && !(flags & DISPERSED);
}

// A single-sided surface gives light only from its front. No shadow ray goes to an unlit one.
void add_emission(Vertex vertex, float distance) {
    Path path = vertex.path;
    Material material = vertex.bsdf.material;
    bool unlit = (material.flags & MATERIAL_UNLIT) != 0;
    float3 radiance = unlit ? material.base_color : material.emissive;
    if (!unlit && !vertex.contact.from_front && !vertex.contact.double_sided) radiance = 0;
    if ((paths.flags & PATHS_LOBES_APART) && (path.flags & UNGUIDED)) radiance = 0;

    float3 weight = path.throughput * vertex.coverage;
    [branch] if (any(radiance > 0) || unlit) {
        float cosine = dot(vertex.contact.surface.geometric_normal, vertex.contact.surface.to_eye);
        float rival = unlit || !(paths.kinds & 1u << KIND_EMITTERS) ? 0 : emitter_density(radiance, path.travelled + distance, cosine);
        float3 light = weight * radiance * power_heuristic(path.density, rival);
        [branch] if (path.flags & UNGUIDED) {
            light *= unlit ? 1 : vertex.bsdf.under_coat;
            add_sum(vertex.job.slot, unlit ? SUM_UNLIT : SUM_GLOW, luminance(unlit ? weight : light));
        }
        add_light(vertex.job, path, light);
    }
}

// What the denoiser must not blur. Behind sharp glass, the next surface adds its own.
void add_guides(Vertex vertex, float distance) {
    Bsdf bsdf = vertex.bsdf;
    bool sharp = vertex.glass.alpha < SHARP_ALPHA && !(paths.flags & PATHS_LOBES_APART);
    float3 weight = vertex.path.throughput * vertex.coverage;
    uint slot = vertex.job.slot;
    add_sums(slot, SUM_DIFFUSE_ALBEDO, weight * (bsdf.diffuse_albedo + bsdf.back_albedo + (sharp ? 0 : bsdf.transmitted_albedo)));
    add_sums(slot, SUM_SPECULAR_ALBEDO, weight * total_specular_albedo(bsdf));
    float share = luminance(weight) * (sharp ? 1 - 0.9 * bsdf.material.transmission * (1 - bsdf.material.metallic) : 1);
    add_sum(slot, SUM_GUIDED, share);
    add_sums(slot, SUM_NORMAL, bsdf.material.normal * share);
    add_sum(slot, SUM_DISTANCE, (vertex.path.travelled + distance) * share);
}

void choose_lobes(inout Vertex vertex) {
    Bsdf bsdf = vertex.bsdf;
    bool first = (vertex.path.flags & (UNGUIDED | TRANSMITTED)) != 0;
    bool passes = vertex.coverage < 1 || any(bsdf.transmitted_albedo > 0);
    vertex.branches = first && passes;
    vertex.odds = lobe_odds(bsdf, first, vertex.branches);
    vertex.mirror = (vertex.path.flags & UNGUIDED) && !passes && !(paths.flags & PATHS_LOBES_APART) && bsdf.alpha < SHARP_ALPHA &&
                    bsdf.material.anisotropy == 0 && max3(bsdf.diffuse_albedo + bsdf.back_albedo + bsdf.sheen_albedo) < 0.01 &&
                    (bsdf.coat_albedo.x == 0 || square(bsdf.material.clearcoat_roughness) < SHARP_ALPHA);
}

// Leaves the path, and any branch that goes through the surface.
void scatter_path(inout Vertex vertex, float distance, bool reflects) {
    float2 random = next_pair(vertex.sequence);
    float2 chances = next_pair(vertex.sequence);
    float2 spare = next_hashed_pair(vertex.sequence);
    Path through = unhindered_path(vertex, distance);
    bool transmits = false;
#if HAS_LAYERS
    [branch] if (any(vertex.bsdf.transmitted_albedo > 0)) {
        // Glass that is blended too passes a ray in one of two ways.
        float chance = vertex.branches ? vertex.coverage : vertex.odds.transmitted;
        transmits = chances.y < chance;
        Path refracted = transmitted_path(vertex, distance, random, spare.x);
        if (vertex.disperses) {
            refracted.throughput *= band_weights(vertex.number);
            refracted.flags |= DISPERSED;
        }
        if (transmits) through = refracted;
        through.throughput /= max(transmits ? chance : 1 - chance, 1e-20);
    }
#endif
    [branch] if (vertex.branches) continue_path(vertex, WAITING_BRANCH, through, spare.y);

    Path path = reflected_path(vertex, random);
    if (!reflects) path.throughput = 0;
    if (transmits && !vertex.branches) path = through;
    continue_path(vertex, WAITING_PATH, path, chances.x);
}

// Does for a surface whose shader gives its alpha what first_surface of trace_rays.hlsl does for any other. Returns true
// if the ray goes on as if nothing were there.
bool pass_cut(inout Vertex vertex, Arrival arrival) {
    Path path = vertex.path;
    if (vertex.launched && !(vertex.bsdf.material.flags & MATERIAL_BLEND)) vertex.bsdf.material.alpha = 1;
    uint random = hash(asuint(path.direction.x) ^ hash(asuint(path.origin.y) + vertex.number));
    float needed = (path.flags & (UNGUIDED | TRANSMITTED)) ? 0 : float(random >> 8) / 16777216;
    bool passes = !vertex.launched && vertex.bsdf.material.alpha <= needed;
    path.origin = origin_beside(vertex.contact, path.direction);
    path.cone_width = vertex.contact.cone_width;
    path.travelled += arrival.hit.distance;
    if (path.flags & FIRST_LEG) path.flags |= BEHIND_GLASS;  // Its sky has been counted.
    [branch] if (passes) leave_waiting(vertex, arrival.waiting == WAITING_BRANCH ? WAITING_BRANCH : WAITING_PATH, path);
    return passes;
}

[numthreads(SHADE_GROUP, 1, 1)]
void shade(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint slot;
    if (!find_slot(root.bin, group, lane, slot)) return;
    Arrival arrival;
    Vertex vertex = load_vertex(slot, arrival);
    float distance = arrival.hit.distance;
    vertex.contact = contact_of(arrival, vertex.path, root.slots);
    read_surface(vertex);
#if HAS_LAYERS || defined(USER_CUTS)
    [branch] if (vertex.path.flags & SHADOW_RAY) {
        pass_shadow_ray(vertex, arrival);
        job_states[slot] = vertex.state;
        return;
    }
#endif

    // Volumes that overlap leave a path in no medium, and then the face by which it leaves tells which it was in.
    uint medium = vertex.path.medium;
    if (medium == 0 && vertex.glass.volume && !vertex.contact.from_front && !vertex.launched) medium = vertex.contact.surface.material;
    [branch] if (medium != 0) vertex.path.throughput *= exp(-material_row(medium, ROW_ABSORPTION).rgb * distance);
#ifdef USER_CUTS
    [branch] if (pass_cut(vertex, arrival)) {
        job_states[slot] = vertex.state;
        return;
    }
#endif
    if (vertex.path.flags & (UNGUIDED | TRANSMITTED)) vertex.coverage = vertex.bsdf.material.alpha;

    [branch] if (vertex.launched) {
        close_launched_surface(vertex);
    } else {
        add_emission(vertex, distance);
    }
    choose_lobes(vertex);
    [branch] if (vertex.launched) bleach_launched_surface(vertex);
    bool lit = !(vertex.bsdf.material.flags & MATERIAL_UNLIT) && !is_last(vertex.path);
    [branch] if (lit && (vertex.path.flags & UNGUIDED) && !vertex.mirror) add_guides(vertex, distance);
    [branch] if (lit) send_shadow_rays(vertex);
    scatter_path(vertex, distance, lit);
    job_states[slot] = vertex.state;
}

// The ground is a white, matte plane that only the camera sees. Its paths measure how much light the scene takes from
// it, and gives back.
[numthreads(SHADE_GROUP, 1, 1)]
void shade_ground(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint slot;
    if (!find_slot(root.bin, group, lane, slot)) return;
    Arrival arrival;
    Vertex vertex = load_vertex(slot, arrival);
    float weight = luminance(vertex.path.throughput);
    add_sum(slot, SUM_COVERED, weight);

    Surface surface = (Surface)0;
    surface.position = vertex.path.origin + vertex.path.direction * arrival.hit.distance;
    surface.position.y = paths.ground_level;
    surface.to_eye = surface.normal = surface.geometric_normal = float3(0, 1, 0);
    vertex.contact.surface = surface;
    // Below what stands on it, so that no ray starts inside that.
    vertex.contact.margin = -1e-5 * max3(abs(surface.position));
    Material material = (Material)0;
    material.base_color = 1;
    material.roughness = 1;
    material.normal = surface.normal;
    vertex.bsdf = make_bsdf(material, surface);
    vertex.odds = lobe_odds(vertex.bsdf, false, false);
    vertex.path.flags = (vertex.path.flags & DEPTH_BITS) | TRANSMITTED | FROM_GROUND;
    vertex.path.throughput = weight;
    vertex.path.specular_share = 0;
    vertex.path.medium = 0;

    float unblocked = send_shadow_rays(vertex);
    Path path = reflected_path(vertex, next_pair(vertex.sequence));
    add_sum(slot, SUM_UNBLOCKED, unblocked + luminance(path.throughput * sky_light(sky_of(vertex.job.place.view), path)));
    continue_path(vertex, WAITING_PATH, path, 0);
    job_states[slot] = vertex.state;
}
