// Control meshes for tests of subdivision.
#pragma once

#include <burnish/mesh.h>

#include <numeric>

namespace burnish {

/// Each polygon is a fan of triangles, and each vertex is its own control point.
inline Primitive with_cage(std::vector<Vec3> points, const std::vector<std::vector<std::uint32_t>>& faces) {
    Primitive mesh{.positions = std::move(points)};
    mesh.cage.vertex_points.resize(mesh.positions.size());
    std::iota(mesh.cage.vertex_points.begin(), mesh.cage.vertex_points.end(), 0U);
    for (const std::vector<std::uint32_t>& face : faces) {
        mesh.cage.face_sizes.push_back(static_cast<std::uint32_t>(face.size()));
        mesh.cage.face_points.insert(mesh.cage.face_points.end(), face.begin(), face.end());
        for (std::size_t i = 2; i < face.size(); ++i)
            mesh.indices.insert(mesh.indices.end(), {face[0], face[i - 1], face[i]});
    }
    return mesh;
}

/// Of half-side 1. The bits of a point's number say whether its x, y and z are positive.
inline Primitive cage_cube() {
    std::vector<Vec3> points(8);
    for (std::size_t i = 0; i < 24; ++i) points[i / 3][i % 3] = (i / 3 >> i % 3 & 1) != 0 ? 1 : -1;
    return with_cage(points, {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}});
}

}  // namespace burnish
