// The second pass over an OBJ: its faces, lines and points, sorted by object and material.
#pragma once

#include <compare>
#include <map>

#include "io/models/obj_vertices.h"

namespace burnish::io {

/// Places in the lists of positions, UVs and normals.
using ObjCorner = std::array<std::uint32_t, 3>;

/// What the elements of one primitive have in common.
struct ObjPart {
    std::size_t object = 0;
    int material = 0;  ///< 0 is the default one, and those with names follow.
    Topology topology = Topology::triangles;
    bool has_uvs = false;
    bool has_normals = false;
    bool smooth = false;  ///< Its normals come from smoothing groups.

    auto operator<=>(const ObjPart&) const = default;  // NOLINT(modernize-use-nullptr): it sees a 0 in this.
};

/// A part's faces, before they were cut into triangles.
struct ObjFaces {
    std::vector<std::uint32_t> sizes;
    std::vector<ObjCorner> corners;
};

struct ObjElements {
    std::vector<std::string> libraries;  ///< What follows each `mtllib`.
    std::vector<std::string> materials;  ///< In the order of first use, by which scene files number them.
    std::vector<std::string> objects;    ///< Groups too.
    std::map<ObjPart, std::vector<ObjCorner>> parts;
    std::map<ObjPart, ObjFaces> faces;  ///< Empty if the file has only triangles, or too many faces.
    std::vector<bool> used;             ///< For each position.
    bool ends_with_attributes = false;  ///< UVs or normals follow the last element.
};

/// Adds the normals of smoothing groups to `vertices`.
ObjElements read_obj_elements(std::string_view text, ObjVertices& vertices, Load& load);

/// Corners that agree share a vertex. Any `faces` become its cage.
Primitive make_obj_primitive(const ObjPart& part, const std::vector<ObjCorner>& corners, ObjFaces faces,
                             const ObjVertices& vertices, Load& load);

}  // namespace burnish::io
