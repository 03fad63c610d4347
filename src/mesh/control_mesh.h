// The polygons of all of a mesh's triangle primitives, joined into one surface for subdivision.
#pragma once

#include <burnish/mesh.h>

namespace burnish {

struct ControlMesh {
    struct Vertex {
        std::uint32_t primitive = 0;
        std::uint32_t index = 0;
    };
    struct Corner {
        Vertex vertex;
        std::array<Vec2, 2> uvs{};
    };

    std::vector<Vertex> points;  ///< For each control point, one of the vertices there.
    std::vector<std::uint32_t> face_sizes;
    std::vector<std::uint32_t> face_points;
    std::vector<Corner> corners;  ///< As `face_points`, in the order of their primitives.
    std::vector<Crease> creases;  ///< Each is an edge or a point of a face.
    std::uint32_t levels = 0;     ///< The most that a cage asks for.
    bool sharp_corners = true;
};

/// Takes each primitive's cage, or else the quads that its triangles were most likely cut from.
ControlMesh control_mesh_of(const Mesh& mesh);

}  // namespace burnish
