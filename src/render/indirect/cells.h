// How finely real-time global illumination traces a picture.
#pragma once

#include "render/core/frame.h"
#include "render/world/gpu_scene.h"

namespace burnish::render {

/// The surfaces of a scene that show others sharply, as far as its materials' factors tell.
struct SharpSurfaces {
    bool mirrors = false;
    bool solid_glass = false;
    bool any_glass = false;

    explicit SharpSurfaces(const GpuScene& scene);
};

/// The pixels across a cell, for a picture that may have `most_cells`.
std::uint32_t finest_stride(Size size, std::uint32_t most_cells);
/// The same for a finished picture, which has many frames to gather its paths in. `sharp` says that the layer has
/// mirrors or solid glass.
std::uint32_t finished_stride(bool sharp, Size size, const Tuning& tuning);

/// Across and down one view, in whole tiles of the film.
glm::uvec2 cells_in_finished_picture(const GpuScene& scene, Size size, const Tuning& tuning);

}  // namespace burnish::render
