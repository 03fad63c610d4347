// What is known of a height map's shape without reading it: see relief.hlsl.
#pragma once

#include <burnish/material.h>

#include "gpu/graph.h"
#include "shared/types.h"

namespace burnish::render {

struct Relief {
    gpu::Texture map;
    float lowest = 0;  ///< Of all its texels.
    float highest = 0;
};

/// Waits for the GPU.
/// The geometric mean of both directions.
float texels_per_uv(const TextureRef& map, glm::dvec2 size);

Relief survey_relief(gpu::Graph& graph, const gpu::Texture& heights);

}  // namespace burnish::render
