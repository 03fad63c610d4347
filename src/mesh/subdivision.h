// Turns a mesh's polygons into triangles on their Catmull-Clark limit surface, and displaces those.
#pragma once

#include <burnish/mesh.h>

#include <optional>

#include "mesh/displacement_map.h"

namespace burnish {

struct SubdivisionJob {
    /// If not given, there are enough for the surface to be smooth and for each texel to have a vertex, within the
    /// budget.
    std::optional<std::uint32_t> levels;
    std::uint64_t triangle_budget = 1U << 23;
    std::vector<std::optional<DisplacementMap>> maps;  ///< Empty, or one for each primitive.
};

/// No subdivided mesh has more.
inline constexpr std::uint64_t most_subdivided_triangles = 1U << 25;

/// Primitives keep their numbers, and those that are not triangles stay as they are. The result is not yet prepared.
Mesh subdivide(const Mesh& mesh, const SubdivisionJob& job);

}  // namespace burnish
