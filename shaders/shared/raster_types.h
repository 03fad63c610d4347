// What culling and the rasterisers share.
#ifndef BURNISH_SHARED_RASTER_H
#define BURNISH_SHARED_RASTER_H

#include "shared/geometry_types.h"

SHARED_BEGIN

// A camera, or one face of a shadow, and its part of the target.
struct RasterView {
    float4x4 clip_from_world;  // Depth is reversed.
    float4 eye;                // (position, 1), or (direction toward the viewer, 0) if orthographic.
    uint2 offset;              // In pixels.
    uint2 size;
    uint3 unused;
    uint pose;  // Which of the ViewInstances it sees.
};
SHARED_SIZE(RasterView, 112)

// For custom/cut_tiles.hlsli.
struct CutConstants {
    uint bin;
    uint slots;
    uint identity;  // Or else it draws depth.
    uint unused;
};
SHARED_SIZE(CutConstants, 16)

// A visible cluster is (instance | view % 256 << 24, cluster | view / 256 << 26).
SHARED_CONST uint INSTANCE_BITS = 24;
SHARED_CONST uint CLUSTER_BITS = 26;
SHARED_CONST uint MAX_VIEWS = 1u << 14;

// So many views fit in the constants. More are in a buffer, which costs a copy.
#define CONSTANT_VIEWS 256u

struct RasterConstants {
    uint2 target_size;  // In pixels.
    uint samples;
    uint two_sided;  // Back faces are drawn whatever the material says, as shadows need.
    uint view_count;
    uint skipped_instances;  // INSTANCE_ flags.
    uint visible_capacity;
    float hardware_pixels;  // Clusters that span at least this many go to the hardware.
    float lod_error;        // In pixels. 0 draws every mesh whole.
    uint3 unused;
    RasterView views[CONSTANT_VIEWS];
};

// The words of `draw_ranges`, which culling writes and both rasterisers read.
SHARED_CONST uint RANGE_DISPATCH = 0;  // Dispatch arguments: a group for each cluster of the compute range.
SHARED_CONST uint RANGE_COMPUTE_FIRST = 3;
SHARED_CONST uint RANGE_COMPUTE_COUNT = 4;
SHARED_CONST uint RANGE_END = 5;                // Where the visible list ends.
SHARED_CONST uint RANGE_HARDWARE_DISPATCH = 6;  // A group for each cluster for the hardware.
SHARED_CONST uint RANGE_SUMS_DISPATCH = 9;      // A thread for each of those.
SHARED_CONST uint RANGE_BUCKET_FIRST = 12;      // For each bucket, its first cluster for the hardware; then their end.
SHARED_CONST uint RANGE_WORDS = RANGE_BUCKET_FIRST + BUCKET_COUNT + 1;

SHARED_CONST uint PHASE_EVERYTHING = 0;  // No culling at all.
SHARED_CONST uint PHASE_ONLY = 1;        // No occlusion culling.
SHARED_CONST uint PHASE_FIRST = 2;       // What was visible last time.
SHARED_CONST uint PHASE_SECOND = 3;      // What else the first phase's depth does not hide.

// Threads go through the views before the items, which keeps each bucket in one run.
struct ChunkListConstants {
    uint4 bucket_ends;  // In threads.
    uint first_item;
    uint threads;
    uint culling;
    uint capacity;
    uint first_posed;  // See ViewInstances.
    uint posed_count;
};

// The words of `chunk_ranges`.
SHARED_CONST uint CHUNKS_DISPATCH = 0;  // Dispatch arguments: a thread for each chunk that is listed.
SHARED_CONST uint CHUNKS_COUNT = 3;
SHARED_CONST uint CHUNKS_BUCKET_END = 4;
SHARED_CONST uint CHUNKS_WORDS = CHUNKS_BUCKET_END + BUCKET_COUNT;

#define CULL_GROUP 64u
#define SCAN_GROUP 256u

struct CullConstants {
    uint phase;
    uint enabled;  // 0 keeps everything.
    uint pyramid_mips;
    uint first_visible;  // Entries of the list before this one are not culling's to write.
    uint history_words;  // A power of two.
    uint has_history;    // Or else everything counts as having been visible.
};

// A texel of the depth pyramid's first mip covers this many texels of the target, each way.
SHARED_CONST uint PYRAMID_STEP = 8;

struct PyramidConstants {
    uint2 size;  // Of the mip that is written.
};

// The compute rasteriser sets a large triangle up once, in this many rows, and cuts it into tiles of at most this
// many pixels. 8x8 threads draw each tile, and a group takes several, since starting a group costs time too.
#define LARGE_TRIANGLE_ROWS 9u
SHARED_CONST uint TILE_WIDTH = 64;
SHARED_CONST uint TILE_HEIGHT = 32;
#define TILES_IN_GROUP 4u
#define TILES_IN_COVER_GROUP 32u

// The coarse depth has a texel for each cell of this many pixels, each way. A tile holds the corners of 8 cells.
SHARED_CONST uint CELL = 16;
#define RASTER_GROUP 64u

// An index for the hardware is (cluster, counted from the phase's first) << 8 | vertex. With INDEX_NAMES_TRIANGLE the
// last is a triangle, and means its first vertex, which gives the pixels their identity.
SHARED_CONST uint INDEX_NAMES_TRIANGLE = 128;
SHARED_CONST uint MAX_INDEXED_CLUSTERS = 1u << 24;
SHARED_CONST uint INDEXED_DRAW_WORDS = 5;

struct IndexListConstants {
    uint capacity;  // In triangles.
    uint culling;
    uint first_vertex_flag;  // INDEX_NAMES_TRIANGLE, or 0 if only depth is wanted.
};

// A thread that clears or merges a target takes this many texels.
#define TARGET_COLUMN 4u

// The words of `queue_counts`.
SHARED_CONST uint QUEUE_TILES = 0;
SHARED_CONST uint QUEUE_SURVIVORS = 1;
SHARED_CONST uint QUEUE_LARGE = 2;
SHARED_CONST uint QUEUE_TILES_DONE = 3;
SHARED_CONST uint QUEUE_COUNT_WORDS = 4;

// The words of `queue_ranges`: four sets of dispatch arguments, and the ranges that they cover.
SHARED_CONST uint QUEUE_NEW_TILES_DISPATCH = 0;
SHARED_CONST uint QUEUE_ALL_TILES_DISPATCH = 3;
SHARED_CONST uint QUEUE_SURVIVORS_DISPATCH = 6;
SHARED_CONST uint QUEUE_FIRST_NEW_TILE = 9;
SHARED_CONST uint QUEUE_TILE_END = 10;
SHARED_CONST uint QUEUE_SURVIVOR_END = 11;
SHARED_CONST uint QUEUE_COVER_DISPATCH = 12;
SHARED_CONST uint QUEUE_RANGE_WORDS = 15;

struct QueueConstants {
    uint large_capacity;
    uint tile_capacity;
    uint survivor_capacity;  // 0 if only depth is wanted.
    uint small_pixels;       // A triangle whose box holds at most this many is drawn by one thread.
    uint first_layer;        // When peeling, no layer is nearer.
    uint diced;              // A vertex's attributes are its mask_vertex(): see dicing.hlsl.
};

// The words of `feedback`, in which the GPU tells the CPU the most that a frame needed of each thing.
SHARED_CONST uint FEEDBACK_VISIBLE = 0;
SHARED_CONST uint FEEDBACK_TILES = 1;
SHARED_CONST uint FEEDBACK_SURVIVORS = 2;
SHARED_CONST uint FEEDBACK_LAYERS = 3;
SHARED_CONST uint FEEDBACK_LARGE = 4;
SHARED_CONST uint FEEDBACK_CHUNKS = 5;
SHARED_CONST uint FEEDBACK_INDEXED = 6;
SHARED_CONST uint FEEDBACK_DICED = 7;
SHARED_CONST uint FEEDBACK_WORDS = 16;

SHARED_END
#endif
