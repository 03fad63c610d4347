#include "render/raster/rasterizer.h"

#include <algorithm>

#include "render/raster/compute_raster.h"
#include "render/raster/depth_pyramid.h"
#include "render/raster/hardware_raster.h"
#include "render/raster/patch_raster.h"
#include "render/raster/raster_target.h"

namespace burnish::render {
namespace {

/// With fewer clusters or patches in each view, drawing them all costs less than a second phase.
constexpr std::uint64_t worth_occluding = 4096;

/// Views are taken in batches that could show at most this many clusters.
constexpr std::uint64_t clusters_in_a_batch = 1U << 24;
/// Beyond the views that the constants hold, the limit is lower, which keeps the queues of triangles short.
constexpr std::uint64_t clusters_in_many_views = 1U << 20;

bool too_small_to_cull(const RasterRun& run) {
    return run.job.raster == Raster::compute && run.job.lod_error == 0 &&
           run.work.clusters * run.views.size() <= run.scene.tuning().most_unculled_clusters;
}

void draw_run(RasterRun& run, const RasterTarget& target, CullHistory* history, PatchRaster* patches) {
    run.graph.pass(run.job.draw_pass);
    clear_views(run, target);
    if (run.work.clusters == 0) return;
    const bool unculled = history != nullptr && too_small_to_cull(run);
    if (unculled) list_everything(run, *history);

    const bool occlusion = history != nullptr && !unculled && run.job.culling &&
                           std::max(run.work.clusters, patches != nullptr ? patches->count() : 0) >= worth_occluding;
    ChunkList chunks;
    if (occlusion) {
        chunks = cull_first_phase(run, *history);
    } else if (!unculled) {
        cull(run);
    }

    std::optional<HardwareRaster> hardware;
    std::optional<ComputeRaster> compute;
    if (run.job.raster != Raster::compute) hardware.emplace(run, target);
    if (run.job.raster != Raster::hardware) compute.emplace(run, target);
    const auto draw_phase = [&] {
        run.graph.pass(run.job.draw_pass);
        if (hardware) hardware->draw();
        if (compute) compute->draw_depth();
    };

    draw_phase();
    if (patches != nullptr) patches->draw_first_phase(run, target, occlusion ? history : nullptr);
    if (occlusion) {
        run.graph.pass(run.job.cull_pass);
        if (hardware) hardware->merge_depth();
        const gpu::Texture pyramid = build_depth_pyramid(run.graph, target.depth_view(),
                                                         {target.depth.desc().width, target.depth.desc().height});
        if (patches != nullptr) patches->draw_second_phase(pyramid, *history);
        cull_second_phase(run, chunks, *history, pyramid);
        draw_phase();
    }
    if (patches != nullptr) {
        patches->merge();
        run.graph.pass(run.job.draw_pass);
    }
    if (compute && target.identity) compute->draw_identity();
    if (hardware) hardware->merge_all();
}

}  // namespace

std::size_t views_in_a_run(std::uint64_t clusters) {
    const std::uint64_t most =
        std::clamp<std::uint64_t>(clusters_in_many_views / (clusters + 1), CONSTANT_VIEWS, hlsl::MAX_VIEWS);
    return std::clamp<std::uint64_t>(clusters_in_a_batch / (clusters + 1), 1, most);
}

gpu::Buffer rasterize(gpu::Graph& graph, const GpuScene& scene, const Feedback& feedback, const RasterJob& job,
                      const RasterTarget& target, CullHistory* history, PatchRaster* patches) {
    // Only compute can run a material's own shader for each sample.
    if (job.raster != Raster::compute && scene.materials().any_shader(&ShaderTraits::cuts)) {
        RasterJob in_compute = job;
        in_compute.raster = Raster::compute;
        return rasterize(graph, scene, feedback, in_compute, target, history, patches);
    }
    const CullItems::Bucket work = scene.cull_items().span(job.first_bucket, job.last_bucket);
    const std::size_t batch = views_in_a_run(work.clusters);

    gpu::Buffer visible_clusters;
    for (std::size_t first = 0; first < job.views.size(); first += batch) {
        RasterRun run(graph, scene, feedback, job,
                      std::span(job.views).subspan(first, std::min(batch, job.views.size() - first)));
        draw_run(run, target, job.views.size() <= batch ? history : nullptr, patches);
        visible_clusters = run.visible_clusters;
    }
    return visible_clusters;
}

}  // namespace burnish::render
