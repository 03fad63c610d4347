#include "render/lighting/light_clusters.h"

#include <algorithm>
#include <cmath>

#include "render/core/fill.h"
#include "shaders/light_clusters.h"

namespace burnish::render {
namespace {

/// Trying this many lights at every pixel costs less than the two dispatches that would cluster them.
constexpr std::uint32_t unclustered_lights = 8;
constexpr std::uint64_t most_summary_words = 1U << 23;

/// Slices grow in proportion to their distance, across the scene's depth. The first and the last have no end.
void choose_slices(const Frame& frame, hlsl::LightConstants& constants) {
    Box in_view;
    for (std::uint32_t index = 0; index < frame.views; ++index) {
        const Frame view = frame.view(index);
        in_view.add(view.bounds.transformed(glm::dmat4(view.constants.view_from_world)));
    }
    const double farthest = in_view.min.z < 0 ? -in_view.min.z : 1;
    const double nearest = std::clamp(-in_view.max.z, farthest / 64, farthest / 1.01);
    const double scale = hlsl::LIGHT_SLICES / std::log2(farthest / nearest);
    constants.slice_scale = static_cast<float>(scale);
    constants.slice_offset = static_cast<float>(-std::log2(nearest) * scale);
}

std::uint64_t summary_words(const hlsl::LightConstants& constants) {
    return std::uint64_t{constants.tiles.x} * constants.tiles.y * hlsl::LIGHT_SLICES * constants.groups;
}

void choose_tiles(const Frame& frame, hlsl::LightConstants& constants) {
    const Size size = frame.settings.size;
    for (std::uint32_t pixels = std::max(gpu::divide_up(std::max(size.width, size.height), 64), 16U);; pixels *= 2) {
        constants.tiles = {gpu::divide_up(size.width, pixels), gpu::divide_up(size.height, pixels)};
        constants.tile_pixels = static_cast<float>(pixels);
        if (summary_words(constants) * frame.views <= most_summary_words) return;
    }
}

}  // namespace

gpu::Bindings cluster_lights(const Frame& frame, const gpu::Buffer& lights, hlsl::LightConstants constants) {
    gpu::Graph& graph = frame.graph;
    if (constants.count > unclustered_lights) {
        constants.words = gpu::divide_up(constants.count, 128) * 4;
        constants.groups = gpu::divide_up(constants.words, 32);
        choose_slices(frame, constants);
    }
    choose_tiles(frame, constants);
    gpu::Bindings bindings{{"lights", graph.constants(constants)},
                           {"light_rows", lights},
                           {"band_masks", gpu::View()},
                           {"cluster_summaries", gpu::View()}};
    if (constants.groups == 0) return bindings;

    graph.pass("light clusters");
    const std::uint32_t bands = constants.tiles.x + constants.tiles.y + hlsl::LIGHT_SLICES;
    const gpu::Buffer masks = scratch_words(graph, "light masks", std::uint64_t{bands} * constants.words * frame.views);
    const gpu::Buffer summaries = scratch_words(graph, "light summaries", summary_words(constants) * frame.views);
    graph.dispatch(shaders::light_clusters::mask_bands(frame.many()),
                   frame.bindings + bindings + gpu::Bindings{{"mask_output", masks}},
                   frame.groups({constants.words, bands}, 8));

    const gpu::Groups groups{gpu::divide_up(std::uint64_t{constants.tiles.x} * constants.tiles.y, 16),
                             hlsl::LIGHT_SLICES * constants.groups / 4, frame.views};
    graph.dispatch(
        shaders::light_clusters::summarize(frame.many()),
        frame.bindings + bindings +
            gpu::Bindings{{"band_rows", masks.view(DXGI_FORMAT_R32G32B32A32_UINT)}, {"summary_output", summaries}},
        groups);
    return bindings + gpu::Bindings{{"band_masks", masks}, {"cluster_summaries", summaries}};
}

}  // namespace burnish::render
