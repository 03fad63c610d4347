#include "mesh/cluster_groups.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mesh/edges.h"

namespace burnish {
namespace {

constexpr std::uint32_t most_group_triangles = 20 * cluster_capacity;
constexpr int pairing_rounds = 4;

/// Two clusters or groups, and the points that they share.
struct Adjacency {
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t points;
};

std::vector<Adjacency> find_adjacencies(std::span<const PendingCluster> clusters, std::size_t point_count) {
    constexpr std::uint32_t nobody = ~0U;
    std::vector<std::uint32_t> last_users(point_count, nobody);
    std::vector<Adjacency> adjacencies;
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
        const auto first_own = std::ssize(adjacencies);
        for (const PlacedCorner& corner : clusters[cluster].corners) {
            const std::uint32_t other = std::exchange(last_users[corner.point], cluster);
            if (other == nobody || other == cluster) continue;
            auto adjacency =
                std::ranges::find(adjacencies.begin() + first_own, adjacencies.end(), other, &Adjacency::first);
            if (adjacency == adjacencies.end()) adjacency = adjacencies.insert(adjacency, {other, cluster, 0});
            ++adjacency->points;
        }
    }
    return adjacencies;
}

/// Turns adjacencies of clusters into one for each pair of groups, which counts all the points that they share.
void merge_adjacencies(std::vector<Adjacency>& adjacencies, DisjointSets& groups) {
    for (Adjacency& adjacency : adjacencies) {
        const std::uint32_t first = groups.root(adjacency.first);
        const std::uint32_t second = groups.root(adjacency.second);
        adjacency = {std::min(first, second), std::max(first, second), adjacency.points};
    }
    const auto key = [](const Adjacency& adjacency) { return edge_key(adjacency.first, adjacency.second); };
    std::ranges::sort(adjacencies, {}, key);
    std::vector<Adjacency> merged;
    for (const Adjacency& adjacency : adjacencies) {
        if (adjacency.first == adjacency.second) continue;
        if (merged.empty() || key(merged.back()) != key(adjacency))
            merged.push_back({adjacency.first, adjacency.second, 0});
        merged.back().points += adjacency.points;
    }
    adjacencies = std::move(merged);
}

std::uint32_t morton_code(const glm::dvec3& place, const Box& box) {
    const glm::uvec3 cell((place - box.min) / std::max(2 * box.radius(), 1e-300) * 1023.0);
    std::uint32_t code = 0;
    for (int bit = 0; bit < 30; ++bit) code |= (cell[bit % 3] >> bit / 3 & 1) << bit;
    return code;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> group_clusters(std::span<const PendingCluster> clusters,
                                                       std::span<const glm::vec3> points) {
    DisjointSets groups(clusters.size());
    std::vector<std::uint32_t> triangles;
    for (const PendingCluster& cluster : clusters)
        triangles.push_back(static_cast<std::uint32_t>(cluster.corners.size() / 3));
    const auto join = [&](std::uint32_t first, std::uint32_t second) {
        const std::uint32_t sum = triangles[first] + triangles[second];
        if (sum <= most_group_triangles) triangles[groups.join(first, second)] = sum;
        return sum <= most_group_triangles;
    };

    std::vector<Adjacency> adjacencies = find_adjacencies(clusters, points.size());
    for (int round = 0; round <= pairing_rounds; ++round) {
        merge_adjacencies(adjacencies, groups);
        std::ranges::stable_sort(adjacencies, std::greater(), [&](const Adjacency& adjacency) {
            return adjacency.points / std::sqrt(std::min(triangles[adjacency.first], triangles[adjacency.second]));
        });
        std::vector<bool> paired(clusters.size());
        for (const Adjacency& adjacency : adjacencies) {
            const std::uint32_t first = groups.root(adjacency.first);
            const std::uint32_t second = groups.root(adjacency.second);
            // A group joins only one other in each round, except in the last, which joins all that still fit.
            if (first == second || (round < pairing_rounds && (paired[first] || paired[second]))) continue;
            if (join(first, second)) paired[first] = paired[second] = true;
        }
    }

    // Loose parts, such as leaves, go with whatever is near.
    const auto place = [&](std::uint32_t cluster) { return glm::dvec3(points[clusters[cluster].corners[0].point]); };
    Box box;
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) box.add(place(cluster));
    std::vector<std::pair<std::uint32_t, std::uint32_t>> loose;
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
        if (groups.root(cluster) == cluster && triangles[cluster] <= most_group_triangles / 4)
            loose.emplace_back(morton_code(place(cluster), box), cluster);
    }
    std::ranges::sort(loose);
    for (std::size_t i = 1; i < loose.size(); ++i) join(groups.root(loose[i - 1].second), loose[i].second);

    std::vector<std::vector<std::uint32_t>> members(clusters.size());
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster)
        members[groups.root(cluster)].push_back(cluster);
    std::erase_if(members, [](const auto& group) { return group.empty(); });
    return members;
}

}  // namespace burnish
