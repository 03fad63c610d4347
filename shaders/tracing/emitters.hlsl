// Spreads points over all that emits, as densely as it gives light, so that a shadow ray's cost does not depend on
// the number of emitters. `weigh` and `place` spread them by area and factor, `read_maps` applies each bin's emissive
// map and shader, and `resample` takes them again in proportion to what that has left.
//! cs weigh
//! cs sum_level
//! cs place
//! cs read_maps
//! cs resample

#define MATERIAL 1
#include "lighting/area_lights.hlsli"
#include "materials/alpha_mask.hlsli"
#include "materials/material.hlsli"
#include "tracing/emitter_point.hlsli"
#include "tracing/sum_tree.hlsli"
#ifdef USER_SHADER
#include "custom/loose_surface.hlsli"
#endif

ConstantBuffer<EmitterConstants> root;
Buffer<uint2> chunks;  // (instance, chunk).
RWBuffer<float> tree_output;
// A candidate is two rows as in `emitter_points`, and then its UVs, its instance and its place. Its radiance lacks the
// map and the shader.
Buffer<uint4> candidates;
RWBuffer<uint4> candidate_output;
RWBuffer<float> texel_output;
Buffer<float> texels;  // Of the emissive map, three for each candidate.
RWBuffer<uint4> point_output;
RWBuffer<float> power_output;

static const uint CANDIDATE_ROWS = 5;

float3 emissive_factor(Instance instance) {
    uint4 row = material_words(instance.material, ROW_EMISSIVE);
    bool dark = (instance.flags & (INSTANCE_HIDDEN | INSTANCE_LINES | INSTANCE_POINTS)) || (row.w & MATERIAL_UNLIT);
    return dark ? 0 : (row.w & MATERIAL_SHADER_EMITS) ? max(luminance(asfloat(row.rgb)), 1) : asfloat(row.rgb);
}

// Its length is the area, and it points out of the front.
float3 area_vector(Instance instance, uint3 vertices) {
    float3 first = load_position(vertices.x);
    float3 plane = cross(mul(linear_part(instance), load_position(vertices.y) - first),
                         mul(linear_part(instance), load_position(vertices.z) - first));
    return plane * ((instance.flags & INSTANCE_MIRRORED) ? -0.5 : 0.5);
}

float length_of(float3 v) { return dot(v, normalize_or(v, 0)); }

groupshared float areas[CLUSTER_CAPACITY];

// A group takes one cull item, or one light.
[numthreads(CLUSTER_CAPACITY, 1, 1)]
void weigh(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint index = flat_group(group);
    uint2 item = index < root.items ? chunks[index] : NO_INSTANCE;
    Instance instance = load_instance(item.x == NO_INSTANCE ? 0 : item.x);
    float strength = item.x == NO_INSTANCE ? 0 : luminance(emissive_factor(instance));
    Cluster chunk = load_cluster(item.x == NO_INSTANCE ? 0 : item.y);
    float area = 0;
    [loop] for (uint i = 0; strength > 0 && i < chunk.triangle_count; i++) {
        Cluster cluster = load_cluster(chunk.first_triangle + i);
        if (lane < cluster.triangle_count) area += length_of(area_vector(instance, cluster.first_vertex + load_corners(cluster, lane)));
    }
    areas[lane] = area;
    GroupMemoryBarrierWithGroupSync();
    if (lane != 0 || index >= root.leaves) return;
    [branch] if (index - root.items < area_light_count()) {
        AreaLight light = load_area_light(index - root.items);
        tree_output[index] = light.area * luminance(light.radiance);
        return;
    }
    [loop] for (uint other = 1; strength > 0 && other < CLUSTER_CAPACITY; other++) area += areas[other];
    tree_output[index] = all_finite(area * strength) ? area * strength : 0;
}

[numthreads(64, 1, 1)]
void sum_level(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    uint parent = flat_group(group) * 64 + lane;
    if (parent * SUM_TREE_WIDTH >= root.level_count) return;
    float sum = 0;
    [loop] for (uint node = parent * SUM_TREE_WIDTH; node < min((parent + 1) * SUM_TREE_WIDTH, root.level_count); node++) {
        sum += tree_output[root.level_first + node];
    }
    tree_output[root.level_first + root.level_count + parent] = sum;
}

// One of `count`, by a number that is then as evenly spread as it was.
uint pick_evenly(uint count, inout float random) {
    uint index = min(uint(random * count), count - 1);
    random = saturate(random * count - float(index));
    return index;
}

[numthreads(64, 1, 1)]
void place(uint index : SV_DispatchThreadID) {
    uint bits = hash(index + hash(root.seed));
    float2 jitter = (float2(bits & 0xffff, bits >> 16) + 0.5) / 65536;
    // Each point has a stratum of the first number to itself, and each in a row one of the second.
    uint stratum = index - index % EMITTER_ROW + index * 27 % EMITTER_ROW;
    float2 random = (float2(stratum, index % EMITTER_ROW) + jitter) / float2(root.points, EMITTER_ROW);
    Pick pick = pick_leaf(root.leaves, random.x);

    EmitterPoint emitter = (EmitterPoint)0;
    float area = 0;  // That the point stands for.
    float4 uvs = 0;
    uint4 source = uint4(0, NO_INSTANCE, 0, 0);
    uint4 spot = 0;
    [branch] if (pick.total > 0 && pick.leaf < root.items) {
        uint2 item = chunks[pick.leaf];
        Instance instance = load_instance(item.x);
        Cluster chunk = load_cluster(item.y);
        Cluster cluster = load_cluster(chunk.first_triangle + pick_evenly(chunk.triangle_count, pick.random));
        uint3 vertices = cluster.first_vertex + load_corners(cluster, pick_evenly(cluster.triangle_count, pick.random));
        float along = sqrt(pick.random);
        float3 weights = float3(1 - along, along * (1 - random.y), along * random.y);
        float alpha = 0;
        [unroll] for (uint i = 0; i < 3; i++) {
            float2 second_uv;
            float4 color;
            load_extras(instance, vertices[i], second_uv, color);
            emitter.position += world_point(instance, load_position(vertices[i])) * weights[i];
            uvs += float4(asfloat(vertex_attributes[vertices[i]].xy), second_uv) * weights[i];
            alpha += color.a * weights[i];
        }
        float3 plane = area_vector(instance, vertices);
        area = length_of(plane) * (chunk.triangle_count * cluster.triangle_count);
        [branch] if (instance.flags & INSTANCE_MASKED) {
            area *= coverage_at(instance.material, float3(map_uv(load_mapping(instance.material, SLOT_BASE_COLOR), uvs, 1), alpha));
        }
        emitter.normal = normalize_or(plane, float3(0, 1, 0));
        emitter.radiance = emissive_factor(instance);
        emitter.flags = (instance.flags & INSTANCE_DOUBLE_SIDED) ? EMITS_BOTH_WAYS : 0;
        source = uint4(instance.material, instance.bin, item.x, asuint(weights.y));
        spot = uint4(vertices, asuint(weights.z));
    }
    [branch] if (pick.total > 0 && pick.leaf >= root.items) {
        AreaLight light = load_area_light(pick.leaf - root.items);
        AreaLightPoint on_light = sample_area_light(light, float2(pick.random, random.y));
        area = light.area;
        emitter.position = on_light.position;
        emitter.normal = on_light.normal;
        emitter.radiance = light.radiance;
        emitter.flags = EMITTER_IS_LIGHT | (light.casts_shadow ? 0 : EMITTER_UNSHADOWED) | (pick.leaf - root.items) << EMITTER_LIGHT_SHIFT;
    }
    area *= pick.total > 0 ? pick.total / pick.weight / root.points : 0;

    candidate_output[index * CANDIDATE_ROWS] = emitter_row(emitter, 0);
    candidate_output[index * CANDIDATE_ROWS + 1] = emitter_row(emitter, 1);
    candidate_output[index * CANDIDATE_ROWS + 2] = asuint(uvs);
    candidate_output[index * CANDIDATE_ROWS + 3] = source;
    candidate_output[index * CANDIDATE_ROWS + 4] = spot;
    [unroll] for (uint channel = 0; channel < 3; channel++) texel_output[index * 3 + channel] = 1;
    tree_output[index] = all_finite(area) ? area * luminance(emitter.radiance) : 0;
}

[numthreads(64, 1, 1)]
void read_maps(uint index : SV_DispatchThreadID) {
    uint4 source = candidates[index * CANDIDATE_ROWS + 3];
    if (source.y != root.bin) return;
    float3 factor = asfloat(candidates[index * CANDIDATE_ROWS + 1].rgb);
#ifdef USER_SHADER
    uint4 spot = candidates[index * CANDIDATE_ROWS + 4];
    float2 last = asfloat(uint2(source.w, spot.w));
    Material material = material_at(source.z, spot.xyz, float3x3(1 - last.x - last.y, last, 0, 0, 0, 0, 0, 0), 0, root.slots);
    float3 texel = (material.flags & MATERIAL_UNLIT) ? 0 : material.emissive / max(factor, 1e-30);
    if (material.flags & MATERIAL_SHADER_CUTS) tree_output[index] *= material.alpha;
#else
    MapReader reader = {source.x, root.slots, true, asfloat(candidates[index * CANDIDATE_ROWS + 2]), (float4)0, (float4)0};
    float3 texel = max(read_core_map(reader, SLOT_EMISSIVE, emissive_map, emissive_sampler).rgb, 0);
#endif
    [unroll] for (uint channel = 0; channel < 3; channel++) texel_output[index * 3 + channel] = texel[channel];
    tree_output[index] *= luminance(factor * texel) / max(luminance(factor), 1e-30);
}

[numthreads(64, 1, 1)]
void resample(uint index : SV_DispatchThreadID) {
    Pick pick = pick_leaf(root.points, (index + 0.5) / root.points);
    uint4 second = candidates[pick.leaf * CANDIDATE_ROWS + 1];
    float3 radiance = asfloat(second.rgb) * float3(texels[pick.leaf * 3], texels[pick.leaf * 3 + 1], texels[pick.leaf * 3 + 2]);
    point_output[index * 2] = candidates[pick.leaf * CANDIDATE_ROWS];
    point_output[index * 2 + 1] = uint4(asuint(radiance), second.w);
    if (index == 0) power_output[0] = pick.total;
}
