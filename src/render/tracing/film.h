// What paths have found for each pixel of some views, and which tiles of it need more.
#pragma once

#include <vector>

#include "gpu/graph.h"
#include "shared/path_types.h"

namespace burnish::render {

class Film {
public:
    /// `constants` give the size of a view, the columns and the sums. This fills in the rest of the layout.
    Film(gpu::Graph& graph, hlsl::PathConstants& constants, std::uint32_t views);

    /// The tiles that are still sampled: at first, all.
    [[nodiscard]] std::uint32_t open_tiles() const { return static_cast<std::uint32_t>(tiles_.size()); }
    /// Those, as `job_tiles` holds them, view by view and row by row.
    [[nodiscard]] std::span<const std::uint32_t> tiles() const { return tiles_; }
    [[nodiscard]] glm::uvec2 texels() const { return {layers_.desc().width, layers_.desc().height}; }
    [[nodiscard]] const gpu::Texture& layers() const { return layers_; }
    /// With a texture of the same kind.
    void replace_layers(gpu::Texture layers) { layers_ = std::move(layers); }
    /// `job_tiles` and `film`.
    [[nodiscard]] gpu::Bindings bindings() const { return {{"job_tiles", tile_buffer_}, {"film", layers_}}; }

    /// These take what job.hlsli declares.
    void add_jobs(gpu::Graph& graph, const gpu::Bindings& bindings, const gpu::Buffer& sums, std::uint32_t tiles) const;
    /// For each view, as `view_levels` holds it.
    gpu::Buffer find_whites(gpu::Graph& graph, const gpu::Bindings& bindings) const;
    /// Stops sampling the tiles whose error, and whose neighbours', is below `tolerance` of the display's range. The
    /// band of the bindings must be all open tiles. This waits for the GPU.
    void close_tiles(gpu::Graph& graph, const gpu::Bindings& bindings, float tolerance);

private:
    void upload_tiles(gpu::Graph& graph);

    std::uint32_t views_;
    glm::uvec2 view_tiles_;
    gpu::Texture layers_;
    std::vector<std::uint32_t> tiles_;  ///< As in `job_tiles`.
    gpu::Buffer tile_buffer_;
};

}  // namespace burnish::render
