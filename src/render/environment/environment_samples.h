// The environment in the form in which paths sample it.
#pragma once

#include "gpu/graph.h"
#include "render/environment/radiance_grid.h"

namespace burnish::render {

struct EnvironmentSamples {
    gpu::Texture cells;  ///< Each cell's radiance, with its number of picks in alpha.
    gpu::Buffer picks;   ///< Cells, each repeated in proportion to its probability.
    bool even = true;    ///< The light is uniform, or so nearly that no cell is picked.

    /// What path_environment.hlsli declares.
    [[nodiscard]] gpu::Bindings bindings() const {
        return {{"environment_cells", cells}, {"environment_picks", picks}};
    }
};

/// From the radiances of a RadianceGrid's cells, or from one radiance that is the same everywhere.
EnvironmentSamples make_environment_samples(gpu::Graph& graph, std::vector<glm::vec4> cells);

}  // namespace burnish::render
