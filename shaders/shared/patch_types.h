// How patches lie in GPU memory, and what the passes that tessellate them share. See docs/tessellation.md.
#ifndef BURNISH_SHARED_PATCHES_H
#define BURNISH_SHARED_PATCHES_H

#include "shared/types.h"

SHARED_BEGIN

// The values of a shader's SHAPE.
SHARED_CONST uint SHAPE_TRIANGLE = 0;
SHARED_CONST uint SHAPE_QUAD = 1;
SHARED_CONST uint SHAPE_BEZIER = 2;
SHARED_CONST uint SHAPE_ISOLINE = 3;  // Lines along a Bezier patch.

// One corner of one patch, as vertices of its mesh. Corners go counter-clockwise, and edge i runs
// from corner i to the next. All but `own` are the same for every patch that has the corner, or the edge.
struct PatchCorner {
    uint own;       // What the corner is shaded with, and CORNER_ bits.
    uint welded;    // Gives its position, the direction of its displacement, and the UV of its height.
    uint next;      // Gives its UV along its edge.
    uint previous;  // And along the edge before.
    float length;   // The mean of the edges that meet here.
    float uv_length;
    // The two vertices whose normals curve its edge, in the order of `welded`, or NO_CURVE. For a Bezier patch
    // `curve_start` is the first of three control points: along its edge, along the edge before, and inside.
    uint curve_start;
    uint curve_end;
};
SHARED_SIZE(PatchCorner, 32)

SHARED_CONST uint CORNER_VERTEX = (1u << 28) - 1;
// Two bits of corner i name the corner that is i-th in the order of `welded`.
SHARED_CONST uint CORNER_ORDER_SHIFT = 28;
SHARED_CONST uint CORNER_PINNED = 1u << 30;  // It touches another material, so it stays where it is.
SHARED_CONST uint NO_CURVE = 0xffffffffu;

// A tessellated primitive in one pose.
struct PatchMeshRecord {
    float3 map_u;  // KHR_texture_transform of the height map.
    float height_factor;
    float3 map_v;
    float height_offset;
    float2 height_range;  // The least and the greatest displacement.
    float2 map_size;

    uint map_flags;       // UV_ of shared/material_types.h.
    float texels_per_uv;  // 0 without a height map.
    uint geometry_flags;  // INSTANCE_.
    uint by_shader;       // Its material's shader displaces it, and no height map.

    uint first_corner;
    uint first_vertex;
    uint extras_offset;
    uint patch_count;

    // In the displaced copy a patch's edge has `splits` parts of `divisions` segments. So the patch is that many pieces
    // each way, or for each of its strands, and a cluster holds whole pieces.
    uint divisions;
    uint splits;
    uint pieces_per_cluster;
    uint strands;  // 0 unless it has isolines.

    uint copy_first_cluster;
    uint copy_cluster_count;
    uint copy_first_vertex;
    uint copy_extras_offset;
};
SHARED_SIZE(PatchMeshRecord, 112)

// Consecutive instances of one mesh. A dispatch has a slot for each of their patches, or for each cluster of the copy.
struct PatchRun {
    uint first_slot;
    uint mesh;
    uint first_instance;
    uint first_entry;  // In the visible clusters, which keep an entry for each cluster of each instance's copy.
};
SHARED_SIZE(PatchRun, 16)

// The runs that one dispatch or draw takes. They have one shape, and one bin of materials.
struct PatchBatchConstants {
    uint first_run;
    uint run_count;
    uint slots;
    uint first_draw;  // In `patch_draws`, which keeps room for each slot.
    uint number;      // Among the list's batches.
    uint masked;
    uint2 unused;
};
SHARED_SIZE(PatchBatchConstants, 32)

// Which of the listed patches are drawn.
struct PatchPhaseConstants {
    uint phase;          // PHASE_ of shared/raster_types.h.
    uint history_words;  // A power of two.
    uint pyramid_mips;
    uint unused;
};
SHARED_SIZE(PatchPhaseConstants, 16)

// As burnish::TessellationMode and burnish::Partitioning.
SHARED_CONST uint MODE_FIXED = 2;
SHARED_CONST uint MODE_DISTANCE = 3;
SHARED_CONST uint PARTITION_INTEGER = 0;
SHARED_CONST uint PARTITION_ODD = 1;

struct TessellationConstants {
    float4 eye;        // As RasterView's.
    float2 distances;  // Near and far.
    float2 factors;    // At those distances. Both are the fixed factor in MODE_FIXED.
    uint mode;
    uint partitioning;
    float cap;
    float edge_pixels;
    float budget;  // Triangles.
    uint culling;
    // Each patch is an instance of the draw. Mesa 22's lavapipe numbers a batch's tessellated vertices in 16 bits.
    uint one_by_one;
    uint diced;  // In compute, and not by the hardware.
};
SHARED_SIZE(TessellationConstants, 64)

#define PATCH_GROUP 64u

// `patch_budget` counts the triangles, in sixteens, that the frame would have with its factors scaled by
// 2^(-step / 3). The word after those is the scale that was chosen.
#define BUDGET_STEPS 20u
SHARED_CONST uint BUDGET_UNIT = 16;

// Dicing cuts a patch's grid into tiles of at most this many cells each way. A tile is a cluster, with a thread for
// each vertex. One that is not its patch's only tile has at least LEAST_TILE_VERTICES.
SHARED_CONST uint TILE_CELLS = 7;
#define DICE_GROUP 64u
SHARED_CONST uint LEAST_TILE_VERTICES = 10;
SHARED_CONST uint TILE_SEGMENTS = 16;  // Of isolines, with four vertices each.

struct DiceConstants {
    uint draws;
    uint batches;
    uint tile_capacity;
    uint vertex_capacity;  // There is room for two triangles with each.
};

// The words of `dice_counts`.
SHARED_CONST uint DICED_PATCHES = 0;
SHARED_CONST uint DICED_TRIANGLES = 1;
SHARED_CONST uint DICED_VERTICES = 2;
SHARED_CONST uint DICED_WORDS = 3;

// The words of `batch_tiles` for each batch. The first three are the arguments of a dispatch with a group for each
// tile.
SHARED_CONST uint BATCH_FIRST_TILE = 3;
SHARED_CONST uint BATCH_TILE_END = 4;
SHARED_CONST uint BATCH_EARLIER_TILES = 5;  // Those of the first phase, which the others are counted from.
SHARED_CONST uint BATCH_TILE_WORDS = 6;

struct MapSampleConstants {
    uint count;
    float mip;
};

// A texel of a relief map's first mip covers at least this many texels of its height map, each way.
SHARED_CONST uint RELIEF_BLOCK = 8;

SHARED_END
#endif
