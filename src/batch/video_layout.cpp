// The camera and the moment of each frame of a video.
#include <burnish/batch.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "scene/animation.h"
#include "scene/transform.h"

namespace burnish {
namespace {

constexpr std::uint32_t turntable_frames = 120;
/// The moments at which a path's cameras are fitted to the model.
constexpr std::uint32_t fitted_moments = 8;

/// A Catmull-Rom spline through the keys, at a place from 0 to their number less one. It comes to rest at both ends.
template <class T>
T along_spline(const std::vector<T>& keys, double place) {
    const std::size_t first = std::min(static_cast<std::size_t>(place), keys.size() - 2);
    const auto tangent = [&](std::size_t key) {
        return key == 0 || key + 1 == keys.size() ? keys[key] * 0.0 : (keys[key + 1] - keys[key - 1]) * 0.5;
    };
    const double t = place - static_cast<double>(first);
    return keys[first] + (keys[first + 1] - keys[first]) * (t * t * (3 - 2 * t)) +
           (tangent(first) * (1 - t) - tangent(first + 1) * t) * (t * (1 - t));
}

/// Orbits are followed around their target, and any other views by their poses.
class CameraPath {
public:
    CameraPath(std::vector<Settings> views, World& world) : views_(std::move(views)) {
        for (const Settings& view : views_) {
            const Viewpoint viewpoint = world.viewpoint(view);
            const glm::dmat4 pose = to_glm(viewpoint.world_from_view);
            const glm::dmat3 axes(glm::normalize(glm::dvec3(pose[0])), glm::normalize(glm::dvec3(pose[1])),
                                  glm::normalize(glm::dvec3(pose[2])));
            const glm::dquat turn = glm::quat_cast(axes);
            turns_.push_back(!turns_.empty() && glm::dot(turn, turns_.back()) < 0 ? -turn : turn);
            places_.push_back(view.orbit ? to_glm(*view.orbit) : glm::dvec3(pose[3]));
            const Intrinsics lens = intrinsics_of(viewpoint.camera, views_.front().size);
            lenses_.emplace_back(std::log(lens.fx), std::log(lens.fy), lens.cx, lens.cy);
            orthographic_.push_back(viewpoint.camera.orthographic);
        }
        if (std::ranges::count(orthographic_, orthographic_.front()) != std::ssize(orthographic_))
            throw Error(Error::Kind::usage,
                        "a video cannot move between an orthographic camera and one in perspective");
    }

    [[nodiscard]] Settings at(double share) const {
        const double place = share * static_cast<double>(views_.size() - 1);
        Settings view = views_.front();
        if (view.orbit) {
            view.orbit = to_array(along_spline(places_, place));
            return view;
        }
        glm::dmat4 pose = glm::mat4_cast(glm::normalize(along_spline(turns_, place)));
        pose[3] = glm::dvec4(along_spline(places_, place), 1);
        const glm::dvec4 lens = along_spline(lenses_, place);
        view.viewpoint = {to_array(pose),
                          {.orthographic = orthographic_.front(),
                           .intrinsics = Intrinsics{std::exp(lens.x), std::exp(lens.y), lens.z, lens.w}}};
        return view;
    }

private:
    std::vector<Settings> views_;
    std::vector<glm::dvec3> places_;  ///< Orbits or positions.
    std::vector<glm::dquat> turns_;
    std::vector<glm::dvec4> lenses_;
    std::vector<bool> orthographic_;
};

/// Those from the settings' time to the end of their animation.
std::uint32_t animation_frames(const Settings& settings, const Scene& scene, double fps) {
    const Animation* animation = find_animation(scene, settings.animation);
    const double seconds = animation != nullptr ? duration_of(*animation) - settings.time.value_or(0) : 0;
    return static_cast<std::uint32_t>(std::clamp(std::round(seconds * fps), 0.0, 1e9));
}

}  // namespace

std::vector<Settings> plan_video(ViewLayout layout, const Settings& base, World& world) {
    using Pattern = ViewLayout::Pattern;
    validate(layout);
    if (layout.single()) layout.frames = std::max(animation_frames(base, world.scene(), layout.fps), 1U);
    if (layout.single()) {
        layout.pattern = Pattern::turntable;
        layout.count = turntable_frames;
    }
    if (layout.pattern == Pattern::own) return plan_views(layout, base, world).settings;

    const std::uint32_t asked = layout.frames;
    if (layout.pattern == Pattern::turntable && asked > 1) layout.count = asked;
    layout.frames = world.scene().animations.empty() ? 1 : std::min(asked, fitted_moments);
    const double fps = layout.fps;
    if (layout.frames > 1) layout.fps *= (layout.frames - 1.0) / (asked - 1.0);
    std::vector<Settings> views = plan_views(layout, base, world).settings;
    views.resize(views.size() / layout.frames);
    for (Settings& view : views) view.size = views.front().size;
    if (asked == 1) return views;

    if (views.size() == 1) views.resize(asked, views.front());
    if (views.size() != asked) {
        const CameraPath path(std::exchange(views, {}), world);
        for (std::uint32_t frame = 0; frame < asked; ++frame) views.push_back(path.at(frame / (asked - 1.0)));
    }
    for (std::uint32_t frame = 0; frame < asked; ++frame) views[frame].time = base.time.value_or(0) + frame / fps;
    return views;
}

}  // namespace burnish
