// How geometry and instances lie in GPU memory.
//
// Hot data is kept in typed buffers of 16-byte rows, because vkd3d reads a structured buffer 4 bytes at a time.
// Each structure here is a whole number of rows, and geometry.hlsli loads it.
#ifndef BURNISH_SHARED_GEOMETRY_H
#define BURNISH_SHARED_GEOMETRY_H

#include "shared/types.h"

SHARED_BEGIN

// A pixel's identity is (index into the visible clusters) << 7 | triangle. The list starts at 1, so 0 is nothing.
SHARED_CONST uint TRIANGLE_BITS = 7;
#define CLUSTER_CAPACITY 128u
SHARED_CONST uint MAX_VISIBLE_CLUSTERS = 1u << 25;

// Culling takes a chunk of this many clusters at a time.
SHARED_CONST uint CHUNK_CAPACITY = 8;

struct VertexPosition {
    float3 position;
    uint normal;  // Octahedral, 16 bits each way.
};
SHARED_SIZE(VertexPosition, 16)

struct VertexAttributes {
    float2 uv;
    uint tangent;          // Octahedral.
    float bitangent_sign;  // Its low 16 bits are the high ones of a float: the error of the vertex's level of detail.
};
SHARED_SIZE(VertexAttributes, 16)

// Only for primitives with INSTANCE_EXTRAS.
struct VertexExtras {
    float2 uv;
    uint2 color;  // Four half floats.
};
SHARED_SIZE(VertexExtras, 16)

// Each cluster has vertices of its own, so a triangle is three 8-bit indices in one word.
// A chunk is stored as a Cluster too: its "triangles" are the clusters in it. If it is one of a mesh's levels of
// detail, its `first_vertex` is its first ClusterCut, and its cone holds two errors: in `cone_sine` the greatest
// coarser one in it, and in `cone_axis` the least own one from it on. Both grow from chunk to chunk.
struct Cluster {
    uint first_vertex;
    uint first_triangle;
    uint vertex_count;
    uint triangle_count;
    float3 center;
    uint cone_axis;   // The mean of the triangles' normals, octahedral.
    float3 extent;    // Half the bounding box.
    float cone_sine;  // Of the largest angle between a normal and the axis.
};
SHARED_SIZE(Cluster, 48)
SHARED_CONST float NO_CONE = 2;  // The sine of normals that spread too far for a cluster ever to face away.

// A primitive's chunks. It is among the clusters, and has its box where they have theirs.
struct ChunkTable {
    uint first;  // Of the primitive itself.
    uint count;
    uint first_of_levels;  // Of all its levels of detail, from the finest on.
    uint count_of_levels;
    float3 center;
    float radius;  // Around the spheres of all its ClusterCuts.
    float3 extent;
    uint unused;
};
SHARED_SIZE(ChunkTable, 48)

// A cluster is drawn if its own error is too small to see, and that of the clusters that can replace it is not.
// This too is among the clusters.
struct ClusterCut {
    float4 own_sphere;
    float4 coarser_sphere;
    float own_error;
    float coarser_error;  // NO_COARSER if there are none.
    uint2 unused;
};
SHARED_SIZE(ClusterCut, 48)
SHARED_CONST float NO_COARSER = 3e38f;

SHARED_CONST uint INSTANCE_HIDDEN = 1u << 0;
SHARED_CONST uint INSTANCE_MIRRORED = 1u << 1;
SHARED_CONST uint INSTANCE_DOUBLE_SIDED = 1u << 2;
SHARED_CONST uint INSTANCE_MASKED = 1u << 3;  // Its alpha decides which samples it covers.
SHARED_CONST uint INSTANCE_NORMALS = 1u << 4;
SHARED_CONST uint INSTANCE_TANGENTS = 1u << 5;
SHARED_CONST uint INSTANCE_EXTRAS = 1u << 6;
SHARED_CONST uint INSTANCE_DEFORMED = 1u << 7;  // Its vertices and clusters are written on the GPU.
// Lines and points are quads, whose vertices are (start, start, end, end), pulled a pixel apart on the screen.
SHARED_CONST uint INSTANCE_LINES = 1u << 8;
SHARED_CONST uint INSTANCE_POINTS = 1u << 9;
SHARED_CONST uint INSTANCE_NO_SHADOW = 1u << 10;
SHARED_CONST uint INSTANCE_DISPLACED_COPY = 1u << 11;  // It stands for patches: see patch_meshes.h.
SHARED_CONST uint INSTANCE_PATCHED = 1u << 12;         // The camera draws those instead.

// One primitive, placed once.
struct Instance {
    float4 world_from_mesh[3];  // Rows.
    uint flags;
    uint material;
    uint bin;
    uint extras_offset;  // From a vertex's index to that of its VertexExtras, modulo 2^32.
};
SHARED_SIZE(Instance, 64)

// Instances are sorted by how they are rasterised.
SHARED_CONST uint BUCKET_SINGLE_SIDED = 0;
SHARED_CONST uint BUCKET_DOUBLE_SIDED = 1;
SHARED_CONST uint BUCKET_MASKED = 2;  // Lines and points too.
SHARED_CONST uint BUCKET_TRANSPARENT = 3;
#define BUCKET_COUNT 4u

// A culling item is (instance, ChunkTable), or a gap with NO_INSTANCE.
SHARED_CONST uint NO_INSTANCE = 0xffffffffu;

SHARED_END
#endif
