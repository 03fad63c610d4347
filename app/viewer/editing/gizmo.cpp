#include "viewer/editing/gizmo.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

namespace burnish::app {
namespace {

/// Of the gizmo's reach: how near the pointer must come to a handle.
constexpr double grab_share = 0.12;
/// Below this cosine a ring is seen so nearly edge-on that its plane cannot be aimed at.
constexpr double edge_on = 0.15;

double distance_to_segment(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 along = to - from;
    const double share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12);
    return glm::distance(point, from + along * std::clamp(share, 0.0, 1.0));
}

double in_steps(double value, double step) {
    return std::round(value / step) * step;
}

}  // namespace

Projector::Projector(const Viewpoint& viewpoint, Size size)
    : world_from_view_(as_matrix(viewpoint.world_from_view)),
      view_from_world_(glm::inverse(world_from_view_)),
      lens_(intrinsics_of(viewpoint.camera, size)),
      orthographic_(viewpoint.camera.orthographic) {}

Projector::Ray Projector::ray(glm::dvec2 pixel) const {
    const glm::dvec2 place((pixel.x - lens_.cx) / lens_.fx, (lens_.cy - pixel.y) / lens_.fy);
    if (orthographic_) return {transformed(world_from_view_, {place, 0}), -glm::dvec3(world_from_view_[2])};
    return {world_from_view_[3], glm::normalize(glm::dmat3(world_from_view_) * glm::dvec3(place, -1))};
}

std::optional<glm::dvec2> Projector::pixel(const glm::dvec3& point) const {
    const glm::dvec3 in_view = transformed(view_from_world_, point);
    const glm::dvec2 place = glm::dvec2(lens_.fx * in_view.x, -lens_.fy * in_view.y) / divisor(in_view);
    // One in the camera's own plane may come out on either side of it, by rounding.
    const bool ahead = -in_view.z > 1e-5 * glm::length(glm::dvec3(world_from_view_[3])) && glm::length(place) < 1e6;
    return ahead ? std::optional(place + glm::dvec2(lens_.cx, lens_.cy)) : std::nullopt;
}

double Projector::pixel_length(const glm::dvec3& point) const {
    return divisor(transformed(view_from_world_, point)) / lens_.fy;
}

Gizmo::Gizmo(Tool tool, const glm::dmat4& world_from_node, const glm::dvec3& pivot, const Projector& projector,
             double reach)
    : tool_(tool),
      world_from_node_(world_from_node),
      pivot_(pivot),
      projector_(projector),
      reach_(reach),
      length_(reach * projector.pixel_length(pivot)) {
    if (tool != Tool::scale || glm::determinant(world_from_node) == 0) return;
    for (int axis = 0; axis < 3; ++axis) axes_[axis] = glm::normalize(glm::dvec3(world_from_node[axis]));
}

glm::dvec3 Gizmo::toward_camera() const {
    return -projector_.ray(projector_.pixel(pivot_).value_or(glm::dvec2(0))).direction;
}

std::vector<glm::dvec2> Gizmo::outline(int handle) const {
    const std::optional<glm::dvec2> centre = projector_.pixel(pivot_);
    if (!centre || (handle == middle && tool_ == Tool::turn)) return {};
    if (handle == middle) return {*centre};
    if (tool_ != Tool::turn) {
        const std::optional<glm::dvec2> tip = projector_.pixel(pivot_ + axes_[handle] * length_);
        if (!tip || glm::distance(*tip, *centre) < 2 * grab_share * reach_) return {};
        return {*centre, *tip};
    }
    // The half of the ring that faces the camera, or all of one that is seen from the front.
    const glm::dvec3 first = axes_[(handle + 1) % 3];
    const glm::dvec3 second = axes_[(handle + 2) % 3];
    const glm::dvec3 back = toward_camera();
    const double nearest = std::atan2(glm::dot(back, second), glm::dot(back, first));
    const double span = std::numbers::pi * (std::abs(glm::dot(back, axes_[handle])) > 0.9 ? 2 : 1.15);
    constexpr int segments = 48;
    std::vector<glm::dvec2> ring;
    for (int i = 0; i <= segments; ++i) {
        const double turn = nearest + span * (1.0 * i / segments - 0.5);
        const auto point = projector_.pixel(pivot_ + (first * std::cos(turn) + second * std::sin(turn)) * length_);
        if (point) ring.push_back(*point);
    }
    return ring;
}

std::optional<int> Gizmo::handle_at(glm::dvec2 pixel) const {
    double least = grab_share * reach_;
    if (const auto centre = outline(middle); !centre.empty() && glm::distance(pixel, centre[0]) < least) return middle;
    std::optional<int> nearest;
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<glm::dvec2> line = outline(axis);
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double distance = distance_to_segment(pixel, line[i - 1], line[i]);
            if (distance >= least) continue;
            least = distance;
            nearest = axis;
        }
    }
    return nearest;
}

std::optional<glm::dvec3> Gizmo::on_plane(glm::dvec2 pixel, const glm::dvec3& normal) const {
    const auto [origin, direction] = projector_.ray(pixel);
    const double distance = glm::dot(pivot_ - origin, normal) / glm::dot(direction, normal);
    if (!std::isfinite(distance) || distance <= 0) return std::nullopt;
    return origin + direction * distance - pivot_;
}

/// By way of the plane that holds the axis and faces the camera best.
std::optional<double> Gizmo::along_axis(glm::dvec2 pixel, int axis) const {
    const glm::dvec3 back = toward_camera();
    const auto point = on_plane(pixel, back - axes_[axis] * glm::dot(back, axes_[axis]));
    return point ? std::optional(glm::dot(*point, axes_[axis])) : std::nullopt;
}

glm::dvec3 Gizmo::movement(int handle, glm::dvec2 from, glm::dvec2 to, bool snap) const {
    glm::dvec3 step(0);
    if (handle == middle) {
        const auto start = on_plane(from, toward_camera());
        const auto end = on_plane(to, toward_camera());
        if (start && end) step = *end - *start;
    } else if (const auto start = along_axis(from, handle), end = along_axis(to, handle); start && end) {
        step = axes_[handle] * (*end - *start);
    }
    const double unit = std::pow(10, std::floor(std::log10(length_ / 2)));
    return snap ? glm::round(step / unit) * unit : step;
}

double Gizmo::angle(int axis, glm::dvec2 from, glm::dvec2 to) const {
    const glm::dvec3 back = toward_camera();
    const bool aimable = std::abs(glm::dot(back, axes_[axis])) > edge_on;
    const auto start = on_plane(from, aimable ? axes_[axis] : back);
    const auto end = on_plane(to, aimable ? axes_[axis] : back);
    if (!start || !end) return 0;
    // Seen from its edge, the ring rolls under the pointer like a wheel.
    if (!aimable) return glm::dot(*end - *start, glm::normalize(glm::cross(axes_[axis], back))) / length_;
    return std::atan2(glm::dot(glm::cross(*start, *end), axes_[axis]), glm::dot(*start, *end));
}

double Gizmo::growth(int handle, glm::dvec2 from, glm::dvec2 to) const {
    if (handle == middle) return std::exp2((to.x - from.x + from.y - to.y) / reach_);
    const auto start = along_axis(from, handle);
    const auto end = along_axis(to, handle);
    return start && end && *start > 0 ? *end / *start : 1;
}

glm::dmat4 Gizmo::dragged(int handle, glm::dvec2 from, glm::dvec2 to, bool snap) const {
    const glm::dmat4 same(1);
    if (tool_ == Tool::move) return glm::translate(same, movement(handle, from, to, snap)) * world_from_node_;
    glm::dmat4 change;
    if (tool_ == Tool::turn) {
        const double turn = angle(handle, from, to);
        change = glm::rotate(same, snap ? in_steps(turn, glm::radians(15.0)) : turn, axes_[handle]);
    } else {
        // It stops short of nothing, from which there would be no way back.
        const double grown = growth(handle, from, to);
        const double factor = snap ? std::max(in_steps(grown, 0.1), 0.1) : std::max(grown, 0.01);
        glm::dvec3 factors(handle == middle ? factor : 1);
        if (handle != middle) factors[handle] = factor;
        change = glm::scale(glm::dmat4(axes_), factors) * glm::dmat4(glm::inverse(axes_));
    }
    return glm::translate(same, pivot_) * change * glm::translate(same, -pivot_) * world_from_node_;
}

}  // namespace burnish::app
