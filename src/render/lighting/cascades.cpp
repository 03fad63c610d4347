// Edges do not crawl as the camera moves, because a cascade holds a sphere, whose size is the same however the camera
// turns; that size changes only in steps; and the cascade moves only by whole texels.
#include "render/lighting/cascades.h"

#include <algorithm>
#include <cmath>

namespace burnish::render {
namespace {

struct ViewSphere {
    double distance;  ///< Of its centre, along the view axis.
    double radius;
};

/// From the view axis to the farthest corner of the picture, with a pixel to spare for the jitter.
double half_diagonal(const Frame& frame, double distance) {
    const Size size = frame.settings.size;
    const Intrinsics k = intrinsics_of(frame.viewpoint.camera, size);
    return std::hypot((std::max(k.cx, size.width - k.cx) + 1) / k.fx, (std::max(k.cy, size.height - k.cy) + 1) / k.fy) *
           (frame.viewpoint.camera.orthographic ? 1 : distance);
}

/// The smallest sphere around the camera's view between two distances.
ViewSphere sphere_around_view(const Frame& frame, double from, double to) {
    const glm::dvec2 corners(half_diagonal(frame, from), half_diagonal(frame, to));
    const double shift = (corners.y * corners.y - corners.x * corners.x) / (2 * std::max(to - from, 1e-9 * to));
    const double distance = std::min((from + to) / 2 + shift, to);
    return {distance, std::hypot(to - distance, corners.y)};
}

double next_size_step(double width) {
    return std::exp2(std::ceil(4 * std::log2(width)) / 4);
}

}  // namespace

std::vector<ShadowView> fit_cascades(const Frame& frame, const glm::dvec3& direction, std::uint32_t size) {
    const Box& bounds = frame.bounds;
    const glm::dmat4 world_from_view = to_glm(frame.viewpoint.world_from_view);
    const glm::dvec3 eye = glm::dvec3(world_from_view[3]) - frame.origin;
    const Camera& camera = frame.viewpoint.camera;

    // The distances between which the camera may see the scene, whichever way it turns.
    const double to_scene = glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max));
    const double to_far_corner = glm::length(glm::max(eye - bounds.min, bounds.max - eye));
    const double farthest = camera.zfar > 0 ? std::min<double>(camera.zfar, to_far_corner) : to_far_corner;
    const double nearest = std::min(std::max(to_scene - half_diagonal(frame, to_scene), 0.0), farthest);
    // Detail is wanted from the nearest surface on. Within the scene, that is guessed to be its floor.
    const double to_floor = std::clamp(std::abs(eye.y - bounds.min.y), farthest / 4096, farthest / 48);
    const double first = std::clamp(to_scene, to_floor, farthest);

    const glm::dmat3 axes = shadow_axes(direction);
    const Box scene = bounds.transformed(glm::dmat4(glm::transpose(axes)));
    const glm::dvec3 half_scene = (scene.max - scene.min) / 2.0;
    const double margin = 0.01 * bounds.radius();
    const double whole = std::max({half_scene.x, half_scene.y, margin});

    std::vector<ShadowView> views;
    for (std::uint32_t cascade = 1; cascade <= most_cascades; ++cascade) {
        const ViewSphere sphere = sphere_around_view(
            frame, nearest, first * std::pow(farthest / first, static_cast<double>(cascade) / most_cascades));
        // The ground reaches beyond the scene, and may show the shadow of any part of it.
        const bool all = sphere.radius * 1.2 >= whole || (cascade == most_cascades && frame.settings.ground);
        const double needed = all ? whole : sphere.radius;
        const double half_width = next_size_step(needed * border_factor(size));

        // The cascade is kept within the scene's bounds, so that no texels are wasted outside them.
        const glm::dvec3 wanted = (eye - glm::dvec3(world_from_view[2]) * sphere.distance) * axes;
        const glm::dvec3 slack = glm::max(half_scene - needed, 0.0);
        const double texel = 2 * half_width / size;
        glm::dvec3 origin =
            glm::round(glm::clamp(wanted, scene.center() - slack, scene.center() + slack) / texel) * texel;
        origin.z = scene.min.z - margin;
        views.push_back({axes * origin, direction, true, half_width, 2 * (half_scene.z + margin), size});
        if (all) break;
    }
    return views;
}

}  // namespace burnish::render
