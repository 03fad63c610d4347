// A plane under the scene that shows only the shadows that fall on it.
#pragma once

#include "render/lighting/shadow_view.h"
#include "render/shading/shading.h"

namespace burnish::render {

inline bool has_ground(const Settings& settings) {
    return settings.ground && settings.shadows != Shadows::off;
}

/// Points of the ground around the darker part of the shadows, which a framed picture should hold. `outline` is the
/// scene's, in any space with the scene's axes, and `suns` are the directions in which the lights shine.
std::vector<glm::dvec3> shadow_outline(std::span<const glm::dvec3> outline, std::span<const glm::dvec3> suns);

/// A shadow catcher. It caches the sky's occlusion for one scene.
class Ground {
public:
    /// Covers the background, wherever the ground shows, with black as opaque as the shadow there.
    void draw(const Shading& shading, const Visibility& visibility, const gpu::Texture& color);

private:
    void measure_sky(const Shading& shading, const hlsl::GroundConstants& constants);

    bool warned_ = false;
    CasterState casters_;
    /// What `hidden_sky_` was measured with. In a moving picture the bounds settle a few frames after the casters.
    hlsl::GroundConstants measured_{};
    gpu::Texture hidden_sky_;  ///< The share of the sky's light that the scene takes from each point.
};

}  // namespace burnish::render
