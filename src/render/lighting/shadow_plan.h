// Which shadow maps a frame needs, and how large. It depends on no earlier frame, and not on the jitter.
#pragma once

#include <optional>

#include "render/lighting/shadow_view.h"
#include "render/world/scene_lights.h"

namespace burnish::render {

struct PlannedMap {
    std::uint32_t light = 0;
    std::uint32_t part = 0;  ///< Which face or cascade.
    ShadowView view;
    double source_radius = 0;
    glm::uvec2 corner{0};          ///< For the atlas to fill in.
    std::uint32_t pose = 0;        ///< As in RasterView.
    std::uint32_t first_view = 0;  ///< The first of the frame's views that use it.
};

/// The maps of a frame's first views. Views that would draw the same map share it.
struct ShadowPlan {
    struct Use {
        std::uint32_t view;
        std::uint32_t map;
    };
    std::vector<PlannedMap> maps;  ///< Sorted by first view, light and part.
    std::vector<Use> uses;         ///< Sorted by view, light and part.
    std::uint32_t views = 0;
};

std::uint64_t texels_in(const std::vector<PlannedMap>& maps);

/// The side of a cascade, which follows the picture's size. Every other size follows from it.
std::uint32_t finest_map_size(Size picture);

/// Takes views while their maps have at most `most_texels`, and at least one. `sun` is the environment's, whose index
/// comes after those of `lights`. Sizes are powers of two. When the atlas is too small all maps shrink, and no light
/// that can be seen goes without.
ShadowPlan plan_shadows(const Frame& frame, const SceneLights& lights, const std::optional<PlacedLight>& sun,
                        std::uint64_t most_texels);

}  // namespace burnish::render
