#include "render/raster/dicing.h"

#include <vector>

#include "render/core/fill.h"
#include "render/core/rows.h"
#include "render/raster/list_places.h"
#include "shaders/dicing.h"

namespace burnish::render {

Dicer::Dicer(const RasterRun& run, const PatchList& list)
    : list_(list),
      own_(run),
      counts_(scratch_words(run.graph, "dice counts", hlsl::DICED_WORDS)),
      batch_tiles_(scratch_words(run.graph, "tiles of batches", hlsl::BATCH_TILE_WORDS * list.batches.size())) {
    gpu::Graph& graph = run.graph;
    std::vector<std::uint32_t> first_draws;
    bool masked = false;
    for (const PatchBatch& batch : list.batches) {
        first_draws.push_back(batch.constants.first_draw);
        masked = masked || batch.constants.masked != 0;
    }
    first_draws.push_back(list.draws);

    const std::uint32_t vertices = run.feedback.capacity(hlsl::FEEDBACK_DICED);
    const hlsl::DiceConstants constants{.draws = list.draws,
                                        .batches = static_cast<std::uint32_t>(list.batches.size()),
                                        .tile_capacity = list.draws + vertices / hlsl::LEAST_TILE_VERTICES,
                                        .vertex_capacity = vertices};
    const std::uint64_t tiles = constants.tile_capacity;
    const gpu::Buffer entries = graph.buffer("diced entries", {1 + tiles, 8, DXGI_FORMAT_R32G32_UINT});
    const gpu::Buffer clusters = scratch_rows(graph, "diced clusters", 3 * tiles);
    const gpu::Buffer positions = scratch_rows(graph, "diced vertices", vertices);
    const gpu::Buffer mask_values = scratch_rows(graph, "diced mask values", masked ? vertices : 1);
    const gpu::Buffer triangles = scratch_words(graph, "diced triangles", std::uint64_t{2} * vertices);
    geometry_ = {{"visible_clusters", entries},
                 {"clusters", clusters},
                 {"vertex_positions", positions},
                 {"vertex_attributes", mask_values},
                 {"cluster_triangles", triangles}};

    own_.diced = true;
    own_.work.triangles = std::uint64_t{2} * vertices;
    own_.draw_ranges = scratch_words(graph, "diced ranges", hlsl::RANGE_WORDS);
    const gpu::Bindings queues{{"draw_ranges", own_.draw_ranges},
                               {"queue_counts", scratch_words(graph, "diced queue counts", hlsl::QUEUE_COUNT_WORDS)}};
    own_.bindings += queues + geometry_;
    bindings_ = list.bindings + queues + list_places(graph, list.draws) +
                gpu::Bindings{
                    gpu::root_constants(constants),
                    {"first_draws", upload_scratch(graph, "first draws", std::span(first_draws), DXGI_FORMAT_R32_UINT)},
                    {"dice_counts", counts_},
                    {"batch_tile_output", batch_tiles_},
                    {"batch_tiles", batch_tiles_},
                    {"entry_output", entries},
                    {"cluster_output", clusters},
                    {"position_output", positions},
                    {"attribute_output", mask_values},
                    {"triangle_output", triangles}};
    graph.pass("dice");
    fill_with_zeros(graph, counts_);
}

void Dicer::dice(const gpu::Bindings& phase) const {
    gpu::Graph& graph = own_.graph;
    const Materials& materials = own_.scene.materials();
    const gpu::Bindings bindings = bindings_ + phase;
    graph.pass("dice");
    graph.dispatch(shaders::dicing::count(), bindings, groups_in_rows(gpu::divide_up(list_.draws, SCAN_GROUP)));
    graph.dispatch(shaders::dicing::scan(), bindings, {});
    for (const PatchBatch& batch : list_.batches) {
        graph.bind(batch.shader(materials, shaders::dicing::dice(batch.shape())),
                   bindings + batch_bindings(own_, batch), batch_tiles_);
        graph.set_table(batch.table(materials));
        graph.dispatch_indirect(sizeof(std::uint32_t) * hlsl::BATCH_TILE_WORDS * batch.constants.number);
    }
}

}  // namespace burnish::render
