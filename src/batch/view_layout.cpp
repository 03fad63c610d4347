// The cameras, moments and lighting that one job is seen with.
#include <burnish/batch.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "io/disk.h"

namespace burnish {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;

/// From 0 to 1. The standard fixes the engine's output, but not that of its distributions.
double uniform(std::mt19937_64& random) {
    return std::ldexp(static_cast<double>(random() >> 11U), -53);
}

double part_way(const Interval& interval, double share) {
    return interval[0] + (interval[1] - interval[0]) * share;
}

DVec3 orbit_of_view(const ViewLayout& layout, std::size_t view, const DVec3& start, std::mt19937_64& random) {
    using Kind = ViewLayout::Pattern;
    constexpr double golden_angle = 360 / (std::numbers::phi * std::numbers::phi);
    const Interval band = layout.elevation.value_or(Interval{layout.pattern == Kind::hemisphere ? 0.0 : -90.0, 90});
    // Equal steps in height cut a sphere into equal areas.
    const Interval heights{std::sin(band[1] * radians_in_degree), std::sin(band[0] * radians_in_degree)};
    const auto phi_at = [&](double share) { return std::acos(part_way(heights, share)) / radians_in_degree; };
    const auto index = static_cast<double>(view);
    switch (layout.pattern) {
        case Kind::own: return start;
        case Kind::list: return layout.orbits[view];
        case Kind::sphere:
        case Kind::hemisphere: return {start[0] + golden_angle * index, phi_at((index + 0.5) / layout.count), start[2]};
        case Kind::random: return {360 * uniform(random), phi_at(uniform(random)), start[2]};
        default: {
            const double rising = 90 - part_way(band, index / std::max(layout.count - 1, 1U));
            return {start[0] + 360 * index / layout.count, layout.elevation ? rising : start[1], start[2]};
        }
    }
}

Settings at_frame(Settings settings, const ViewLayout& layout, std::uint32_t frame) {
    if (layout.frames > 1) settings.time = settings.time.value_or(0) + frame / layout.fps;
    return settings;
}

Bounds bounds_of_all_frames(const ViewLayout& layout, const Settings& base, World& world) {
    Bounds all = world.bounds(at_frame(base, layout, 0));
    for (std::uint32_t frame = 1; frame < layout.frames; ++frame) {
        const Bounds bounds = world.bounds(at_frame(base, layout, frame));
        for (int axis = 0; axis < 3; ++axis) {
            all.min[axis] = std::min(all.min[axis], bounds.min[axis]);
            all.max[axis] = std::max(all.max[axis], bounds.max[axis]);
        }
    }
    return all;
}

/// Gives the cameras without a radius the least that fits the model in every frame. If they have one field of view
/// they share it, so that the model keeps its size from view to view.
void fit_radii(std::vector<Settings>& cameras, const ViewLayout& layout, World& world) {
    const auto fitted = [](const Settings& camera) { return camera.orbit && (*camera.orbit)[2] == fitted_radius; };
    std::vector<double> radii(layout.fov_range ? cameras.size() : 1);
    for (std::uint32_t frame = 0; frame < layout.frames; ++frame) {
        for (std::size_t i = 0; i < cameras.size(); ++i) {
            if (!fitted(cameras[i])) continue;
            const DMat4 view = world.viewpoint(at_frame(cameras[i], layout, frame)).world_from_view;
            const DVec3& target = *cameras[i].target;
            double& radius = radii[i % radii.size()];
            radius = std::max(radius, std::hypot(view[12] - target[0], view[13] - target[1], view[14] - target[2]));
        }
    }
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        if (fitted(cameras[i])) (*cameras[i].orbit)[2] = radii[i % radii.size()];
    }
}

std::vector<Settings> given_cameras(const ViewLayout& layout, const Settings& base, const SetSpace& space) {
    if (layout.cameras.empty())
        throw Error(Error::Kind::usage, "read the layout's camera file with load_cameras first");
    std::vector<Settings> cameras(layout.cameras.size(), base);
    for (std::size_t view = 0; view < cameras.size(); ++view) {
        const Viewpoint& given = layout.cameras[view];
        cameras[view].orbit.reset();
        cameras[view].viewpoint = to_scene_space(given, space);
        if (given.camera.intrinsics) cameras[view].size = given.camera.intrinsics->size.value_or(base.size);
    }
    return cameras;
}

std::vector<Settings> orbiting_cameras(const ViewLayout& layout, const Settings& base, const SetSpace& space,
                                       const DVec3& target, std::mt19937_64& random) {
    std::size_t count = layout.pattern == ViewLayout::Pattern::own ? 1 : layout.count;
    if (layout.pattern == ViewLayout::Pattern::list) count = layout.orbits.size();
    std::vector<Settings> cameras(count, base);
    for (std::size_t view = 0; view < count; ++view) {
        DVec3 orbit = orbit_of_view(layout, view, base.orbit.value_or(default_orbit), random);
        if (orbit[2] != fitted_radius) orbit[2] /= space.scale;
        cameras[view].viewpoint.reset();
        cameras[view].orbit = orbit;
        // A single view is left free to centre the model.
        if (!layout.single() || base.target || layout.distance) cameras[view].target = target;
    }
    return cameras;
}

/// Each range has its own random numbers, so that asking for one changes nothing else.
void draw_from_ranges(std::vector<Settings>& cameras, const ViewLayout& layout, const SetSpace& space,
                      std::uint64_t seed) {
    std::mt19937_64 distances(seed + 1);
    std::mt19937_64 angles(seed + 2);
    for (Settings& camera : cameras) {
        if (layout.distance) (*camera.orbit)[2] = part_way(*layout.distance, uniform(distances)) / space.scale;
        if (layout.fov_range) camera.fov = static_cast<float>(part_way(*layout.fov_range, uniform(angles)));
    }
}

}  // namespace

std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

void load_cameras(ViewLayout& layout, Size size, bool resize, const WarningCallback& on_warning) {
    const CameraSet set = load_cameras(io::path_from_utf8(layout.camera_file), size, on_warning);
    layout.pattern = ViewLayout::Pattern::cameras;
    layout.cameras.clear();
    for (const ViewRecord& view : set.views) {
        layout.cameras.push_back(layout.unit_box ? view.viewpoint : to_scene_space(view.viewpoint, set.space));
        Camera& camera = layout.cameras.back().camera;
        if (resize) camera.intrinsics = intrinsics_of(camera, size);
    }
}

PlannedViews plan_views(const ViewLayout& layout, const Settings& base, World& world, std::string_view name) {
    validate(layout);
    const bool given = layout.pattern == ViewLayout::Pattern::cameras;
    const bool needs_bounds = layout.unit_box || layout.distance || (!layout.single() && !given);
    const Bounds bounds = needs_bounds ? bounds_of_all_frames(layout, base, world) : Bounds();
    DVec3 target{};
    double longest_side = 0;
    for (int axis = 0; axis < 3; ++axis) {
        target[axis] = (bounds.min[axis] + bounds.max[axis]) / 2;
        longest_side = std::max(longest_side, bounds.max[axis] - bounds.min[axis]);
    }
    PlannedViews views;
    if (layout.unit_box && longest_side > 0) views.space = {target, 1 / longest_side};
    for (int axis = 0; axis < 3 && base.target; ++axis) {
        target[axis] = views.space.origin[axis] + (*base.target)[axis] / views.space.scale;
    }

    // A camera that framed each moment anew would follow the animation around, so frames get a fixed one too.
    const bool has_camera = base.viewpoint || !base.camera.empty() || !world.scene().cameras.empty();
    const bool orbits = layout.pattern != ViewLayout::Pattern::own || base.orbit || base.target || layout.distance ||
                        (layout.frames > 1 && !has_camera);
    const std::uint64_t seed = hash_text(fmt::format("{} {}", layout.seed, name));
    std::mt19937_64 random(seed);
    std::vector<Settings> cameras{base};
    if (given) {
        cameras = given_cameras(layout, base, views.space);
    } else if (orbits) {
        cameras = orbiting_cameras(layout, base, views.space, target, random);
    }
    for (std::size_t view = 0; view < cameras.size() && layout.random_lighting; ++view) {
        cameras[view].env_rotation = static_cast<float>(360 * uniform(random));
        cameras[view].env_intensity *= static_cast<float>(std::exp2(uniform(random) - 0.5));
    }
    draw_from_ranges(cameras, layout, views.space, seed);
    if (!layout.single()) fit_radii(cameras, layout, world);
    for (std::uint32_t frame = 0; frame < layout.frames; ++frame) {
        for (const Settings& camera : cameras) views.settings.push_back(at_frame(camera, layout, frame));
    }
    return views;
}

}  // namespace burnish
