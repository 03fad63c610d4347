// Traces rays through the BVH of shared/bvh_types.h.
//
// Triangles are always tested in world space, boxes err outward, and ties go by a triangle's identity. So the nearest
// hit depends only on the scene, and not on which trees hold it or how they were built.
#ifndef BURNISH_BVH_HLSLI
#define BURNISH_BVH_HLSLI

#include "bvh/bvh_nodes.hlsli"

// A shader that is made with 0 here is faster, but only serves a BVH without a top level. See SceneBvh::has_top_level.
#ifndef BVH_TOP_LEVEL
#define BVH_TOP_LEVEL 1
#endif

// With 1, a ray may ignore TRIANGLE_OVER_PATCHES. That slows all tracing by up to a tenth, so it is a variant.
#ifndef BVH_PATCHES
#define BVH_PATCHES 0
#endif

Buffer<uint> bvh_flags;

static const float FAR_AWAY = 1e30;

struct Ray {
    float3 origin;
    float3 direction;
    float start;
    float end;
    uint ignored;     // TRIANGLE_ flags. TRIANGLE_OVER_PATCHES counts only where the ray starts just beneath one.
    uint sufficient;  // A triangle with one of these flags ends the search, whether or not it is the nearest.
};

struct Hit {
    bool found;
    float distance;
    float2 weights;  // Of the second and third corners.
    uint first_vertex;
    uint corners;  // As the cluster has them, with TRIANGLE_ flags on top.
    uint instance;
};

// A ray in the space of the tree that it is in. Distances along it are the same in every space.
struct TreeRay {
    float3 origin;
    float3 inverse;
    float3 error;  // Of its origin.
    uint instance;
    uint stride;
};

TreeRay tree_ray(float3 origin, float3 direction) {
    float3 size = max(abs(direction), 1e-15 * max3(abs(direction)));
    TreeRay ray = {origin, (direction < 0 ? -1.0 : 1.0) / size, float3(0, 0, 0), NO_INSTANCE, 1};
    return ray;
}

TreeRay enter_instance(Node node, Ray ray) {
    float3x3 inverse = float3x3(asfloat(node.grid.xyz), asfloat(node.x.xyz), asfloat(node.y.xyz));
    float3 translation = asfloat(uint3(node.grid.w, node.x.w, node.y.w));
    float3 offset = ray.origin - translation;
    TreeRay local = tree_ray(mul(inverse, offset), mul(inverse, ray.direction));
    local.error = mul(abs(inverse), (asfloat(node.z.w) * max3(abs(offset) + abs(translation))).xxx);
    local.instance = node.z.y;
    local.stride = node.z.z;
    return local;
}

float4 bytes_of(uint word) { return float4((word >> uint4(0, 8, 16, 24)) & 0xff); }

// The bits of the node's contents for the children that the ray enters.
uint entered_children(Node node, TreeRay ray, float start, float end) {
    float3 offset = asfloat(node.grid.xyz) - ray.origin;
    float3 steps = unpack_steps(node.grid.w);
    // More than this test, the grid and the test of a triangle can together be off by.
    float3 error = (1e-6 * max3(abs(offset) + 255 * steps) + ray.error) * abs(ray.inverse);
    float3 near = offset * ray.inverse - error;
    float3 far = offset * ray.inverse + error;
    steps *= ray.inverse;
    uint4 x = ray.inverse.x < 0 ? node.x.zwxy : node.x;
    uint4 y = ray.inverse.y < 0 ? node.y.zwxy : node.y;
    uint4 z = ray.inverse.z < 0 ? node.z.zwxy : node.z;

    uint4 bits = 0;
    [unroll] for (uint i = 0; i < 2; i++) {
        float4 enter = max(max(bytes_of(x[i]) * steps.x + near.x, bytes_of(y[i]) * steps.y + near.y),
                           max(bytes_of(z[i]) * steps.z + near.z, start));
        float4 leave = min(min(bytes_of(x[i + 2]) * steps.x + far.x, bytes_of(y[i + 2]) * steps.y + far.y),
                           min(bytes_of(z[i + 2]) * steps.z + far.z, end));
        bits |= enter <= leave ? uint4(child_bits(4 * i), child_bits(4 * i + 1), child_bits(4 * i + 2), child_bits(4 * i + 3)) : 0;
    }
    return (bits.x | bits.y | bits.z | bits.w) & node.links.z;
}

// A child's slot is the corner of its parent that it lies towards, so the ray's signs say which comes first.
uint first_child(uint children, float3 inverse) {
    uint3 near = inverse < 0 ? uint3(0xaa, 0xcc, 0xf0) : uint3(0x55, 0x33, 0x0f);
    [unroll] for (uint axis = 0; axis < 3; axis++) {
        if ((children & near[2 - axis]) != 0) children &= near[2 - axis];
    }
    return children;
}

// Takes offsets from a ray's origin to a space in which the ray runs along z, with z the distance along it.
float3x3 shear_of(float3 direction) {
    float3 size = abs(direction);
    float3 z = size.x >= max(size.y, size.z) ? float3(1, 0, 0) : size.y >= size.z ? float3(0, 1, 0) : float3(0, 0, 1);
    float3 along = z / dot(z, direction);
    return float3x3(z.zxy - along * dot(z.zxy, direction), z.yzx - along * dot(z.yzx, direction), along);
}

// Spelled out, so that every triangle at a vertex rounds it alike.
float3 sheared(float3 axis, float3 x, float3 y, float3 z) { return mad(axis.x, x, mad(axis.y, y, axis.z * z)); }

// The triangles of one node that are still to be tested.
struct Leaves {
    uint waiting;
    uint present;
    uint first;
    uint instance;
    uint stride;
};

void refill(inout Leaves leaves, inout Leaves next) {
    if (leaves.waiting == 0) {
        leaves = next;
        next.waiting = 0;
    }
}

// A displaced copy bridges the valleys that are narrower than its triangles. Whatever lies in one, such as water at a
// shore, is in plain view and yet beneath the copy. `depth` is that of a ray's origin behind a triangle's plane.
bool is_buried_under(uint flags, float triangle_width, float depth, float distance) {
    float relief = asfloat(flags << 8 & 0xffff0000u);
    return (depth > 0) == (relief > 0) && abs(depth) < min(abs(relief), triangle_width) && distance < 4 * triangle_width;
}

// Woop, Benthin and Wald 2013, "Watertight Ray/Triangle Intersection". The two products of each edge function are
// compared and not subtracted, as a compiler could fuse a subtraction differently for the two sides of an edge.
void intersect_next_triangle(inout Leaves leaves, Ray ray, float3x3 shear, inout Hit hit) {
    uint rest = leaves.waiting & (leaves.waiting - 1);
    uint index = leaves.first + countbits(leaves.present & (leaves.waiting - rest - 1));
    leaves.waiting = rest;
    Triangle own;
    uint present = BVH_MERGED;
    [branch] if (BVH_TOP_LEVEL && leaves.instance != NO_INSTANCE) {
        uint3 reference = bvh_references[index].xyz;
        reference.z = leaves.instance + reference.z * leaves.stride;
        own = placed_triangle(referred_triangle(reference), reference.z);
        present = BVH_INSTANCED;
    } else {
        own = merged_triangle(index);
    }
    float3 a = own.a;
    float3 b = own.b;
    float3 c = own.c;
    uint first_vertex = own.reference.x;
    uint instance = own.reference.z;

    float3 xs = float3(a.x, b.x, c.x) - ray.origin.x;
    float3 ys = float3(a.y, b.y, c.y) - ray.origin.y;
    float3 zs = float3(a.z, b.z, c.z) - ray.origin.z;
    float3 u = sheared(shear[0], xs, ys, zs);
    float3 v = sheared(shear[1], xs, ys, zs);
    float3 left = u.yzx * v.zxy;
    float3 right = v.yzx * u.zxy;
    [branch] if (any(left < right) != any(left > right)) {
        // The plane gives the distance to a sliver far better than the weights do.
        float3 normal = cross(b - a, c - a);
        float size = max3(abs(normal));
        normal /= size;
        float approach = dot(normal, ray.direction);
        float3 depths = sheared(shear[2], xs, ys, zs);
        float distance = clamp(dot(normal, a - ray.origin) / approach, min3(depths), max3(depths));

        uint flags = bvh_flags[1 + instance];
        uint ignored = ray.ignored & ~(approach < 0 ? TRIANGLE_HIDDEN_CLOCKWISE : TRIANGLE_HIDDEN_COUNTERCLOCKWISE);
#if BVH_PATCHES
        if (!is_buried_under(flags, sqrt(size), dot(normal, a - ray.origin), distance)) ignored &= ~TRIANGLE_OVER_PATCHES;
#endif
        uint corners = own.reference.y | (flags & 0xff000000u);
        bool later = instance != hit.instance ? instance > hit.instance
                     : first_vertex != hit.first_vertex ? first_vertex > hit.first_vertex : corners > hit.corners;
        bool nearer = distance < hit.distance || (distance == hit.distance && hit.found && later);
        if (size > 0 && distance > ray.start && nearer && (flags & (ignored | present)) == present) {
            float3 weights = abs(left - right);
            hit.found = true;
            hit.distance = distance;
            hit.weights = weights.yz / (weights.x + weights.y + weights.z);
            hit.first_vertex = first_vertex;
            hit.corners = corners;
            hit.instance = instance;
        }
    }
}

// The children of one node that are still to be visited: the first child, and a bit for each of those, below a bit
// for each child that is a node.
uint2 only_child(uint node) { return uint2(node, 0x101); }
bool none_left(uint2 group) { return (group.y & BVH_CHILD_NODES) == 0; }

// Each round visits one node and tests one triangle. A thread goes on with nodes while triangles wait, so that the
// threads of a group mostly have both to do (Aila and Laine 2009, "Understanding the Efficiency of Ray Traversal on
// GPUs").
Hit trace(Ray ray) {
    Hit hit = (Hit)0;
    hit.distance = ray.end;
    float3x3 shear = shear_of(ray.direction);
    TreeRay local = tree_ray(ray.origin, ray.direction);
    Leaves leaves = (Leaves)0;
    Leaves next_leaves = (Leaves)0;

    uint2 stack[BVH_STACK];
    uint top = 0;
    uint instance_top = 0;  // What lies above this belongs to an instance's tree.
    uint2 group = only_child(bvh_flags[0]);
    // A ray that is no number would enter every box.
    if (group.x == BVH_NO_ROOT || !all_finite(ray.origin.xyzz + ray.direction.xyzz) || all(ray.direction == 0)) group.y = 0;

    [loop] while (true) {
        [branch] if (!none_left(group) && next_leaves.waiting == 0) {
            uint child = first_child(group.y & BVH_CHILD_NODES, local.inverse);
            Node node = load_node(group.x + countbits(group.y >> 8 & (child - 1)));
            group.y ^= child;
            uint2 siblings = group;
            bool is_instance = BVH_TOP_LEVEL && node.links.w != 0;
            [branch] if (is_instance) {
                local = enter_instance(node, ray);
                group = only_child(node.z.x);
            } else {
                uint entered = entered_children(node, local, ray.start, hit.distance);
                group = uint2(node.links.x, (entered & BVH_CHILD_NODES) | node.links.z << 8);
                Leaves found = {entered >> 8, node.links.z >> 8, node.links.y, local.instance, local.stride};
                next_leaves = found;
            }

            [branch] if (none_left(group)) {
                group = siblings;
            } else if (!none_left(siblings)) {
                stack[top] = siblings;
                top++;
            }
            if (is_instance) instance_top = top;
            [branch] if (none_left(group) && top > 0) {
                [branch] if (BVH_TOP_LEVEL && top == instance_top) {
                    local = tree_ray(ray.origin, ray.direction);
                    instance_top = 0;
                }
                top--;
                group = stack[top];
            }
        }

        refill(leaves, next_leaves);
        [branch] if (leaves.waiting != 0) intersect_next_triangle(leaves, ray, shear, hit);
        refill(leaves, next_leaves);
        if ((hit.corners & ray.sufficient) != 0 || (none_left(group) && leaves.waiting == 0)) break;
    }
    return hit;
}

#endif
