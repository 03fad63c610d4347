// The last step for the geometry of every format.
#pragma once

#include <span>

#include "import/load.h"
#include "scene/vertices.h"

namespace burnish::io {

/// Drops what cannot be drawn, repairs normals and weights, adds the tangents that materials need, and orders
/// triangles into clusters. Indices must be in range.
void prepare_geometry(std::span<Mesh> meshes, std::span<const Material> materials, Load& load);

}  // namespace burnish::io
