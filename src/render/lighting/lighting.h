// All that lights a frame: the environment, the lights in their clusters, and their shadows.
#pragma once

#include "render/environment/environment.h"
#include "render/lighting/shadows.h"
#include "render/shading/shading.h"

namespace burnish::render {

/// The environment's sun, if these settings make it a directional light with a shadow. The environment's own light
/// then leaves it out.
std::optional<PlacedLight> shadowed_sun(const EnvironmentLight& environment, const Settings& settings);

/// Each view has its own, since shadow maps depend on the camera.
class Lighting {
public:
    /// Draws the shadow maps and clusters the lights. Returns what surfaces are then shaded with.
    Shading prepare(const Frame& frame, const GpuScene& scene, const Feedback& feedback,
                    const EnvironmentLight& environment);

    /// See ShadowAtlas::views_that_fit.
    std::uint32_t views_that_fit(const Frame& frame, const GpuScene& scene, const EnvironmentLight& environment) {
        return shadows_.views_that_fit(frame, scene, shadowed_sun(environment, frame.settings));
    }

    [[nodiscard]] const ShadowAtlas& shadows() const { return shadows_; }

private:
    ShadowAtlas shadows_;
};

}  // namespace burnish::render
