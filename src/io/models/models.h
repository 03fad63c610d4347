// OBJ, PLY and STL, and what they have in common with each other and with FBX.
#pragma once

#include "io/readers.h"

namespace burnish::io {

/// A mesh with more keeps its polygons only if its file asks for subdivision.
inline constexpr std::size_t most_polygons_unasked = 100'000;

Scene read_obj(ByteView file, const Source& source);
Scene read_ply(ByteView file, const Source& source);
Scene read_stl(ByteView file, const Source& source);

/// Adds the materials of an MTL file. `folder` is that file's own.
void read_mtl(std::string_view text, AssetFolder& folder, const Source& source,
              std::map<std::string, Material>& library);

/// The node's mesh, which is added under the node's name if it has none yet.
Mesh& mesh_of(Scene& scene, std::size_t node);

/// A matt grey that is seen from both sides, since these formats do not say which is the front.
Material plain_material(std::string name);

/// The same, but white if it is to be multiplied by vertex colours or a map.
Material material_for_colors(std::string name, bool has_colors);

/// Most exporters write colours from 0 to 1, and some scanners from 0 to 255.
void normalize_colors(std::vector<Vec4>& colors);

/// These formats store vertex colours as they appear on a screen.
void decode_vertex_colors(Scene& scene);

/// As `triangulate`, but a polygon of five or more corners is cut the same way wherever its list starts and whichever
/// way it runs, so that doubled faces can be matched. A quad keeps the diagonal that other programs give it.
std::vector<std::size_t> triangulate_face(std::span<const Vec3> outline);

/// A float's steps are 25 cm at a surveyor's 4,000 km from the origin. So positions are kept relative to this point,
/// which is zero unless a model's first vertex is far away.
DVec3 origin_near(const DVec3& first_vertex);
Vec3 relative_to(const DVec3& origin, const DVec3& position);

/// Walter et al. 2007, section 5.2: a Phong exponent n is like alpha = sqrt(2 / (n + 2)).
float roughness_from_phong(float exponent);

}  // namespace burnish::io
