// Neighbouring clusters form a group, which is simplified to half its triangles with its border locked, and cut into
// new clusters; then the same is done with those. A group's old and new clusters have one border, so any group can be
// swapped without a crack. Errors and spheres only grow on the way up, so each cluster can decide for itself whether
// it is drawn. This is the scheme of Karis's Nanite.
#include "mesh/detail_levels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

#include "mesh/cluster_groups.h"
#include "mesh/clustering.h"
#include "mesh/parallel.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

/// A group with fewer is not simplified. One thread group draws a whole cluster, so that would save no time.
constexpr std::size_t fewest_triangles = 32;
/// A group that keeps more than this share of its triangles is left for the next round, with other neighbours.
constexpr double most_kept_share = 0.8;
/// A level of more clusters is cut to a quarter, not a half, so that the levels of a huge mesh still fit beside it.
constexpr std::size_t most_halved_clusters = 1U << 15;

/// Baked files store this, so it must be the same on every system.
std::uint32_t checksum_of(const Primitive& primitive) {
    std::uint64_t sum = 1;
    const auto add = [&](std::uint32_t word) { sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15U, 29); };
    for (const Vec3& position : primitive.positions) {
        for (const float value : position) add(std::bit_cast<std::uint32_t>(value));
    }
    std::ranges::for_each(primitive.indices, add);
    std::ranges::for_each(primitive.cluster_sizes, add);
    return static_cast<std::uint32_t>(sum ^ sum >> 32);
}

/// For each of `positions`, the first that is in the same place.
std::vector<std::uint32_t> first_in_place(std::vector<Vec3> positions) {
    for (Vec3& position : positions) position = to_array(to_glm(position) + 0.0F);  // Turns -0 into 0.
    return first_equal_vertices(positions.size(), std::array{std::as_bytes(std::span(positions))});
}

/// For each vertex of each primitive, whether another primitive has one in its place.
std::vector<std::vector<bool>> find_shared_vertices(const Mesh& mesh) {
    if (mesh.primitives.size() == 1) return {std::vector<bool>(mesh.primitives[0].positions.size())};
    std::vector<Vec3> all;
    std::vector<std::size_t> starts;
    for (const Primitive& primitive : mesh.primitives) {
        starts.push_back(all.size());
        all.insert(all.end(), primitive.positions.begin(), primitive.positions.end());
    }
    const std::vector<std::uint32_t> first = first_in_place(std::move(all));
    starts.push_back(first.size());
    std::vector<bool> shared(first.size());
    std::vector<std::vector<bool>> result(mesh.primitives.size());
    for (std::size_t number = result.size(); number-- > 0;) {
        for (std::size_t i = starts[number]; i < starts[number + 1]; ++i) {
            if (first[i] < starts[number]) shared[first[i]] = true;
            result[number].push_back(shared[first[i]]);
        }
    }
    return result;
}

glm::vec4 sphere_around(std::span<const glm::vec4> spheres) {
    Box box;
    for (const glm::vec4& sphere : spheres) {
        box.add(glm::dvec3(sphere) - double{sphere.w});
        box.add(glm::dvec3(sphere) + double{sphere.w});
    }
    const glm::vec3 center = box.center();
    double radius = 0;
    for (const glm::vec4& sphere : spheres)
        radius = std::max(radius, glm::distance(glm::dvec3(sphere), glm::dvec3(center)) + sphere.w);
    return {center, radius * 1.001};
}

class LevelBuilder {
public:
    LevelBuilder(const Primitive& primitive, std::vector<bool> shared)
        : primitive_(primitive), pinned_(std::move(shared)) {
        for (const Vec3& position : primitive.positions) points_.push_back(to_glm(position));
        add_original_clusters();
        result_ = {.checksum = checksum_of(primitive), .spheres = {Vec4{}}, .errors = {0}};
        result_.origins = result_.groups = std::vector<std::uint32_t>(primitive.cluster_sizes.size());
    }

    DetailLevels build() {
        while (add_level()) {
        }
        // What is left is mostly its border with other primitives, which can go once the whole is a few pixels wide.
        if (std::ranges::find(pinned_, true) != pinned_.end() && !pending_.empty()) {
            pinned_.assign(pinned_.size(), false);
            least_error_ = static_cast<float>(box_around(primitive_.positions).radius() / 8);
            while (add_level()) {
            }
        }
        return std::move(result_);
    }

private:
    /// The coarser clusters that replace a group.
    struct SimplifiedGroup {
        Primitive clusters;                 ///< Its positions, indices and cluster sizes.
        std::vector<PlacedCorner> sources;  ///< For each of its positions.
        glm::vec4 sphere{0};
        float error = 0;
    };

    void add_original_clusters() {
        const std::vector<std::uint32_t> point_of = first_in_place(primitive_.positions);
        std::span<const std::uint32_t> rest = primitive_.indices;
        for (std::uint32_t number = 0; number < primitive_.cluster_sizes.size(); ++number) {
            PendingCluster cluster{number};
            cluster.corners.reserve(std::size_t{3} * primitive_.cluster_sizes[number]);
            for (std::uint32_t i = 0; i < primitive_.cluster_sizes[number]; ++i, rest = rest.subspan(3)) {
                const glm::uvec3 at(point_of[rest[0]], point_of[rest[1]], point_of[rest[2]]);
                if (at.x == at.y || at.y == at.z || at.z == at.x) continue;
                for (int k = 0; k < 3; ++k) cluster.corners.push_back({at[k], rest[k]});
            }
            if (!cluster.corners.empty()) pending_.push_back(std::move(cluster));
        }
    }

    /// The points that must not move: those that two groups share, and those that another primitive does.
    [[nodiscard]] std::vector<bool> find_locked(const std::vector<std::vector<std::uint32_t>>& groups) const {
        std::vector<bool> locked = pinned_;
        std::vector<std::uint32_t> users(points_.size());  // Counted from 1.
        for (std::uint32_t group = 1; group <= groups.size(); ++group) {
            for (const std::uint32_t cluster : groups[group - 1]) {
                for (const PlacedCorner& corner : pending_[cluster].corners) {
                    const std::uint32_t last = std::exchange(users[corner.point], group);
                    if (last != 0 && last != group) locked[corner.point] = true;
                }
            }
        }
        return locked;
    }

    [[nodiscard]] std::optional<SimplifiedGroup> coarsen(std::span<const std::uint32_t> group,
                                                         const std::vector<bool>& locked) const {
        MeshPiece piece;
        std::vector<std::uint32_t> own_points;
        std::vector<glm::vec4> spheres;
        float error = 0;
        for (const std::uint32_t member : group) {
            const PendingCluster& cluster = pending_[member];
            piece.corners.insert(piece.corners.end(), cluster.corners.begin(), cluster.corners.end());
            if (cluster.sphere.w > 0) spheres.push_back(cluster.sphere);
            error = std::max(error, cluster.error);
        }
        const std::size_t triangles = piece.corners.size() / 3;
        if (triangles < fewest_triangles) return std::nullopt;
        for (const PlacedCorner& corner : piece.corners) own_points.push_back(corner.point);
        const std::vector<std::uint32_t> sources = renumber_by_first_use(own_points, points_.size());
        for (std::size_t i = 0; i < own_points.size(); ++i) piece.corners[i].point = own_points[i];
        for (const std::uint32_t point : sources) {
            spheres.emplace_back(piece.points.emplace_back(points_[point]), 0);
            piece.locked.push_back(locked[point]);
        }

        const float own_error =
            simplify(piece, primitive_, triangles / (pending_.size() > most_halved_clusters ? 4 : 2));
        if (piece.corners.empty() ||
            static_cast<double>(piece.corners.size()) > 3 * most_kept_share * static_cast<double>(triangles))
            return std::nullopt;
        // The margin keeps a group coarser than its parts, however the GPU rounds.
        SimplifiedGroup result{.sphere = sphere_around(spheres),
                               .error = std::max({std::hypot(error, own_error), 1.01F * error, least_error_})};
        std::vector<std::uint32_t>& indices = result.clusters.indices;
        indices = first_equal_vertices(piece.corners.size(), std::array{std::as_bytes(std::span(piece.corners))});
        for (const std::uint32_t corner : renumber_by_first_use(indices, indices.size())) {
            const auto [point, vertex] = piece.corners[corner];
            result.clusters.positions.push_back(to_array(piece.points[point]));
            result.sources.push_back({sources[point], vertex});
        }
        order_into_clusters(result.clusters);
        // No choice of levels may have more clusters than the original primitive.
        if (result.clusters.cluster_sizes.size() > group.size()) return std::nullopt;
        return result;
    }

    void keep(const SimplifiedGroup& made, std::span<const std::uint32_t> members, std::vector<PendingCluster>& next) {
        const auto group = static_cast<std::uint32_t>(result_.errors.size());
        const auto first_vertex = static_cast<std::uint32_t>(result_.positions.size());
        result_.spheres.push_back(to_array(made.sphere));
        result_.errors.push_back(made.error);
        for (const std::uint32_t member : members) result_.groups[pending_[member].number] = group;
        for (std::size_t i = 0; i < made.sources.size(); ++i) {
            points_[made.sources[i].point] = to_glm(result_.positions.emplace_back(made.clusters.positions[i]));
            result_.vertices.push_back(made.sources[i].vertex);
        }
        auto index = made.clusters.indices.begin();
        for (const std::uint32_t size : made.clusters.cluster_sizes) {
            next.push_back({static_cast<std::uint32_t>(result_.origins.size()), {}, made.sphere, made.error});
            for (std::uint32_t i = 0; i < 3 * size; ++i, ++index) {
                next.back().corners.push_back(made.sources[*index]);
                result_.indices.push_back(first_vertex + *index);
            }
            result_.cluster_sizes.push_back(size);
            result_.origins.push_back(group);
            result_.groups.push_back(0);
        }
    }

    /// Returns false if no group could be simplified.
    bool add_level() {
        const std::vector<std::vector<std::uint32_t>> groups = group_clusters(pending_, points_);
        const std::vector<bool> locked = find_locked(groups);
        std::vector<std::optional<SimplifiedGroup>> made(groups.size());
        parallel_for(groups.size(), [&](std::size_t i) { made[i] = coarsen(groups[i], locked); });

        const std::size_t known = result_.errors.size();
        std::vector<PendingCluster> next;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const std::optional<SimplifiedGroup> own = std::exchange(made[i], std::nullopt);
            if (own) keep(*own, groups[i], next);
            for (const std::uint32_t member : groups[i]) {
                PendingCluster cluster = std::move(pending_[member]);
                if (!own) next.push_back(std::move(cluster));
            }
        }
        pending_ = std::move(next);
        return result_.errors.size() > known && ++levels_ < most_levels;
    }

    static constexpr int most_levels = 48;

    const Primitive& primitive_;
    std::vector<bool> pinned_;
    std::vector<glm::vec3> points_;  ///< Where the open clusters have them. A point is named by its first vertex.
    std::vector<PendingCluster> pending_;
    float least_error_ = 0;
    int levels_ = 0;
    DetailLevels result_;
};

}  // namespace

bool can_have_levels(const Primitive& primitive) {
    return primitive.topology == Topology::triangles && primitive.influences == 0 && primitive.targets.empty() &&
           primitive.indices.size() / 3 >= cluster_capacity;
}

bool has_current_levels(const Primitive& primitive) {
    const DetailLevels& levels = primitive.detail;
    const auto below = [](const std::vector<std::uint32_t>& numbers, std::size_t end) {
        return std::ranges::all_of(numbers, [&](std::uint32_t number) { return number < end; });
    };
    const auto usable = [](const auto& vector) { return std::ranges::all_of(vector, is_usable); };
    const std::size_t clusters = primitive.cluster_sizes.size() + levels.cluster_sizes.size();
    if (levels.errors.empty() || levels.spheres.size() != levels.errors.size() || levels.origins.size() != clusters ||
        levels.groups.size() != clusters || levels.vertices.size() != levels.positions.size())
        return false;
    return below(levels.vertices, primitive.positions.size()) && below(levels.indices, levels.positions.size()) &&
           below(levels.origins, levels.errors.size()) && below(levels.groups, levels.errors.size()) &&
           std::ranges::all_of(levels.positions, usable) && std::ranges::all_of(levels.spheres, usable) &&
           std::ranges::all_of(levels.errors, [](float error) { return error >= 0 && is_usable(error); }) &&
           are_valid_clusters(levels.cluster_sizes, levels.indices, levels.positions.size()) &&
           levels.checksum == checksum_of(primitive);
}

std::vector<DetailLevels> make_missing_levels(const Mesh& mesh) {
    std::vector<DetailLevels> levels(mesh.primitives.size());
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (can_have_levels(mesh.primitives[i]) && !has_current_levels(mesh.primitives[i])) missing.push_back(i);
    }
    if (missing.empty()) return levels;
    std::vector<std::vector<bool>> shared = find_shared_vertices(mesh);
    parallel_for(missing.size(), [&](std::size_t i) {
        levels[missing[i]] = LevelBuilder(mesh.primitives[missing[i]], std::move(shared[missing[i]])).build();
    });
    return levels;
}

}  // namespace burnish
