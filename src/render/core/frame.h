// What every pass is given.
#pragma once

#include <burnish/view.h>

#include "gpu/graph.h"
#include "render/core/show_needs.h"
#include "render/core/tuning.h"
#include "shared/frame_types.h"

namespace burnish::render {

class ViewTiles;

/// One rendering of the scene, at one jitter. If it has many views, the camera and the bounds here are the first's.
struct Frame {
    gpu::Graph& graph;
    const Tuning& tuning;
    const Settings& settings;  ///< With the preset filled in.
    Viewpoint viewpoint;       ///< In the scene's own space.
    glm::dvec3 origin;         ///< The point of the scene that is the GPU's world origin.
    Box bounds;                ///< Around all that is visible, loosely, in the GPU's world space.
    Box tight_bounds;          ///< The same from the vertices. Known only if there is a ground.
    hlsl::FrameConstants constants;
    gpu::Bindings bindings;            ///< What frame.hlsli declares.
    const ViewTiles* tiles = nullptr;  ///< The views of a batch, which may be just one.
    std::uint32_t views = 1;

    [[nodiscard]] ShowNeeds needs() const { return needs_of(settings.show); }
    /// The value of MANY_VIEWS for its shaders.
    [[nodiscard]] int many() const { return views > 1 ? 1 : 0; }
    /// The size of its textures in pixels, with the tiles of all views.
    [[nodiscard]] Size atlas() const { return {constants.atlas_size.x, constants.atlas_size.y}; }
    /// The size of one view in texels. A multisampled pixel is 2x2 of them.
    [[nodiscard]] glm::uvec2 texels() const { return constants.size * (constants.samples == 1 ? 1U : 2U); }
    /// The square groups that cover `size` of each view. Their z is the view.
    [[nodiscard]] gpu::Groups groups(glm::uvec2 size, std::uint32_t side) const {
        return {gpu::divide_up(size.x, side), gpu::divide_up(size.y, side), views};
    }
    /// One of its views as a frame, to plan with and not to draw.
    [[nodiscard]] Frame view(std::size_t index) const;
};

/// A moving picture reads what the GPU found this many frames ago. So it need not wait, and no frame depends on a
/// clock.
inline constexpr std::size_t readback_lag = 3;

/// What a display shows behind the picture, as premultiplied sRGB.
inline glm::vec4 shown_background(const Background& background) {
    return background.kind == Background::Kind::color ? glm::vec4(to_glm(background.color), 1) : glm::vec4(0);
}

/// The groups for a shader whose list is laid out by flat_group() of common.hlsli.
constexpr gpu::Groups groups_in_rows(std::uint32_t groups) {
    constexpr std::uint32_t per_row = 1024;
    return {groups < per_row ? groups : per_row, gpu::divide_up(groups, per_row)};
}

}  // namespace burnish::render
