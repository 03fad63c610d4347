// Chooses how often a mesh is subdivided.
#pragma once

#include "mesh/control_mesh.h"
#include "mesh/subdivision.h"

namespace burnish {

/// For each primitive, the texels of its displacement map that its faces cover.
std::vector<double> count_covered_texels(const ControlMesh& control, const SubdivisionJob& job);

/// Throws if even the fewest levels that the job allows make more than most_subdivided_triangles.
std::uint32_t choose_levels(const Mesh& mesh, const ControlMesh& control, const SubdivisionJob& job);

}  // namespace burnish
