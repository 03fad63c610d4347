#include "render/gpu_world.h"

#include "render/core/camera.h"
#include "render/lighting/lighting.h"
#include "render/lighting/soft_boxes.h"
#include "render/warm_up.h"
#include "scene/builtin/builtin.h"
#include "scene/viewpoint.h"

namespace burnish::render {

World::World(gpu::Device& device, const Tuning& tuning)
    : tuning_(tuning), graph_(device), environment_(device, tuning_) {}

void World::set_scene(Scene scene) {
    const std::future<void> pipelines = warm_up(graph_.device(), scene);
    const std::uint32_t generation = contents_ ? contents_->assets.posed().generation() : 0;
    std::unique_ptr<Contents> next(new Contents{{graph_, std::move(scene), generation}});
    next->scene = std::make_unique<GpuScene>(graph_, tuning_, next->assets, Versions(), std::nullopt);
    // Subdivision is slow, so it waits for a picture's settings.
    next->scene->update(no_index, {.subdivision = Subdivision::off}, 0);
    // The empty scene that stands in for a first one does not count, so that it disturbs no view.
    scenes_ += contents_ ? 1 : 0;
    contents_ = std::move(next);
    graph_.end_frame();
}

void World::set_environment(const Environment& environment) {
    environment_.set(graph_, environment);
    has_soft_boxes_ = environment.source == soft_box_name;
}

Assets& World::assets() {
    if (!contents_) set_scene({});
    return contents_->assets;
}

void World::pose(const Settings& settings) {
    const int variant = find_variant(posed().scene(), settings.variant);
    posed().set_time(settings.animation, settings.time);
    Contents& contents = *contents_;
    if (std::exchange(contents.interrupted, true))
        contents.scene =
            std::make_unique<GpuScene>(graph_, tuning_, contents.assets, scene().versions(), scene().origin());
    contents.scene->update(variant, mesh_options(settings), settings.time.value_or(0));
    const Box bounds{scene().bounds().min - scene().origin(), scene().bounds().max - scene().origin()};
    contents.scene->set_rig(has_soft_boxes_ ? soft_boxes(bounds, settings) : std::vector<PlacedLight>());
    contents.interrupted = false;
}

void World::prepare(const Settings& settings) {
    if (environment_.version() == 0) set_environment(builtin_environment());
    pose(settings);
    contents_->scene->set_sun(shadowed_sun(environment_, settings));
}

bool World::needs_outline(const Settings& settings) const {
    return has_ground(settings) || needs_subject(scene().posed(), scene().cameras(), settings);
}

const Outline& World::outline(const Settings& settings) {
    if (needs_outline(settings)) contents_->outline.update(graph_, scene(), Outline::Age::current);
    return contents_->outline;
}

Viewpoint World::choose_viewpoint(const Settings& settings, const Outline& outline) const {
    const GpuScene& now = scene();
    const bool framed = needs_subject(now.posed(), now.cameras(), settings);
    return burnish::choose_viewpoint(now.posed(), now.cameras(), now.bounds(),
                                     framed ? outline.subject(now, environment_, settings) : Subject(), settings);
}

Frame World::frame(const Settings& settings, const Outline& outline, glm::vec2 jitter, std::uint32_t index,
                   const std::optional<glm::mat4>& previous_clip_from_world, const Lens& lens) {
    const glm::dvec3 origin = scene().origin();
    const auto from_origin = [&](const Box& box) { return Box{box.min - origin, box.max - origin}; };
    Frame frame{graph_,
                tuning_,
                settings,
                viewpoint_on_lens(choose_viewpoint(settings, outline), settings.size, lens, index),
                origin,
                from_origin(scene().bounds()),
                from_origin(outline.bounds())};
    frame.constants = camera_constants(frame.viewpoint, origin, settings.size, jitter);
    frame.constants.samples = settings.aa == AntiAliasing::msaa ? 4 : 1;
    frame.constants.index = index;
    frame.constants.scene_radius = static_cast<float>(frame.bounds.radius());
    frame.constants.show = static_cast<std::uint32_t>(settings.show);
    frame.constants.env_rotation = environment_rotation(settings.env_rotation);
    frame.constants.env_intensity = settings.env_intensity;
    if (previous_clip_from_world) frame.constants.previous_clip_from_world = *previous_clip_from_world;
    frame.bindings = {{"frame", graph_.constants(frame.constants)}};
    return frame;
}

Box World::bounds(const Settings& settings) {
    pose(settings);
    contents_->outline.update(graph_, scene(), Outline::Age::current);
    return contents_->outline.bounds();
}

Viewpoint World::viewpoint(const Settings& asked) {
    const Settings settings = with_preset(asked);
    settings.ground ? prepare(settings) : pose(settings);
    return choose_viewpoint(settings, outline(settings));
}

void World::forget_shadow_maps() {
    contents_->ground = {};
}

}  // namespace burnish::render
