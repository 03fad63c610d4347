// Half-edge collapses: a point is merged into one of its neighbours. The cost is measured where the point was: the
// distance from there to the triangles that take its place, and the difference between its attributes and theirs. Each
// side of a seam is measured by itself, so moving a seam or a border costs what moving the surface does, and none has
// to be locked.
#include "mesh/simplifier.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

#include "mesh/edges.h"

namespace burnish {
namespace {

constexpr float unaffordable = std::numeric_limits<float>::infinity();
constexpr std::uint32_t no_corner = ~0U;

/// Trying each neighbour takes a time that grows with the square of their number.
constexpr std::size_t most_triangles_at_point = 48;
/// Where nothing else decides, short edges go first, which avoids slivers.
constexpr float length_share = 0.01F;
/// A normal or a colour that is off by 1 counts as this share of the edge's length.
constexpr float shading_share = 0.5F;
/// The cosine of the angle by which a triangle may come to lean from the mean of those around its point.
constexpr float least_upright = 0.7F;
/// A simplified surface that lies on both sides of the original has a little more area than that.
constexpr float most_area_growth = 1.005F;

/// The share of the way from the origin to `end` that is nearest to `place`.
float nearest_on_segment(glm::vec3 end, glm::vec3 place) {
    const float along = glm::dot(end, place);
    return along > 0 ? std::min(along / glm::dot(end, end), 1.0F) : 0;
}

struct NearestPoint {
    glm::vec3 weights{1, 0, 0};
    float distance_squared = unaffordable;
};

/// Of the triangle (0, a, b), which may have no area.
NearestPoint nearest_on_triangle(glm::vec3 a, glm::vec3 b, glm::vec3 place) {
    NearestPoint nearest;
    const auto offer = [&](float of_a, float of_b) {
        const glm::vec3 offset = a * of_a + b * of_b - place;
        const float distance_squared = glm::dot(offset, offset);
        if (distance_squared < nearest.distance_squared) nearest = {{1 - of_a - of_b, of_a, of_b}, distance_squared};
    };
    const glm::vec3 plane = glm::cross(a, b);
    const float whole = glm::dot(plane, plane);
    const float of_a = glm::dot(glm::cross(place, b), plane);
    const float of_b = glm::dot(glm::cross(a, place), plane);
    if (of_b <= 0) offer(nearest_on_segment(a, place), 0);
    if (of_a <= 0) offer(0, nearest_on_segment(b, place));
    if (of_a + of_b >= whole) {
        const float share = nearest_on_segment(b - a, place - a);
        offer(1 - share, share);
    } else if (of_a > 0 && of_b > 0) {
        offer(of_a / whole, of_b / whole);
    }
    return nearest;
}

class Simplifier {
public:
    Simplifier(MeshPiece& piece, const Primitive& attributes)
        : piece_(piece),
          attributes_(attributes),
          points_(piece.points.size()),
          next_at_point_(piece.corners.size()),
          gone_(piece.corners.size() / 3),
          triangles_(gone_.size()) {
        // At a size of 1, products of four lengths stay in range.
        Box box;
        for (const glm::vec3& place : piece.points) box.add(place);
        scale_ = box.radius() > 0 ? box.radius() : 1;
        for (std::size_t i = 0; i < points_.size(); ++i)
            points_[i].place = (glm::dvec3(piece.points[i]) - box.center()) / scale_;
        for (std::uint32_t corner = 0; corner < next_at_point_.size(); ++corner) link(corner);
        first_area_ = total_area();
    }

    void collapse_down_to(std::size_t target) {
        for (std::uint32_t point = 0; point < points_.size(); ++point) mark_outdated(point);
        while (triangles_ > target && !queue_.empty()) {
            const std::uint32_t point = queue_.top().second;
            queue_.pop();
            points_[point].queued = false;
            std::exchange(points_[point].outdated, false) ? choose_neighbour(point) : collapse(point);
        }
    }

    /// Returns the error.
    float finish() {
        std::size_t kept = 0;
        for (std::size_t corner = 0; corner < piece_.corners.size(); ++corner) {
            if (!gone_[corner / 3]) piece_.corners[kept++] = piece_.corners[corner];
        }
        piece_.corners.resize(kept);
        const std::vector<Point> before = points_;
        restore_volume();
        restore_area();
        float error = error_;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const glm::vec3 moved = points_[i].place - before[i].place;
            if (moved != glm::vec3(0)) piece_.points[i] += glm::dvec3(moved) * scale_;
            error = std::max(error, glm::length(moved));
        }
        return static_cast<float>(error * scale_);
    }

private:
    struct Point {
        glm::vec3 place{0};
        std::uint32_t first_corner = no_corner;
        std::uint32_t neighbour = 0;  ///< The cheapest to collapse into.
        float cost = 0;               ///< Of that collapse.
        float error = 0;              ///< The largest cost of the collapses into this point.
        float lost_volume = 0;        ///< Six times what collapses around it have cut off.
        bool outdated = false;
        bool queued = false;
    };
    /// One of the triangles around a point.
    struct FanTriangle {
        std::uint32_t corner;
        std::uint32_t vertex;
        PlacedCorner next;
        PlacedCorner last;
        glm::vec3 area;  ///< Along the normal, and twice as long as the area is large.

        [[nodiscard]] bool has(std::uint32_t point) const { return next.point == point || last.point == point; }
    };

    [[nodiscard]] glm::vec3 place(std::uint32_t point) const { return points_[point].place; }
    [[nodiscard]] glm::vec3 area_from(std::uint32_t point, PlacedCorner next, PlacedCorner last) const {
        return glm::cross(place(next.point) - place(point), place(last.point) - place(point));
    }

    void link(std::uint32_t corner) {
        next_at_point_[corner] = std::exchange(points_[piece_.corners[corner].point].first_corner, corner);
    }

    /// A point that is in the queue is looked at again only when its turn comes, since costs seldom fall.
    void mark_outdated(std::uint32_t point) {
        if (piece_.locked[point]) return;
        points_[point].outdated = true;
        if (!std::exchange(points_[point].queued, true)) queue_.emplace(0, point);
    }

    /// Fills `fan_` with the triangles around a point, sorted so that those on one side of a seam are together.
    void gather_fan(std::uint32_t point) {
        fan_.clear();
        for (std::uint32_t corner = points_[point].first_corner; corner != no_corner; corner = next_at_point_[corner]) {
            if (gone_[corner / 3]) continue;
            const PlacedCorner next = piece_.corners[next_corner(corner)];
            const PlacedCorner last = piece_.corners[next_corner(next_corner(corner))];
            fan_.push_back({corner, piece_.corners[corner].vertex, next, last, area_from(point, next, last)});
        }
        std::ranges::sort(fan_, {},
                          [](const FanTriangle& triangle) { return std::pair(triangle.vertex, triangle.corner); });
    }

    /// A side of a seam that does not reach the neighbour takes its own vertex along, so no triangle joins two islands.
    [[nodiscard]] std::uint32_t vertex_after(std::uint32_t vertex, std::uint32_t to) const {
        for (const FanTriangle& triangle : fan_) {
            if (triangle.vertex == vertex && triangle.has(to))
                return (triangle.next.point == to ? triangle.next : triangle.last).vertex;
        }
        return vertex;
    }

    /// How far the attributes of the removed vertex are from those that the triangle interpolates at these barycentric
    /// weights, once the vertex `arrived` has taken its place.
    [[nodiscard]] float attribute_error(const FanTriangle& triangle, std::uint32_t arrived, glm::vec3 weights,
                                        float length) const {
        const auto blend = [&](const auto& values) {
            return to_glm(values[arrived]) * weights.x + to_glm(values[triangle.next.vertex]) * weights.y +
                   to_glm(values[triangle.last.vertex]) * weights.z;
        };
        float shading = 0;
        if (const auto& normals = attributes_.normals; !normals.empty())
            shading = glm::distance(direction_or(blend(normals)), to_glm(normals[triangle.vertex]));
        if (const auto& colors = attributes_.colors; !colors.empty())
            shading = std::max(shading, 2 * glm::distance(blend(colors), to_glm(colors[triangle.vertex])));
        float error = std::min(shading, 2.0F) * shading_share * length;
        for (const std::vector<Vec2>& uvs : attributes_.uvs) {
            if (uvs.empty()) continue;
            const glm::vec2 own = to_glm(uvs[triangle.vertex]);
            const float slip = glm::distance(blend(uvs), own);
            const float reach = std::max(glm::distance(to_glm(uvs[triangle.next.vertex]), own),
                                         glm::distance(to_glm(uvs[triangle.last.vertex]), own));
            const glm::vec3 center = place(piece_.corners[triangle.corner].point);
            const float size = std::max(glm::distance(place(triangle.next.point), center),
                                        glm::distance(place(triangle.last.point), center));
            if (reach > 0) error = std::max(error, std::min(slip / reach * size, length));
        }
        return error;
    }

    /// Gives up once the cost is past `limit`.
    [[nodiscard]] float cost_of(std::uint32_t from, std::uint32_t to, float limit) const {
        const glm::vec3 away = place(from) - place(to);
        const float length = glm::length(away);
        float cost = 0;
        for (auto triangle = fan_.begin(); triangle != fan_.end();) {
            const std::uint32_t vertex = triangle->vertex;
            NearestPoint nearest;
            auto owner = triangle;
            for (; triangle != fan_.end() && triangle->vertex == vertex; ++triangle) {
                const NearestPoint own = nearest_on_triangle(place(triangle->next.point) - place(to),
                                                             place(triangle->last.point) - place(to), away);
                if (own.distance_squared < nearest.distance_squared)
                    std::tie(nearest, owner) = std::pair(own, triangle);
            }
            cost = std::max(cost, std::sqrt(nearest.distance_squared));
            if (cost > limit) return unaffordable;
            cost = std::max(cost, attribute_error(*owner, vertex_after(vertex, to), nearest.weights, length));
        }
        for (const FanTriangle& triangle : fan_) {
            if (triangle.has(to) || triangle.area == glm::vec3(0)) continue;
            const glm::vec3 before = direction_or(triangle.area);
            const glm::vec3 after = direction_or(area_from(to, triangle.next, triangle.last));
            const float cosine = glm::dot(before, after);
            // A triangle would fold over, at once or by leaning further from its neighbours with each collapse.
            if (cosine < 0.1F ||
                glm::dot(after, fan_normal_) < std::min(glm::dot(before, fan_normal_) - 1e-3F, least_upright))
                return unaffordable;
            if (attributes_.normals.empty())
                cost = std::max(cost, std::sqrt(std::max(2 - 2 * cosine, 0.0F)) * shading_share / 2 * length);
        }
        return cost;
    }

    void choose_neighbour(std::uint32_t from) {
        gather_fan(from);
        if (fan_.size() > most_triangles_at_point) return;
        glm::vec3 area(0);
        for (const FanTriangle& triangle : fan_) area += triangle.area;
        fan_normal_ = direction_or(area);
        Point& point = points_[from];
        float best = unaffordable;
        const auto offer = [&](std::uint32_t to) {
            const float cost = std::hypot(point.error, cost_of(from, to, best));
            const float rank = cost + length_share * glm::distance(place(from), place(to));
            if (rank < best) std::tie(best, point.neighbour, point.cost) = std::tuple(rank, to, cost);
        };
        for (const FanTriangle& triangle : fan_) {
            offer(triangle.next.point);
            if (ends_at_border(triangle)) offer(triangle.last.point);
        }
        point.queued = best < unaffordable;
        if (point.queued) queue_.emplace(best, from);
    }

    [[nodiscard]] bool ends_at_border(const FanTriangle& triangle) const {
        return std::ranges::none_of(fan_,
                                    [&](const FanTriangle& other) { return other.next.point == triangle.last.point; });
    }

    void collapse(std::uint32_t from) {
        gather_fan(from);
        const Point point = points_[from];
        const std::uint32_t to = point.neighbour;
        const bool on_border =
            std::ranges::any_of(fan_, [&](const FanTriangle& triangle) { return ends_at_border(triangle); });
        float lost_volume = point.lost_volume;
        for (const FanTriangle& triangle : fan_) lost_volume += glm::dot(triangle.area, point.place - place(to));
        for (const FanTriangle& triangle : fan_) {
            if (on_border)
                lost_area_ += glm::length(triangle.area) - glm::length(area_from(to, triangle.next, triangle.last));
            points_[triangle.next.point].lost_volume += lost_volume / static_cast<float>(fan_.size());
            mark_outdated(triangle.next.point);
            mark_outdated(triangle.last.point);
            if (triangle.has(to)) {
                gone_[triangle.corner / 3] = true;
                --triangles_;
            } else {
                piece_.corners[triangle.corner] = {to, vertex_after(triangle.vertex, to)};
                link(triangle.corner);
            }
        }
        points_[from].first_corner = no_corner;
        points_[to].error = std::max(points_[to].error, point.cost);
        error_ = std::max(error_, point.cost);
    }

    /// For each point, the sum of `value(area, the opposite edge)` over its triangles. Locked ones get 0.
    template <class Value>
    [[nodiscard]] std::vector<glm::vec3> sum_at_points(const Value& value) const {
        std::vector<glm::vec3> sums(points_.size(), glm::vec3(0));
        for (std::size_t corner = 0; corner < piece_.corners.size(); ++corner) {
            const std::uint32_t point = piece_.corners[corner].point;
            const PlacedCorner next = piece_.corners[next_corner(corner)];
            const PlacedCorner last = piece_.corners[next_corner(next_corner(corner))];
            if (!piece_.locked[point])
                sums[point] += value(area_from(point, next, last), place(last.point) - place(next.point));
        }
        return sums;
    }

    /// Collapses shrink a convex shape, so that it would cover too few pixels. This moves the points outward again. The
    /// pixels that a shape covers are in proportion to its surface area, so it stops at about the original area.
    void restore_volume() {
        std::vector<glm::vec3> moves = sum_at_points([](glm::vec3 area, glm::vec3 /*edge*/) { return area; });
        const float shrunk = total_area();
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const float area = glm::length(moves[i]);
            if (area > 0) moves[i] *= std::clamp(points_[i].lost_volume / area, -error_, error_) / area;
            points_[i].place += moves[i];
        }
        const float gain = total_area() - shrunk;
        const float room = most_area_growth * first_area_ - lost_area_ - shrunk;
        const float excess = gain > 0 ? std::clamp(1 - room / gain, 0.0F, 1.0F) : 0;
        for (std::size_t i = 0; i < points_.size(); ++i) points_[i].place -= excess * moves[i];
    }

    [[nodiscard]] float total_area() const {
        float sum = 0;
        for (std::size_t i = 0; i < piece_.corners.size(); i += 3)
            sum += glm::length(area_from(piece_.corners[i].point, piece_.corners[i + 1], piece_.corners[i + 2]));
        return sum;
    }

    /// Moves open borders outward until they make up for the area that collapses cut off, or foliage would thin out.
    void restore_area() {
        if (!(lost_area_ > 0)) return;
        // Around an inner point each neighbour is added once and subtracted once, so only borders are left unbalanced.
        std::vector<std::uint32_t> balance(points_.size());
        for (std::size_t i = 0; i < piece_.corners.size(); ++i) {
            const std::uint32_t next = piece_.corners[next_corner(i)].point;
            balance[piece_.corners[i].point] += next;
            balance[next] -= piece_.corners[i].point;
        }
        std::vector<glm::vec3> outward =
            sum_at_points([](glm::vec3 area, glm::vec3 edge) { return glm::cross(direction_or(area), edge); });
        float growth = 0;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (balance[i] == 0) outward[i] = glm::vec3(0);
            growth += glm::length(outward[i]);
            outward[i] = direction_or(outward[i]);
        }
        const float start = total_area();
        float moved = 0;
        for (int round = 0; round < 7 && growth > 0; ++round) {
            const float next =
                std::min(round == 0 ? lost_area_ / growth : moved * std::sqrt(lost_area_ / growth), 2 * error_);
            for (std::size_t i = 0; i < points_.size(); ++i) points_[i].place += outward[i] * (next - moved);
            moved = next;
            growth = total_area() - start;
        }
    }

    using Offer = std::pair<float, std::uint32_t>;

    MeshPiece& piece_;
    const Primitive& attributes_;
    double scale_ = 1;
    std::vector<Point> points_;
    std::vector<std::uint32_t> next_at_point_;
    std::vector<bool> gone_;
    std::size_t triangles_;
    std::vector<FanTriangle> fan_;
    glm::vec3 fan_normal_{0};
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
    float error_ = 0;
    float first_area_ = 0;  ///< Like all areas here, twice the real one.
    float lost_area_ = 0;   ///< At open borders.
};

}  // namespace

float simplify(MeshPiece& piece, const Primitive& attributes, std::size_t target) {
    Simplifier simplifier(piece, attributes);
    simplifier.collapse_down_to(target);
    return simplifier.finish();
}

}  // namespace burnish
