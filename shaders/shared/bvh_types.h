// The bounding volume hierarchy that rays are traced through, and the work of building it.
//
// A node has eight children, whose boxes lie on a grid of 255 steps across its own (Ylitie, Karras and Laine 2017,
// "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs"). Its five rows of four words are spread
// over three buffers, so that none fills up before the geometry's own do.
//
//   bvh_links        first child node, first triangle, contents, and for an instance 1 + its index in the top level
//   bvh_boxes0, 1    the grid's origin and steps; then for x, y and z, 8 bytes of low planes and 8 of high planes
//   bvh_references   for a triangle of a mesh's tree: its cluster's first vertex, its corners in it, and its part
//   bvh_corners0-2   for a triangle of the merged tree: a corner in world space, and one of those three words
//
// In the top level, an instance is a node too. In place of boxes it has three rows, each with a row of the inverse of
// its linear part and a component of its translation, and then its root, instance, stride and rounding error.
#ifndef BURNISH_SHARED_BVH_H
#define BURNISH_SHARED_BVH_H

#include "shared/types.h"

SHARED_BEGIN

// A node's contents have a bit for each child that is a node, and then three bits for each child's triangles.
SHARED_CONST uint BVH_CHILD_NODES = 0xff;
SHARED_CONST uint BVH_LEAF_SIZE = 3;

// Traversal keeps an entry for each level of the top level and of one tree below it. No build exceeds half of this.
#define BVH_STACK 48u

// bvh_flags has the root, and then these for each instance.
SHARED_CONST uint BVH_NO_ROOT = 0xffffffffu;
SHARED_CONST uint BVH_MERGED = 1u << 0;                  // Its triangles in the merged tree count.
SHARED_CONST uint BVH_INSTANCED = 1u << 1;               // Those in its mesh's tree do.
SHARED_CONST uint TRIANGLE_HIDDEN_CLOCKWISE = 1u << 24;  // From the camera, which culls back faces.
SHARED_CONST uint TRIANGLE_HIDDEN_COUNTERCLOCKWISE = 1u << 25;
SHARED_CONST uint TRIANGLE_TRANSPARENT = 1u << 26;  // Blended or transmissive.
SHARED_CONST uint TRIANGLE_SOLID = 1u << 27;        // Neither that nor masked.
// It is of a displaced copy whose patches the camera draws. Bits 8 to 23 are then the top half of a float: the most
// that those can be beneath it, which is negative if the instance is mirrored. See is_buried_under.
SHARED_CONST uint TRIANGLE_OVER_PATCHES = 1u << 28;

// What a tree's leaves are.
#define BVH_OF_CORNERS 0
#define BVH_OF_REFERENCES 1
#define BVH_OF_INSTANCES 2

// Triangles of one primitive that go into one tree.
struct BvhRange {
    uint first_item;
    uint first_triangle;
    uint first_cluster;
    uint cluster_count;
    uint tree;
    uint part;      // A hit's instance is that of its BvhInstance + part * stride.
    uint instance;  // Whose transform is applied to them, or NO_INSTANCE.
};
SHARED_SIZE(BvhRange, 28)

// A leaf of the top level.
struct BvhInstance {
    uint root;
    uint instance;  // NO_INSTANCE for a tree in world space, whose parts are instances.
    uint stride;
    uint placing;  // An instance whose transform all its parts have, or NO_INSTANCE.
};
SHARED_SIZE(BvhInstance, 16)

// One group merges up to this many neighbouring subtrees.
#define BVH_WINDOW 256u

struct BvhWindow {
    uint first;
    uint count;
    uint target;      // How many subtrees are to be left. One is the root.
    uint height;      // That none may exceed.
    uint first_pair;  // For the binary nodes that it makes.
    uint output;      // Where the subtrees that are left go. For a root, the tree's first item.
    uint tree;
};
SHARED_SIZE(BvhWindow, 28)

#define BVH_GROUP 64u

// A forest is the trees that are built together. Its nodes are in order of depth, so the roots come first.
struct BvhConstants {
    uint item_count;
    uint range_count;
    uint first_node;
    uint first_triangle;
    uint leaf_size;     // 0 in the top level.
    uint radius;        // How far a subtree looks for another to merge with.
    uint step;          // Of a stage that takes several dispatches: the length of sorted runs, the round, or the depth.
    uint count;         // The windows of this round, or the threads for this depth.
    uint child_height;  // The most that the binary subtree of a child may have at this depth.
};
SHARED_SIZE(BvhConstants, 36)

SHARED_END
#endif
