#include "render/raster/chunk_list.h"

#include <algorithm>
#include <bit>

#include "render/core/fill.h"
#include "render/core/frame.h"
#include "render/raster/list_places.h"
#include "shaders/chunk_list.h"

namespace burnish::render {
namespace {

ChunkList record_list(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& given,
                      const hlsl::ChunkListConstants& constants, int views) {
    const std::uint32_t groups = gpu::divide_up(constants.threads, SCAN_GROUP);
    ChunkList list{graph.buffer("chunks", {std::bit_ceil(constants.capacity), 8, DXGI_FORMAT_R32G32_UINT}),
                   scratch_words(graph, "chunk ranges", hlsl::CHUNKS_WORDS), constants.capacity};
    const gpu::Buffer runs = graph.buffer("chunk runs", {std::bit_ceil(constants.threads), 8, DXGI_FORMAT_R32G32_UINT});
    const gpu::Bindings bindings =
        given + list_places(graph, constants.threads) +
        gpu::Bindings{gpu::root_constants(constants), {"cull_items", scene.cull_items().items},
                      {"run_output", runs},           {"runs", runs},
                      {"range_output", list.ranges},  {"chunk_ranges", list.ranges},
                      {"chunk_output", list.chunks}};
    graph.dispatch(shaders::chunk_list::choose(views), bindings, groups_in_rows(groups));
    graph.dispatch(shaders::chunk_list::scan(views), bindings, {});
    graph.bind(shaders::chunk_list::list(), bindings, list.ranges);
    graph.dispatch_indirect(hlsl::CHUNKS_DISPATCH * sizeof(std::uint32_t));
    return list;
}

}  // namespace

ChunkList list_chunks(const RasterRun& run, bool culling) {
    const auto views = static_cast<std::uint32_t>(run.views.size());
    const auto threads_until = [&](std::uint32_t end) {
        return (std::clamp(end, run.work.first, run.work.end) - run.work.first) * views;
    };
    const std::uint64_t chunks = run.job.lod_error > 0 ? run.work.level_chunks : run.work.chunks;
    hlsl::ChunkListConstants constants{.first_item = run.work.first,
                                       .threads = threads_until(run.work.end),
                                       .culling = culling ? 1U : 0U,
                                       .capacity = run.feedback.capacity(hlsl::FEEDBACK_CHUNKS, chunks * views),
                                       .first_posed = run.scene.view_instances().first,
                                       .posed_count = run.scene.view_instances().count};
    for (int bucket = 0; bucket < static_cast<int>(BUCKET_COUNT); ++bucket)
        constants.bucket_ends[bucket] = threads_until(run.scene.cull_items().buckets[bucket].end);
    return record_list(run.graph, run.scene, run.bindings, constants, 1);
}

ChunkList list_all_chunks(gpu::Graph& graph, const GpuScene& scene) {
    const CullItems::Bucket all = scene.cull_items().span(0, BUCKET_COUNT - 1);
    if (all.chunks == 0) return {};
    return record_list(graph, scene, scene.bindings(),
                       {.threads = all.end, .capacity = static_cast<std::uint32_t>(all.chunks)}, 0);
}

}  // namespace burnish::render
