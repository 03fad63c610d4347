// Which tiles of a film of cells need more frames than their first.
#pragma once

#include "render/tracing/film.h"

namespace burnish::render {

class Unsettled {
public:
    /// Waits for the GPU. The buffers are the first frame's `view_levels`, and its TileLevels.
    Unsettled(gpu::Graph& graph, const Film& film, const gpu::Buffer& view_levels, const gpu::Buffer& tile_levels);

    /// The tiles that show a surface, in the views that need more than so many frames.
    [[nodiscard]] std::vector<std::uint32_t> tiles(std::uint32_t frames) const;
    [[nodiscard]] std::uint32_t most_frames() const { return most_frames_; }

private:
    struct Tile {
        std::uint32_t place;  ///< As in `job_tiles`.
        std::uint32_t frames;
    };
    std::vector<Tile> tiles_;
    std::uint32_t most_frames_ = 0;
};

}  // namespace burnish::render
