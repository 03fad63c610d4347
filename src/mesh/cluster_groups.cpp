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
    std::vector<Adjacency> links;
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
        const auto first_own = std::ssize(links);
        for (const PlacedCorner& corner : clusters[cluster].corners) {
            const std::uint32_t other = std::exchange(last_users[corner.point], cluster);
            if (other == nobody || other == cluster) continue;
            auto link = std::ranges::find(links.begin() + first_own, links.end(), other, &Adjacency::first);
            if (link == links.end()) link = links.insert(link, {other, cluster, 0});
            ++link->points;
        }
    }
    return links;
}

/// Leaves one for each pair of groups.
void merge_adjacencies(std::vector<Adjacency>& links, DisjointSets& groups) {
    for (Adjacency& link : links) {
        const std::uint32_t first = groups.root(link.first);
        const std::uint32_t second = groups.root(link.second);
        link = {std::min(first, second), std::max(first, second), link.points};
    }
    const auto key = [](const Adjacency& link) { return edge_key(link.first, link.second); };
    std::ranges::sort(links, {}, key);
    std::vector<Adjacency> merged;
    for (const Adjacency& link : links) {
        if (link.first == link.second) continue;
        if (merged.empty() || key(merged.back()) != key(link)) merged.push_back({link.first, link.second, 0});
        merged.back().points += link.points;
    }
    links = std::move(merged);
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

    std::vector<Adjacency> links = find_adjacencies(clusters, points.size());
    for (int round = 0; round <= pairing_rounds; ++round) {
        merge_adjacencies(links, groups);
        std::ranges::stable_sort(links, std::greater(), [&](const Adjacency& link) {
            return link.points / std::sqrt(std::min(triangles[link.first], triangles[link.second]));
        });
        std::vector<bool> paired(clusters.size());
        for (const Adjacency& link : links) {
            const std::uint32_t first = groups.root(link.first);
            const std::uint32_t second = groups.root(link.second);
            // The last round takes in all that is left over, as far as there is room.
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
