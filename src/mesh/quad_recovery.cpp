// Triangles are paired greedily, the most rectangular quad first. A skewed quad may look no better than a wrong pairing
// with half of its neighbour, so a triangle that has few other partners left is paired earlier.
#include "mesh/quad_recovery.h"

#include <cmath>
#include <numbers>
#include <queue>

#include "mesh/edges.h"
#include "scene/math.h"

namespace burnish {
namespace {

constexpr std::uint32_t no_side = ~0U;
constexpr float never = std::numeric_limits<float>::infinity();

/// A side is a half-edge, named by the corner that it starts at. Its twin runs the other way in the next triangle.
class QuadFinder {
public:
    QuadFinder(const Primitive& primitive, std::span<const std::uint32_t> points)
        : primitive_(primitive),
          twins_(primitive.indices.size(), no_side),
          skews_(primitive.indices.size(), never),
          diagonals_(primitive.indices.size() / 3, no_side) {
        find_twins(points);
        for (std::uint32_t side = 0; side < twins_.size(); ++side) {
            if (side > twins_[side] || twins_[side] == no_side) continue;
            skews_[side] = skews_[twins_[side]] = skew_of(side);
        }
        for (std::uint32_t side = 0; side < twins_.size(); ++side) {
            if (side < twins_[side]) offer(side);
        }
        while (!queue_.empty()) {
            const std::uint32_t side = queue_.top().second;
            queue_.pop();
            if (is_open(side)) take(side);
        }
    }

    [[nodiscard]] Polygons polygons() const {
        Polygons result;
        for (std::uint32_t first = 0; first < twins_.size(); first += 3) {
            const std::uint32_t side = diagonals_[first / 3];
            if (side != no_side && twins_[side] < side) continue;
            const std::array corners = side != no_side ? quad_of(side) : std::array{first, first + 1, first + 2, 0U};
            for (const std::uint32_t corner :
                 std::span(corners).first(result.sizes.emplace_back(side != no_side ? 4 : 3)))
                result.vertices.push_back(primitive_.indices[corner]);
        }
        return result;
    }

private:
    static std::uint32_t next(std::uint32_t side) { return static_cast<std::uint32_t>(next_corner(side)); }

    /// Only where exactly two triangles meet, and run opposite ways.
    void find_twins(std::span<const std::uint32_t> points) {
        const auto point = [&](std::uint32_t corner) { return points[primitive_.indices[corner]]; };
        std::vector<std::pair<std::uint64_t, std::uint32_t>> sides(twins_.size());
        for (std::uint32_t side = 0; side < sides.size(); ++side)
            sides[side] = {edge_key(point(side), point(next(side))), side};
        std::ranges::sort(sides);
        for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
            while (end < sides.size() && sides[end].first == sides[first].first) ++end;
            if (end - first != 2 || point(sides[first].second) == point(sides[first + 1].second)) continue;
            twins_[sides[first].second] = sides[first + 1].second;
            twins_[sides[first + 1].second] = sides[first].second;
        }
    }

    /// The corners of the quad that has this diagonal, which is between the first and the third.
    [[nodiscard]] std::array<std::uint32_t, 4> quad_of(std::uint32_t side) const {
        return {side, next(next(twins_[side])), next(side), next(next(side))};
    }

    /// How far the quad is from a flat rectangle, in radians. No seam runs through a quad, and none is concave.
    [[nodiscard]] float skew_of(std::uint32_t side) const {
        const std::vector<std::uint32_t>& indices = primitive_.indices;
        const auto is_seam = [&](const auto& values) {
            return !values.empty() && (values[indices[side]] != values[indices[next(twins_[side])]] ||
                                       values[indices[next(side)]] != values[indices[twins_[side]]]);
        };
        if (is_seam(primitive_.uvs[0]) || is_seam(primitive_.uvs[1]) || is_seam(primitive_.colors)) return never;

        const std::array corners = quad_of(side);
        const auto edge = [&](std::size_t i) {
            const auto at = [&](std::size_t k) {
                return glm::dvec3(to_glm(primitive_.positions[indices[corners[k % 4]]]));
            };
            return glm::normalize(at(i + 1) - at(i));
        };
        const glm::dvec3 first = glm::normalize(glm::cross(edge(0), edge(1)));
        const glm::dvec3 second = glm::normalize(glm::cross(edge(2), edge(3)));
        double skew = std::acos(std::clamp(glm::dot(first, second), -1.0, 1.0));
        if (!(skew < 0.45 * std::numbers::pi)) return never;
        for (std::size_t i = 0; i < 4; ++i) {
            if (!(glm::dot(glm::cross(edge(i), edge(i + 1)), first + second) > 0)) return never;
            skew += std::asin(std::min(std::abs(glm::dot(edge(i), edge(i + 1))), 1.0));
        }
        // A file's hard edges are seldom within its faces.
        return static_cast<float>(skew) + (is_seam(primitive_.normals) ? 1.0F : 0.0F);
    }

    [[nodiscard]] bool is_open(std::uint32_t side) const {
        return skews_[side] < never && diagonals_[side / 3] == no_side && diagonals_[twins_[side] / 3] == no_side;
    }

    void offer(std::uint32_t side) {
        if (!is_open(side)) return;
        // The fewer other choices a triangle has, the surer this one is.
        const auto rivals = [&](std::uint32_t own) {
            return (is_open(next(own)) ? 1 : 0) + (is_open(next(next(own))) ? 1 : 0);
        };
        const int fewest = std::min(rivals(side), rivals(twins_[side]));
        queue_.emplace(skews_[side] * (fewest == 0 ? 0.25F : fewest == 1 ? 0.8F : 1.0F), side);
    }

    void take(std::uint32_t side) {
        diagonals_[side / 3] = side;
        diagonals_[twins_[side] / 3] = twins_[side];
        for (const std::uint32_t own : {next(side), next(next(side)), next(twins_[side]), next(next(twins_[side]))}) {
            if (twins_[own] == no_side) continue;
            offer(next(twins_[own]));
            offer(next(next(twins_[own])));
        }
    }

    using Offer = std::pair<float, std::uint32_t>;

    const Primitive& primitive_;
    std::vector<std::uint32_t> twins_;
    std::vector<float> skews_;
    std::vector<std::uint32_t> diagonals_;  ///< For each triangle that is in a quad, its side within that.
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
};

}  // namespace

Polygons recover_quads(const Primitive& primitive, std::span<const std::uint32_t> points) {
    return QuadFinder(primitive, points).polygons();
}

}  // namespace burnish
