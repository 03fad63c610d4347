// Cuts triangle lists into clusters, also known as meshlets.
#pragma once

#include <burnish/mesh.h>

#include <span>

namespace burnish {

/// Orders the triangles into compact, full clusters, and fills `cluster_sizes`. No triangle may repeat an index.
void order_into_clusters(Primitive& primitive);

/// Whether the sizes add up to all the triangles, and no cluster has too many triangles or vertices.
bool are_valid_clusters(std::span<const std::uint32_t> sizes, std::span<const std::uint32_t> indices,
                        std::size_t vertex_count);
inline bool has_valid_clusters(const Primitive& primitive) {
    return are_valid_clusters(primitive.cluster_sizes, primitive.indices, primitive.positions.size());
}

/// Renumbers indices from 0 in the order of first use. Returns the old number of each new one.
std::vector<std::uint32_t> renumber_by_first_use(std::vector<std::uint32_t>& indices, std::size_t vertex_count);

}  // namespace burnish
