#include "render/core/tuning.h"

namespace burnish::render {

Tuning tuning_for(const AdapterInfo& adapter) {
    if (!adapter.software) return {};
    const Budgets budgets{.still_samples = 8,
                          .large_still_samples = 4,
                          .fine_still_tessellation = false,
                          .dice_by_default = false,
                          .copy_triangles = 1U << 19,
                          .scene_copy_triangles = 1U << 21,
                          .scene_patches = 1U << 18,
                          .subdivided_triangles = 1U << 20,
                          .triangles_worth_lod = 1U << 20,
                          .anisotropy = 1,  // Lavapipe's filter is very slow, and blurs even where it magnifies.
                          .thorough_environment_filter = false,
                          .moving_cells = 1U << 13,
                          .finished_cells = 1U << 16,
                          .settling_frames = 8,
                          .paths_in_picture = 1U << 22,
                          .least_paths_in_pixel = 4,
                          .most_paths_in_pixel = 64,
                          .first_paths_in_pixel = 4,
                          .tolerated_noise = 0.03F,
                          .path_slots = 1U << 16,
                          .submission_ms = 60'000,  // No watchdog waits for a CPU.
                          .emitter_points = 1U << 13,
                          .light_candidates = 4,
                          .bvh_batch_triangles = 1U << 20,
                          .bvh_search_radius = 8,
                          .most_merged_shared_triangles = 1U << 17,
                          .atlas_samples = 1U << 20,
                          .atlas_shadow_texels = 1U << 23,
                          .most_unculled_clusters = 16,
                          .small_triangle_pixels = 128,
                          .small_depth_triangle_pixels = 128,
                          .shade_only_covered_blocks = true,
                          .copy_in_compute = false};
    return {budgets, {.draw_patches_singly = true, .limited_loops = true}};
}

}  // namespace burnish::render
