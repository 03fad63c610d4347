// Tangent frames for normal maps.
#pragma once

#include <burnish/mesh.h>

namespace burnish {

/// Gives triangles the tangents that MikkTSpace would, in glTF's convention: the tangent follows u, and
/// cross(normal, tangent) x w points up in the image. Vertices are split where UVs are mirrored, which empties
/// `cluster_sizes`. Does nothing without normals or without this UV set.
void generate_tangents(Primitive& primitive, std::uint32_t uv_set = 0);

}  // namespace burnish
