// Partitions one level of detail into the groups of clusters that are simplified together.
#pragma once

#include "mesh/simplifier.h"

namespace burnish {

/// A cluster that has not yet been simplified into coarser ones.
struct PendingCluster {
    std::uint32_t number = 0;
    std::vector<PlacedCorner> corners;
    glm::vec4 sphere{0};  ///< These two are those of the group that it was made from.
    float error = 0;
};

/// Gathers clusters into compact groups of about 16. Those that share most points go together, so a border that was
/// locked, and is still dense, ends up inside a group.
std::vector<std::vector<std::uint32_t>> group_clusters(std::span<const PendingCluster> clusters,
                                                       std::span<const glm::vec3> points);

}  // namespace burnish
