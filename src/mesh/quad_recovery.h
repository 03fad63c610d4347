// Finds the quads in a triangulated mesh, since Catmull-Clark subdivision works best on those.
#pragma once

#include <burnish/mesh.h>

#include <span>

namespace burnish {

struct Polygons {
    std::vector<std::uint32_t> sizes;
    std::vector<std::uint32_t> vertices;  ///< For each corner.
};

/// Joins pairs of triangles into the quads that they were most likely cut from, whatever their order. The rest stay
/// triangles. Vertices that are in one place have the same number in `points`.
Polygons recover_quads(const Primitive& primitive, std::span<const std::uint32_t> points);

}  // namespace burnish
