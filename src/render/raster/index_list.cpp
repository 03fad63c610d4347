#include "render/raster/index_list.h"

#include <algorithm>

#include "render/core/fill.h"
#include "render/raster/list_places.h"
#include "shaders/index_list.h"

namespace burnish::render {

IndexList list_indices(const RasterRun& run, bool with_identities) {
    gpu::Graph& graph = run.graph;
    const hlsl::IndexListConstants constants{
        .capacity = run.feedback.capacity(hlsl::FEEDBACK_INDEXED, run.work.triangles * run.views.size()),
        .culling = run.job.culling ? 1U : 0U,
        .first_vertex_flag = with_identities ? hlsl::INDEX_NAMES_TRIANGLE : 0};
    const std::uint64_t clusters =
        std::min<std::uint64_t>(run.visible_clusters.desc().count, hlsl::MAX_INDEXED_CLUSTERS);
    const gpu::Buffer masks = scratch_rows(graph, "triangle masks", clusters);
    IndexList list{scratch_words(graph, "indices", std::uint64_t{3} * constants.capacity),
                   scratch_words(graph, "indexed draws", std::uint64_t{hlsl::INDEXED_DRAW_WORDS} * BUCKET_COUNT)};
    const gpu::Bindings bindings = run.bindings + list_places(graph, clusters) +
                                   gpu::Bindings{gpu::root_constants(constants),
                                                 {"mask_output", masks},
                                                 {"triangle_masks", masks},
                                                 {"index_output", list.indices},
                                                 {"draw_arguments", list.draws}};
    const auto dispatch = [&](const gpu::Shader& shader, std::uint32_t word) {
        graph.bind(shader, bindings, run.draw_ranges);
        graph.dispatch_indirect(word * sizeof(std::uint32_t));
    };
    dispatch(shaders::index_list::test(), hlsl::RANGE_HARDWARE_DISPATCH);
    dispatch(shaders::index_list::count(), hlsl::RANGE_SUMS_DISPATCH);
    graph.dispatch(shaders::index_list::scan(), bindings, {});
    dispatch(shaders::index_list::list(), hlsl::RANGE_HARDWARE_DISPATCH);
    return list;
}

}  // namespace burnish::render
