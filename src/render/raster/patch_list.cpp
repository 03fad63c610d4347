#include "render/raster/patch_list.h"

#include <algorithm>

#include "render/core/camera.h"
#include "render/core/fill.h"
#include "shaders/patch_list.h"

namespace burnish::render {
namespace {

constexpr float most_hardware_factor = 64;  // D3D12_TESSELLATOR_MAX_TESSELLATION_FACTOR, which MinGW lacks.

static_assert(static_cast<std::uint32_t>(TessellationMode::fixed) == hlsl::MODE_FIXED);
static_assert(static_cast<std::uint32_t>(TessellationMode::distance) == hlsl::MODE_DISTANCE);
static_assert(static_cast<std::uint32_t>(Partitioning::integer) == hlsl::PARTITION_INTEGER);
static_assert(static_cast<std::uint32_t>(Partitioning::fractional_odd) == hlsl::PARTITION_ODD);

constexpr float most_diced_factor = 256;
/// Their vertices must fit in one buffer.
constexpr float most_diced_triangles = 24e6F;

/// A small picture has triangles to spare, so by default they are a share of its height.
float edge_pixels(const Frame& frame) {
    const bool thorough = frame.settings.quality == Quality::still && frame.tuning.fine_still_tessellation;
    const float share = static_cast<float>(frame.settings.size.height) / (thorough ? 500.0F : 180.0F);
    return frame.settings.tessellation_edge.value_or(std::max(share, 1.25F));
}

hlsl::TessellationConstants tessellation_constants(const Frame& frame, bool diced) {
    const Settings& settings = frame.settings;
    const float radius = frame.constants.scene_radius;
    const bool fixed = settings.tessellation.mode == TessellationMode::fixed;
    const auto budget = static_cast<float>(settings.triangle_budget);
    return {
        .eye = camera_views(frame).front().eye,
        .distances = {settings.tessellation_near.value_or(radius / 4), settings.tessellation_far.value_or(radius * 4)},
        .factors = fixed ? glm::vec2(settings.tessellation.factor)
                         : glm::vec2(settings.tessellation_most, settings.tessellation_least),
        .mode = static_cast<std::uint32_t>(settings.tessellation.mode),
        .partitioning = static_cast<std::uint32_t>(settings.partitioning),
        .cap = std::clamp(settings.tessellation_cap, 1.0F, diced ? most_diced_factor : most_hardware_factor),
        .edge_pixels = edge_pixels(frame),
        .budget = diced ? std::min(budget, most_diced_triangles) : budget,
        .culling = settings.culling ? 1U : 0U,
        .one_by_one = frame.tuning.draw_patches_singly ? 1U : 0U,
        .diced = diced ? 1U : 0U};
}

}  // namespace

gpu::Bindings batch_bindings(const RasterRun& run, const PatchBatch& batch) {
    return run.scene.patches().bindings() +
           gpu::Bindings{{"batch", run.graph.constants(batch.constants)}, {"relief_map", batch.any->relief}};
}

PatchList list_patches(const Frame& frame, const RasterRun& run, std::span<const PatchBatch> batches, bool diced) {
    namespace passes = shaders::patch_list;
    gpu::Graph& graph = frame.graph;
    PatchList list;
    for (PatchBatch batch : batches) {
        batch.constants.first_draw = list.draws;
        batch.constants.number = static_cast<std::uint32_t>(list.batches.size());
        list.draws += batch.constants.slots;
        list.batches.push_back(batch);
    }

    graph.pass("patch factors");
    const gpu::Buffer draws = scratch_rows(graph, "patch draws", std::uint64_t{list.draws} * 2);
    const gpu::Buffer budget = scratch_words(graph, "patch budget", BUDGET_STEPS + 1);
    list.bindings = frame.bindings + run.bindings +
                    gpu::Bindings{{"tessellation", graph.constants(tessellation_constants(frame, diced))},
                                  {"patch_draws", draws},
                                  {"patch_budget", budget},
                                  {"budget_output", budget}};
    list.arguments = scratch_words(graph, "patch arguments", batches.size() * 4);
    fill_with_zeros(graph, budget);
    for (const PatchBatch& batch : list.batches) {
        const std::uint32_t groups = gpu::divide_up(batch.constants.slots, PATCH_GROUP);
        const gpu::Bindings bindings = list.bindings + batch_bindings(run, batch) +
                                       gpu::Bindings{{"group_counts", scratch_words(graph, "patch counts", groups)},
                                                     {"draw_arguments", list.arguments},
                                                     {"draw_output", draws},
                                                     {"visible_list", run.visible_clusters}};
        graph.dispatch(passes::count(), bindings, groups_in_rows(groups));
        graph.dispatch(passes::allot(std::min<int>(batch.shape(), hlsl::SHAPE_QUAD)), bindings, {});
        graph.dispatch(passes::list(batch.shape()), bindings, groups_in_rows(groups));
    }
    graph.dispatch(passes::fit_budget(), list.bindings, {});
    return list;
}

}  // namespace burnish::render
