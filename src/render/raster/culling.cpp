#include "render/raster/culling.h"

#include <bit>

#include "render/core/fill.h"
#include "render/core/frame.h"
#include "shaders/culling.h"

namespace burnish::render {
namespace {

/// What only the second phase has.
struct Occlusion {
    gpu::Texture pyramid;
    gpu::Buffer next_history;
};

/// Four bytes for each chunk, so that few share one.
std::uint32_t history_words(const ChunkList& chunks) {
    return std::bit_ceil(chunks.capacity);
}

void cull_phase(const RasterRun& run, const ChunkList& chunks, std::uint32_t phase, const gpu::Buffer& history = {},
                const Occlusion& occlusion = {}) {
    gpu::Graph& graph = run.graph;
    const hlsl::CullConstants constants{
        .phase = phase,
        .enabled = run.job.culling && phase != hlsl::PHASE_EVERYTHING ? 1U : 0U,
        .pyramid_mips = occlusion.pyramid ? occlusion.pyramid.desc().mips : 0,
        .first_visible = 1 + run.job.reserved_entries,
        .history_words = history_words(chunks),
        .has_history = history && history.desc().count == history_words(chunks) ? 1U : 0U};
    const gpu::Bindings bindings =
        run.bindings +
        gpu::Bindings{gpu::root_constants(constants),
                      {"chunks", chunks.chunks},
                      {"chunk_ranges", chunks.ranges},
                      {"depth_pyramid", occlusion.pyramid},
                      {"history", history},
                      {"history_output", occlusion.next_history},
                      {"masks", scratch_words(graph, "cull masks", chunks.capacity)},
                      {"group_sums", scratch_words(graph, "cull sums",
                                                   std::uint64_t{2} * gpu::divide_up(chunks.capacity, CULL_GROUP))},
                      {"visible_list", run.visible_clusters}};
    const auto for_each_chunk = [&](const gpu::Shader& shader) {
        graph.bind(shader, bindings, chunks.ranges);
        graph.dispatch_indirect(hlsl::CHUNKS_DISPATCH * sizeof(std::uint32_t));
    };
    for_each_chunk(shaders::culling::test(occlusion.pyramid ? 1 : 0, run.job.lod_error > 0 ? 1 : 0));
    graph.dispatch(shaders::culling::scan(), bindings, {});
    for_each_chunk(shaders::culling::expand());
}

}  // namespace

void cull(const RasterRun& run) {
    run.graph.pass(run.job.cull_pass);
    cull_phase(run, list_chunks(run, run.job.culling), hlsl::PHASE_ONLY);
}

void list_everything(RasterRun& run, CullHistory& history) {
    const std::array<std::uint64_t, 5> key{run.scene.versions().triangles(), run.job.first_bucket, run.job.last_bucket,
                                           run.job.skipped_instances, run.views.size()};
    CullHistory::Everything& kept = history.everything;
    if (kept.key != key) {
        run.graph.pass(run.job.cull_pass);
        cull_phase(run, list_chunks(run, false), hlsl::PHASE_EVERYTHING);
        kept = {key, run.visible_clusters, run.draw_ranges};
    }
    run.visible_clusters = kept.visible_clusters;
    run.draw_ranges = kept.draw_ranges;
    run.bindings += {{"visible_clusters", run.visible_clusters}, {"draw_ranges", run.draw_ranges}};
}

ChunkList cull_first_phase(const RasterRun& run, const CullHistory& history) {
    run.graph.pass(run.job.cull_pass);
    ChunkList chunks = list_chunks(run, true);
    cull_phase(run, chunks, hlsl::PHASE_FIRST, history.masks);
    return chunks;
}

void cull_second_phase(const RasterRun& run, const ChunkList& chunks, CullHistory& history,
                       const gpu::Texture& pyramid) {
    run.graph.pass(run.job.cull_pass);
    const gpu::Buffer next = scratch_words(run.graph, "occlusion history", history_words(chunks));
    fill_with_zeros(run.graph, next);
    cull_phase(run, chunks, hlsl::PHASE_SECOND, history.masks, {pyramid, next});
    history.masks = next;
}

}  // namespace burnish::render
