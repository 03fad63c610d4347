#include "scene/framing.h"

#include <algorithm>
#include <cmath>

#include "scene/transform.h"

namespace burnish {
namespace {

constexpr double framed_share = 0.9;

/// The interval along view axis 0 or 1 in which a camera, `distance` up the Z axis, has every point within `slope` of
/// its own axis. It is empty if x is greater than y.
glm::dvec2 eye_range(std::span<const glm::dvec3> points, int axis, double slope, double distance) {
    glm::dvec2 range(-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity());
    for (const glm::dvec3& point : points) {
        const double reach = slope * (distance - point.z);
        range = {std::max(range.x, point[axis] - reach), std::min(range.y, point[axis] + reach)};
    }
    return range;
}

/// Perspective moves near points faster than far ones, so this centres them by bisecting for the narrowest view that
/// holds them all.
double centred_eye(std::span<const glm::dvec3> points, int axis, double widest_slope, double distance) {
    glm::dvec2 slopes(0, widest_slope);
    glm::dvec2 range(0);
    for (int step = 0; step < 24; ++step) {
        const double slope = (slopes.x + slopes.y) / 2;
        range = eye_range(points, axis, slope, distance);
        (range.x > range.y ? slopes.x : slopes.y) = slope;
    }
    return (range.x + range.y) / 2;
}

/// The points and the result are in the space of a camera that stands at its target.
glm::dvec3 fitting_eye(std::span<const glm::dvec3> points, glm::dvec2 slopes, bool centre) {
    const Box box = box_around(points);
    if (!(box.radius() > 0) && (centre || box.empty())) return {0, 0, 1 / slopes.y};
    glm::dvec3 eye(0, 0, box.max.z + 0.01 * (box.radius() > 0 ? box.radius() : 1));
    for (const int axis : {0, 1}) {
        const glm::dvec2 range = eye_range(points, axis, slopes[axis], 0);
        const double lacking = centre ? (range.x - range.y) / 2 : std::max(range.x, -range.y);
        eye.z = std::max(eye.z, lacking / slopes[axis]);
    }
    if (!centre) return {0, 0, std::max(eye.z, 0.0)};
    return {centred_eye(points, 0, slopes.x, eye.z), centred_eye(points, 1, slopes.y, eye.z), eye.z};
}

}  // namespace

Box box_around(std::span<const glm::dvec3> points) {
    Box box;
    for (const glm::dvec3& point : points) box.add(point);
    return box;
}

glm::dmat4 orbiting_view(const Subject& subject, const Settings& settings, double yfov) {
    const auto [theta, phi, radius] = settings.orbit.value_or(default_orbit);
    const glm::dvec3 target = settings.target ? to_glm(*settings.target) : box_around(subject.outline).center();
    glm::dmat4 world_from_view = orbit_matrix(target, theta, phi, std::max(radius, 0.0));
    if (radius >= 0) return world_from_view;

    const glm::dmat3 axes(world_from_view);
    std::vector<glm::dvec3> points = subject.outline;
    if (axes[2].y > -1e-9) points.insert(points.end(), subject.shadow.begin(), subject.shadow.end());
    for (glm::dvec3& point : points) point = (point - target) * axes;
    const double slope = std::tan(yfov / 2) * framed_share;
    const glm::dvec2 slopes(slope * settings.size.width / settings.size.height, slope);
    world_from_view[3] += glm::dvec4(axes * fitting_eye(points, slopes, !settings.target), 0);
    return world_from_view;
}

}  // namespace burnish
