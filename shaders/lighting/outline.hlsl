// Finds the scene's outermost vertex in each of a fixed set of directions. A thread takes one direction and its
// opposite, and one item: a chunk of an instance. Every phase runs the same code, so that they round alike.
//! cs search

#include "geometry/geometry.hlsli"
#include "shared/outline_types.h"

ConstantBuffer<OutlineConstants> root;
Buffer<uint2> chunks;
// For each direction: the greatest reach, as ordered(); the item that has it, plus 1; and its vertex in world space.
RWBuffer<uint> outline;

static const uint REACH = 0;
static const uint ITEM = 1;
static const uint VERTEX = 2;
static const uint OUTLINE_WORDS = 5;

// Words that compare as the floats do, and are all above 0.
uint2 ordered(float2 value) {
    uint2 bits = asuint(value);
    return bits ^ (bits >> 31 != 0 ? 0xffffffffu : 0x80000000u);
}

float3 outline_direction(uint face, uint cell) {
    float2 angles = (float2(cell % OUTLINE_GRID, cell / OUTLINE_GRID) - float(OUTLINE_GRID / 2)) * (PI / 2 / OUTLINE_GRID);
    float3 direction = float3(1, tan(angles));
    return face == 0 ? direction : face == 1 ? direction.zxy : direction.yzx;
}

// `plane` takes a point of the mesh to its reach. The margin covers rounding.
bool may_reach(Cluster box, float4 plane, uint2 best) {
    float center = affine_row(plane, box.center);
    float extent = dot(abs(plane.xyz), box.extent);
    float margin = 1e-6 * (dot(abs(plane.xyz), abs(box.center)) + abs(plane.w) + extent);
    return any(ordered(float2(center, -center) + extent + margin) >= best);
}

struct Farthest {
    uint2 reach;
    uint2 vertex;
};

Farthest search_chunk(Instance instance, uint chunk_index, float3 direction, uint2 best) {
    float4 plane = direction.x * instance.world_from_mesh[0] + direction.y * instance.world_from_mesh[1] +
                   direction.z * instance.world_from_mesh[2];
    Cluster chunk = load_cluster(chunk_index);
    bool has_box = !(instance.flags & INSTANCE_DEFORMED);
    uint cluster_count = has_box && !may_reach(chunk, plane, best) ? 0 : chunk.triangle_count;

    Farthest found = (Farthest)0;
    [loop] for (uint index = 0; index < cluster_count; index++) {
        Cluster cluster = load_cluster(chunk.first_triangle + index);
        uint count = may_reach(cluster, plane, max(best, found.reach)) ? cluster.vertex_count : 0;
        if (root.phase == OUTLINE_SEED) count = min(count, 1);
        [loop] for (uint vertex = cluster.first_vertex; vertex < cluster.first_vertex + count; vertex++) {
            float along = affine_row(plane, load_position(vertex));
            uint2 reach = ordered(float2(along, -along));
            found.vertex = reach > found.reach ? vertex : found.vertex;
            found.reach = max(found.reach, reach);
        }
    }
    return found;
}

// OUTLINE_FETCH has two items: one for a direction, and one for its opposite.
[numthreads(OUTLINE_CELLS, 1, 1)]
void search(uint3 group : SV_GroupID, uint cell : SV_GroupIndex) {
    if (flat_group(group) >= root.items) return;
    uint2 words = ((group.z * OUTLINE_CELLS + cell) * 2 + uint2(0, 1)) * OUTLINE_WORDS;
    uint number = flat_group(group) * root.item_stride + 1;
    uint fetched = group.x == 0 ? words.x : words.y;
    if (root.phase == OUTLINE_FETCH) number = outline[fetched + ITEM];
    if (number == 0) return;
    uint2 item = chunks[number - 1];
    Instance instance = load_instance(item.x);
    if (instance.flags & INSTANCE_HIDDEN) return;

    uint2 best = uint2(outline[words.x + REACH], outline[words.y + REACH]);
    Farthest found = search_chunk(instance, item.y, outline_direction(group.z, cell), best);
    [branch] if (root.phase == OUTLINE_FETCH) {
        uint3 bits = asuint(world_point(instance, load_position(group.x == 0 ? found.vertex.x : found.vertex.y)));
        [unroll] for (uint axis = 0; axis < 3; axis++) outline[fetched + VERTEX + axis] = bits[axis];
    } else {
        bool claims = root.phase == OUTLINE_CLAIM;
        uint2 targets = words + (claims ? ITEM : REACH);
        uint2 values = claims ? number : found.reach;
        [branch] if (found.reach.x >= best.x) InterlockedMax(outline[targets.x], values.x);
        [branch] if (found.reach.y >= best.y) InterlockedMax(outline[targets.y], values.y);
    }
}
