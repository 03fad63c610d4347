// The scene's true shape, for exact bounds, the ground and framing. Only the GPU has skinned and displaced vertices.
#pragma once

#include <deque>

#include "render/environment/environment.h"
#include "render/lighting/ground.h"
#include "scene/framing.h"

namespace burnish::render {

/// The outermost vertices in 294 directions, which approximate the convex hull, in the scene's own space. They serve
/// every view, and are found again only when the scene has changed. Belongs to one scene.
class Outline {
public:
    enum class Age : std::uint8_t {
        current,  ///< Waits for the GPU if the scene has changed.
        recent,   ///< For each frame of a moving picture. It may be `readback_lag` frames old.
    };
    void update(gpu::Graph& graph, const GpuScene& scene, Age age);

    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// With the shadow on the ground, if the settings have one. Their preset is filled in.
    [[nodiscard]] Subject subject(const GpuScene& scene, const EnvironmentLight& environment,
                                  const Settings& settings) const;

private:
    struct Search {
        gpu::Readback result;
        glm::dvec3 origin;
        std::uint64_t update;
    };
    void receive(gpu::Graph& graph);

    std::deque<Search> pending_;
    std::uint64_t updates_ = 0;
    std::optional<std::uint64_t> version_;  ///< Of the scene at the newest search.
    std::vector<glm::dvec3> points_;
    Box bounds_;
};

}  // namespace burnish::render
