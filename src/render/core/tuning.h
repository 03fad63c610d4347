// All that the renderer does differently from one adapter to another. No pass asks what kind of adapter it has.
#pragma once

#include <burnish/device.h>

namespace burnish::render {

/// How much work is worth doing. The defaults were measured on a GPU.
struct Budgets {
    std::uint32_t still_samples = 32;
    std::uint32_t large_still_samples = 32;  ///< From 1.5 million pixels on.
    bool fine_still_tessellation = true;
    bool dice_by_default = true;  ///< Or else patches go to the hull and domain stages, unless compute is asked for.
    std::uint32_t copy_triangles = 1U << 21;  ///< Of one displaced copy: about one for each pixel of a large picture.
    std::uint32_t scene_copy_triangles = 1U << 22;  ///< Of all copies, in all their instances.
    std::uint32_t scene_patches = 1U << 19;         ///< That splitting may make, in all instances.
    std::uint32_t subdivided_triangles = 1U << 23;  ///< For each mesh, unless its levels are given.
    std::uint64_t triangles_worth_lod = 1U << 23;   ///< In all instances. Smaller scenes are drawn whole by default.
    std::uint32_t anisotropy = 16;
    bool thorough_environment_filter = true;

    /// The most cells that a view has for real-time global illumination. Each traces one path in a frame.
    std::uint32_t moving_cells = 1U << 18;
    std::uint32_t finished_cells = 1U << 20;
    std::uint32_t settling_frames = 32;  ///< The most that a finished picture traces.

    std::uint64_t paths_in_picture = 1U << 28;  ///< At most, if the next two allow.
    std::uint32_t least_paths_in_pixel = 32;    ///< Of that limit. A tile that has converged stops earlier.
    std::uint32_t most_paths_in_pixel = 256;
    std::uint32_t first_paths_in_pixel = 16;  ///< Before any tile may stop.
    float tolerated_noise = 0.02F;            ///< Of the display's range, before denoising.
    std::uint32_t path_slots = 1U << 20;      ///< That keep the adapter busy.
    double submission_ms = 250;
    std::uint32_t emitter_points = 1U << 16;
    std::uint32_t light_candidates = 8;

    /// The most that are built at once, with about 170 bytes of scratch memory for each. The merged tree has no more.
    std::uint32_t bvh_batch_triangles = 1U << 22;
    std::uint32_t bvh_search_radius = 16;  ///< The neighbours on each side that a subtree may merge with.
    /// Up to so many triangles in all their instances, even shared meshes go into the BVH's merged tree.
    std::uint32_t most_merged_shared_triangles = 1U << 19;

    /// The samples of all the views that are drawn together. They take the memory of one picture of that size.
    std::uint32_t atlas_samples = 1U << 23;
    std::uint32_t atlas_shadow_texels = 1U << 26;  ///< And those of their shadow maps.

    /// A GPU draws hundreds of clusters at once, so culling fewer only adds its latency.
    std::uint64_t most_unculled_clusters = 1024;
    /// One thread draws a triangle of up to so many pixels. A GPU waits for its slowest thread, while a CPU pays for
    /// every thread of a tile.
    std::uint32_t small_triangle_pixels = 28;
    std::uint32_t small_depth_triangle_pixels = 64;
    std::uint32_t small_batch_triangle_pixels = 100;  ///< Many views keep a GPU busy while it waits.
    bool shade_only_covered_blocks = false;  ///< Pays where threads that have returned still run the whole shader.
    bool copy_in_compute = true;             ///< Or else with CopyTextureRegion.
};

/// What a driver gets wrong.
struct Quirks {
    /// Mesa 22's lavapipe numbers a batch's tessellated vertices in 16 bits.
    bool draw_patches_singly = false;
    /// Lavapipe ends a thread's loops after 65,535 rounds in all.
    bool limited_loops = false;
};

struct Tuning : Budgets, Quirks {};

Tuning tuning_for(const AdapterInfo& adapter);

}  // namespace burnish::render
