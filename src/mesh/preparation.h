// What every mesh goes through before it is drawn, whether it came from a file or from memory.
#pragma once

#include <burnish/scene.h>

#include <span>

#include "scene/vertices.h"

namespace burnish {

struct PreparationOptions {
    /// Equal vertices of a triangle soup become one. Not for vertices that will move apart.
    bool weld = true;
    /// Vertices are numbered in the order of their use, and unused ones are dropped.
    bool renumber = false;
};

/// What preparing a mesh found out.
struct Preparation {
    bool had_unusable_numbers = false;
    /// For each primitive, a hash of the indices that it came with, if its triangles were only put in another order.
    std::vector<std::optional<std::size_t>> given_indices;
};

/// The UV set of the first map that needs a tangent frame.
std::optional<std::uint32_t> tangent_uv_set(const Primitive& primitive, std::span<const Material> materials);

/// Drops what cannot be drawn, repairs normals and weights, adds the tangents that materials need, and orders
/// triangles into clusters. The meshes must be valid. Preparing one again costs little and changes nothing.
std::vector<Preparation> prepare_meshes(std::span<Mesh> meshes, std::span<const Material> materials,
                                        PreparationOptions options = {});

/// The same for a mesh that replaces `last`. Primitives that came with the same indices get the same clusters.
Preparation prepare_replacement(Mesh& mesh, const Mesh& last, const Preparation& of_last,
                                std::span<const Material> materials);

}  // namespace burnish
