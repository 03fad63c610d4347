// Takes triangles out of a piece of a mesh, by collapsing edges.
#pragma once

#include <burnish/mesh.h>

#include <span>

#include "scene/math.h"

namespace burnish {

/// A corner of a triangle. All vertices in one place are one point, so no seam can open.
struct PlacedCorner {
    std::uint32_t point = 0;
    std::uint32_t vertex = 0;  ///< Of the primitive. It gives the attributes, and may have been somewhere else.
};

/// Triangles, with points of their own.
struct MeshPiece {
    std::vector<PlacedCorner> corners;
    std::vector<glm::vec3> points;
    std::vector<bool> locked;  ///< For each point, whether it must stay as it is.
};

/// Leaves at most `target` triangles, if it can, and keeps the piece's volume and area roughly as they were. Returns
/// how far the surface, its seams and its textures have moved, in the mesh's units. Changes of normals and colours
/// count too.
float simplify(MeshPiece& piece, const Primitive& attributes, std::size_t target);

}  // namespace burnish
