// Cuts a primitive into clusters, in the layout of shared/geometry_types.h.
#pragma once

#include <burnish/mesh.h>

#include <span>

#include "shared/geometry_types.h"

namespace burnish::render {

inline constexpr std::uint32_t line_flags =
    hlsl::INSTANCE_LINES | hlsl::INSTANCE_DOUBLE_SIDED | hlsl::INSTANCE_NO_SHADOW;

/// Indices count from the start of these arrays.
struct ClusteredPrimitive {
    std::vector<hlsl::VertexPosition> positions;
    std::vector<hlsl::VertexAttributes> attributes;
    std::vector<hlsl::VertexExtras> extras;  ///< Empty without INSTANCE_EXTRAS.
    std::vector<std::uint32_t> sources;      ///< For each vertex, the primitive's that it is a copy of.
    std::vector<std::uint32_t> triangles;
    std::vector<hlsl::Cluster> clusters;
    std::uint32_t flags = 0;  ///< The INSTANCE_ flags that follow from the geometry.
    Box box;
};

ClusteredPrimitive make_clusters(const Primitive& primitive);

/// Only the vertices, in their own order, in clusters without triangles.
ClusteredPrimitive make_loose_vertices(const Primitive& primitive);

/// Gives a cluster or a chunk this box, rounded outward.
void set_box(hlsl::Cluster& cluster, const Box& box);

/// The chunk of these clusters, of which the first has this number.
hlsl::Cluster make_chunk(std::span<const hlsl::Cluster> clusters, std::uint32_t first);

/// As pack_direction of octahedral.hlsli.
std::uint32_t pack_direction(glm::vec3 direction);

}  // namespace burnish::render
