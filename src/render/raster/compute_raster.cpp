#include "render/raster/compute_raster.h"

#include "gpu/failure.h"
#include "render/core/fill.h"
#include "shaders/coarse_depth.h"
#include "shaders/compute_raster.h"

namespace burnish::render {
namespace {

int raster_mode(const RasterRun& run, const Peeling* peeling) {
    if (peeling != nullptr) return 2;
    const bool masked = run.job.last_bucket >= hlsl::BUCKET_MASKED &&
                        run.scene.cull_items().span(hlsl::BUCKET_MASKED, run.job.last_bucket).clusters > 0;
    return masked ? 1 : 0;
}

/// The coarse depth costs a dispatch, which only the shadow maps of large scenes earn back.
bool wants_cells(const RasterRun& run, const RasterTarget& target) {
    return run.job.culling && !target.identity && run.job.samples == 1 && run.work.clusters * run.views.size() > 1024;
}

std::uint32_t small_triangle_pixels(const RasterRun& run, const RasterTarget& target) {
    const Tuning& tuning = run.scene.tuning();
    std::uint32_t pixels = target.identity ? tuning.small_triangle_pixels : tuning.small_depth_triangle_pixels;
    if (target.identity && run.views.size() >= 16) pixels = std::max(pixels, tuning.small_batch_triangle_pixels);
    return run.job.samples == 1 ? pixels : pixels / 2;
}

}  // namespace

ComputeRaster::ComputeRaster(const RasterRun& run, const RasterTarget& target, const Peeling* peeling)
    : run_(run),
      mode_(raster_mode(run, peeling)),
      has_cells_(wants_cells(run, target)),
      queue_ranges_(scratch_words(run.graph, "queue ranges", hlsl::QUEUE_RANGE_WORDS)) {
    gpu::Graph& graph = run.graph;
    const std::uint64_t triangles = run.work.triangles * run.views.size();
    const std::uint64_t screen = std::uint64_t{gpu::divide_up(run.job.size.width, hlsl::TILE_WIDTH)} *
                                 gpu::divide_up(run.job.size.height, hlsl::TILE_HEIGHT);
    const hlsl::QueueConstants constants{
        .large_capacity = run.feedback.capacity(hlsl::FEEDBACK_LARGE, triangles),
        .tile_capacity = run.feedback.capacity(hlsl::FEEDBACK_TILES, triangles * screen),
        .survivor_capacity = target.identity ? run.feedback.capacity(hlsl::FEEDBACK_SURVIVORS, triangles) : 0,
        .small_pixels = small_triangle_pixels(run, target),
        .first_layer = peeling != nullptr && !peeling->nearer.depth ? 1U : 0U,
        .diced = run.diced ? 1U : 0U};

    const gpu::Buffer large = graph.buffer(
        "large triangles",
        {std::uint64_t{constants.large_capacity} * LARGE_TRIANGLE_ROWS, 16, DXGI_FORMAT_R32G32B32A32_UINT});
    const gpu::Buffer tiles = graph.buffer("tile queue", {constants.tile_capacity, 8, DXGI_FORMAT_R32G32_UINT});
    const gpu::Buffer survivors = scratch_words(graph, "survivor queue", constants.survivor_capacity);
    bindings_ = run.bindings + gpu::Bindings{gpu::root_constants(constants),  {"depth_target", target.depth},
                                             {"final_depth", target.depth},   {"identity_target", target.identity},
                                             {"large_output", large},         {"large_triangles", large},
                                             {"tile_output", tiles},          {"tile_queue", tiles},
                                             {"survivor_output", survivors},  {"survivor_queue", survivors},
                                             {"range_output", queue_ranges_}, {"queue_ranges", queue_ranges_}};
    if (peeling == nullptr) return;
    const auto or_opaque = [&](const gpu::Texture& texture) { return texture ? texture : peeling->opaque_depth; };
    bindings_ += {{"opaque_depth", peeling->opaque_depth},
                  {"nearer_depth", or_opaque(peeling->nearer.depth)},
                  {"nearer_identity", or_opaque(peeling->nearer.identity)}};
}

/// Those of the materials whose shaders give their alpha.
void ComputeRaster::draw_cut_tiles(bool identity) {
    if (mode_ == 0 || run_.diced) return;
    gpu::Graph& graph = run_.graph;
    for (const auto& [key, bin] : run_.scene.materials().bins()) {
        if (!bin.has(&ShaderTraits::cuts) || (mode_ == 2 && !bin.transparent)) continue;
        const std::string name =
            gpu::text("custom/cut_tiles.run MODE=", mode_, " SAMPLES=", run_.job.samples, " MATERIAL=", bin.level);
        const hlsl::CutConstants constants{bin.number, bin.slots, identity ? 1U : 0U};
        graph.bind(bin.program->kernel(name), bindings_ + gpu::Bindings{{"cut", graph.constants(constants)}},
                   queue_ranges_);
        graph.set_table(bin.table);
        graph.dispatch_indirect((identity ? hlsl::QUEUE_ALL_TILES_DISPATCH : hlsl::QUEUE_NEW_TILES_DISPATCH) *
                                sizeof(std::uint32_t));
    }
}

void ComputeRaster::draw_depth() {
    gpu::Graph& graph = run_.graph;
    const auto samples = static_cast<int>(run_.job.samples);
    graph.bind(shaders::compute_raster::draw_clusters(mode_, samples), bindings_, run_.draw_ranges);
    graph.dispatch_indirect(hlsl::RANGE_DISPATCH * sizeof(std::uint32_t));
    graph.dispatch(shaders::compute_raster::count_queues(), bindings_, {});
    if (has_cells_) {
        graph.bind(shaders::coarse_depth::cover_cells(), bindings_, queue_ranges_);
        graph.dispatch_indirect(hlsl::QUEUE_COVER_DISPATCH * sizeof(std::uint32_t));
    }
    graph.bind(has_cells_ ? shaders::coarse_depth::draw_open_cells(mode_)
                          : shaders::compute_raster::draw_tiles(mode_, samples, 0),
               bindings_, queue_ranges_);
    graph.dispatch_indirect(hlsl::QUEUE_NEW_TILES_DISPATCH * sizeof(std::uint32_t));
    draw_cut_tiles(false);
}

void ComputeRaster::draw_identity() {
    gpu::Graph& graph = run_.graph;
    const auto samples = static_cast<int>(run_.job.samples);
    graph.bind(shaders::compute_raster::draw_survivors(mode_, samples), bindings_, queue_ranges_);
    graph.dispatch_indirect(hlsl::QUEUE_SURVIVORS_DISPATCH * sizeof(std::uint32_t));
    graph.bind(shaders::compute_raster::draw_tiles(mode_, samples, 1), bindings_, queue_ranges_);
    graph.dispatch_indirect(hlsl::QUEUE_ALL_TILES_DISPATCH * sizeof(std::uint32_t));
    draw_cut_tiles(true);
}

}  // namespace burnish::render
