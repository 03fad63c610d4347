#include "render/raster/dicing.h"

#include <vector>

#include "render/core/fill.h"
#include "render/core/rows.h"
#include "render/raster/compute_raster.h"
#include "render/raster/list_places.h"
#include "shaders/dicing.h"

namespace burnish::render {
namespace {

std::vector<std::uint32_t> first_draws_of(const PatchMeshes& patches) {
    std::vector<std::uint32_t> firsts;
    for (const PatchMesh& mesh : patches.meshes()) {
        if (mesh.patched) firsts.push_back(mesh.constants.first_draw);
    }
    firsts.push_back(patches.patch_count());
    return firsts;
}

}  // namespace

DicedPatches draw_diced(const RasterRun& run, const PatchList& list, const RasterTarget& target) {
    gpu::Graph& graph = run.graph;
    const PatchMeshes& patches = run.scene.patches();
    const std::vector<std::uint32_t> first_draws = first_draws_of(patches);
    const std::uint32_t vertices = run.feedback.capacity(hlsl::FEEDBACK_DICED);
    const hlsl::DiceConstants constants{.draws = patches.patch_count(),
                                        .meshes = static_cast<std::uint32_t>(first_draws.size() - 1),
                                        .tile_capacity = patches.patch_count() + vertices / hlsl::LEAST_TILE_VERTICES,
                                        .vertex_capacity = vertices};
    const std::uint64_t tiles = constants.tile_capacity;
    const gpu::Buffer entries = graph.buffer("diced entries", {1 + tiles, 8, DXGI_FORMAT_R32G32_UINT});
    const gpu::Buffer clusters = graph.buffer("diced clusters", {3 * tiles, 16, DXGI_FORMAT_R32G32B32A32_UINT});
    const gpu::Buffer positions = graph.buffer("diced vertices", {vertices, 16, DXGI_FORMAT_R32G32B32A32_UINT});
    const gpu::Buffer triangles = scratch_words(graph, "diced triangles", std::uint64_t{2} * vertices);
    const gpu::Buffer mesh_tiles =
        scratch_words(graph, "tiles of meshes", std::uint64_t{hlsl::MESH_TILE_WORDS} * constants.meshes);
    DicedPatches diced{{{"visible_clusters", entries},
                        {"clusters", clusters},
                        {"vertex_positions", positions},
                        {"cluster_triangles", triangles}},
                       scratch_words(graph, "dice counts", hlsl::DICED_WORDS)};

    RasterRun own = run;
    own.work.triangles = std::uint64_t{2} * vertices;
    own.draw_ranges = scratch_words(graph, "diced ranges", hlsl::RANGE_WORDS);
    own.bindings += {{"draw_ranges", own.draw_ranges},
                     {"queue_counts", scratch_words(graph, "diced queue counts", hlsl::QUEUE_COUNT_WORDS)}};
    const gpu::Bindings bindings =
        own.bindings + list.bindings + list_places(graph, constants.draws) +
        gpu::Bindings{
            gpu::root_constants(constants),
            {"first_draws", upload_scratch(graph, "first draws", std::span(first_draws), DXGI_FORMAT_R32_UINT)},
            {"dice_counts", diced.counts},
            {"mesh_tile_output", mesh_tiles},
            {"mesh_tiles", mesh_tiles},
            {"entry_output", entries},
            {"cluster_output", clusters},
            {"position_output", positions},
            {"triangle_output", triangles}};

    graph.pass("dice");
    fill_with_zeros(graph, diced.counts);
    graph.dispatch(shaders::dicing::count(), bindings, groups_in_rows(gpu::divide_up(constants.draws, SCAN_GROUP)));
    graph.dispatch(shaders::dicing::scan(), bindings, {});
    for (const PatchMesh& mesh : patches.meshes()) {
        if (!mesh.patched) continue;
        graph.bind(mesh.shader(run.scene.materials(), shaders::dicing::dice(static_cast<int>(mesh.source.shape))),
                   bindings + mesh.bindings(graph), mesh_tiles);
        graph.set_table(run.scene.materials().bin_of(mesh.material).table);
        graph.dispatch_indirect(sizeof(std::uint32_t) * hlsl::MESH_TILE_WORDS * mesh.constants.number);
    }

    graph.pass("patches");
    own.bindings += diced.geometry;
    ComputeRaster raster(own, target);
    raster.draw_depth();
    raster.draw_identity();
    return diced;
}

}  // namespace burnish::render
