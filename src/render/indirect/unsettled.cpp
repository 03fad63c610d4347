#include "render/indirect/unsettled.h"

#include <algorithm>

#include "shared/indirect_types.h"

namespace burnish::render {

Unsettled::Unsettled(gpu::Graph& graph, const Film& film, const gpu::Buffer& view_levels,
                     const gpu::Buffer& tile_levels) {
    const gpu::Readback of_views = graph.read_back(view_levels);
    const gpu::Readback of_tiles = graph.read_back(tile_levels);
    std::vector<float> levels(view_levels.desc().count);
    std::vector<hlsl::TileLevels> sums(film.open_tiles());
    graph.read(of_views, std::as_writable_bytes(std::span(levels)));
    graph.read(of_tiles, std::as_writable_bytes(std::span(sums)));

    const std::size_t views = levels.size() / LEVEL_COUNT;
    for (std::size_t tile = 0; tile < sums.size(); ++tile) {
        if (sums[tile].surfaces == 0) continue;
        const std::size_t view = tile / (sums.size() / views);
        const auto frames = static_cast<std::uint32_t>(levels[hlsl::LEVEL_FRAMES * views + view]);
        tiles_.push_back({film.tiles()[tile], frames});
        most_frames_ = std::max(most_frames_, frames);
    }
}

std::vector<std::uint32_t> Unsettled::tiles(std::uint32_t frames) const {
    std::vector<std::uint32_t> places;
    for (const Tile& tile : tiles_) {
        if (tile.frames > frames) places.push_back(tile.place);
    }
    return places;
}

}  // namespace burnish::render
