#include "render/raster/raster_job.h"

#include <algorithm>

#include "render/core/fill.h"
#include "render/core/rows.h"

namespace burnish::render {
namespace {

/// A cluster this wide has triangles of some 30 pixels, from where on a full graphics pipeline is the faster.
constexpr float hybrid_cluster_pixels = 64;

float hardware_pixels(Raster raster) {
    if (raster == Raster::hardware) return 0;
    return raster == Raster::hybrid ? hybrid_cluster_pixels : 1e9F;
}

}  // namespace

RasterRun::RasterRun(gpu::Graph& graph, const GpuScene& scene, const Feedback& feedback, const RasterJob& job,
                     std::span<const hlsl::RasterView> views)
    : graph(graph),
      scene(scene),
      feedback(feedback),
      job(job),
      views(views),
      work(scene.cull_items().span(job.first_bucket, job.last_bucket)) {
    const std::uint32_t capacity =
        feedback.capacity(hlsl::FEEDBACK_VISIBLE, work.clusters * views.size() + 1 + job.reserved_entries);
    visible_clusters = graph.buffer("visible clusters", {capacity, 8, DXGI_FORMAT_R32G32_UINT});
    draw_ranges = scratch_words(graph, "draw ranges", hlsl::RANGE_WORDS);

    hlsl::RasterConstants constants{};
    constants.target_size = {job.size.width, job.size.height};
    constants.samples = job.samples;
    constants.two_sided = job.two_sided ? 1 : 0;
    constants.view_count = static_cast<std::uint32_t>(views.size());
    constants.skipped_instances = job.skipped_instances | hlsl::INSTANCE_HIDDEN;
    constants.visible_capacity = capacity;
    constants.hardware_pixels = hardware_pixels(job.raster);
    constants.lod_error = job.lod_error;
    gpu::Buffer view_rows;
    if (views.size() <= CONSTANT_VIEWS) {
        std::ranges::copy(views, constants.views);
    } else {
        view_rows = upload_scratch(graph, "raster views", std::as_bytes(views), sizeof(glm::uvec4),
                                   DXGI_FORMAT_R32G32B32A32_UINT);
    }

    const gpu::Groups cell_counts = gpu::tiles(job.size.width, job.size.height, hlsl::CELL);
    const gpu::Texture cells = graph.texture("coarse depth", {cell_counts.x, cell_counts.y, DXGI_FORMAT_R32_UINT});

    bindings = scene.bindings() +
               gpu::Bindings{{"raster", graph.constants(constants)},
                             {"raster_view_rows", view_rows},
                             {"visible_clusters", visible_clusters},
                             {"draw_ranges", draw_ranges},
                             {"cell_output", cells},
                             {"cells", cells},
                             {"queue_counts", scratch_words(graph, "queue counts", hlsl::QUEUE_COUNT_WORDS)},
                             {"feedback", feedback.buffer()}};
}

}  // namespace burnish::render
