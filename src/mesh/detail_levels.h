// Builds the hierarchy of clusters from which levels of detail are cut.
#pragma once

#include <burnish/mesh.h>

namespace burnish {

/// Whether it has no joints or morph targets, and enough triangles to be worth simplifying.
bool can_have_levels(const Primitive& primitive);

/// Whether Primitive::detail is whole, and was made for the primitive as it is now.
bool has_current_levels(const Primitive& primitive);

/// For each primitive of a prepared mesh, new levels if it can have them and has no current ones, or else empty ones.
/// Primitives stay joined where they share points, until one of them is only some pixels wide.
std::vector<DetailLevels> make_missing_levels(const Mesh& mesh);

}  // namespace burnish
