// The environment in the form in which paths sample it.
#pragma once

#include "gpu/graph.h"
#include "render/environment/radiance_grid.h"

namespace burnish::render {

struct EnvironmentSamples {
    gpu::Texture cells;
    gpu::Buffer picks;
    bool even = true;  ///< Or so nearly that no cell is picked.

    /// What path_environment.hlsli declares.
    [[nodiscard]] gpu::Bindings bindings() const {
        return {{"environment_cells", cells}, {"environment_picks", picks}};
    }
};

/// From the radiances of a RadianceGrid's cells, or from one radiance that is the same everywhere.
EnvironmentSamples make_environment_samples(gpu::Graph& graph, std::vector<glm::vec4> cells);

}  // namespace burnish::render
