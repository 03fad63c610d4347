// What all views share: the scene on the GPU, the environment, and whatever follows from those alone.
#pragma once

#include "render/bvh/scene_bvh.h"
#include "render/core/lens.h"
#include "render/lighting/ground.h"
#include "render/lighting/outline.h"

namespace burnish::render {

class World {
public:
    World(gpu::Device& device, const Tuning& tuning);
    /// Submits nothing. That work would show nowhere, and at the process's exit a driver may be unable to take it.
    ~World() { graph_.discard(); }

    [[nodiscard]] gpu::Graph& graph() { return graph_; }
    [[nodiscard]] const Tuning& tuning() const { return tuning_; }

    /// If these throw, the last scene or environment stays.
    void set_scene(Scene scene);
    void set_environment(const Environment& environment);

    /// Edits go through these, and reach the GPU at the next pose(). The scene is empty until one is set.
    [[nodiscard]] Assets& assets();
    [[nodiscard]] PosedScene& posed() { return assets().posed(); }

    /// Brings the scene up to date at the settings' time, in their variant, and with their patches.
    void pose(const Settings& settings);
    /// The same, and also the light that frames with these settings need. Their preset must be filled in.
    void prepare(const Settings& settings);
    /// See GpuScene::set_view_instances.
    void set_view_instances(ViewInstances instances) { contents_->scene->set_view_instances(std::move(instances)); }
    /// Whether frames with these settings depend on the scene's outline.
    [[nodiscard]] bool needs_outline(const Settings& settings) const;
    /// That of the scene as it is posed, if they do. This then waits for the GPU if the scene has changed.
    const Outline& outline(const Settings& settings);

    /// One rendering of the world as it is prepared. The settings must outlive it. The outline is read only if needed.
    /// With a lens, `index` chooses the point of it that the frame is seen from.
    Frame frame(const Settings& settings, const Outline& outline, glm::vec2 jitter = {0, 0}, std::uint32_t index = 0,
                const std::optional<glm::mat4>& previous_clip_from_world = {}, const Lens& lens = {});

    /// These pose the scene, which no later frame can tell.
    Box bounds(const Settings& settings);
    Viewpoint viewpoint(const Settings& settings);

    /// As last posed.
    [[nodiscard]] const GpuScene& scene() const { return *contents_->scene; }
    [[nodiscard]] const EnvironmentLight& environment() const { return environment_; }
    [[nodiscard]] bool has_soft_boxes() const { return has_soft_boxes_; }
    [[nodiscard]] Ground& ground() { return contents_->ground; }
    [[nodiscard]] SceneBvh& bvh() { return contents_->bvh; }
    /// After a frame that overflowed, and so may have left surfaces out of them.
    void forget_shadow_maps();

    /// Counts the calls of set_scene.
    [[nodiscard]] std::uint64_t scenes() const { return scenes_; }
    /// Grows with every change that a program makes, and not with posing.
    [[nodiscard]] std::uint64_t edits() { return posed().edits() + environment_.version(); }

private:
    /// All that goes when another scene is set.
    struct Contents {
        Assets assets;
        std::unique_ptr<GpuScene> scene;
        bool interrupted = false;  ///< The scene's last update threw.
        Outline outline;
        Ground ground;
        SceneBvh bvh;
    };

    [[nodiscard]] Viewpoint choose_viewpoint(const Settings& settings, const Outline& outline) const;

    Tuning tuning_;
    gpu::Graph graph_;
    EnvironmentLight environment_;
    bool has_soft_boxes_ = false;
    std::unique_ptr<Contents> contents_;
    std::uint64_t scenes_ = 0;
};

}  // namespace burnish::render
