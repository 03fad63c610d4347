// The patches that a frame draws, and their factors, for either tessellator.
#pragma once

#include "render/core/frame.h"
#include "render/raster/raster_job.h"

namespace burnish::render {

struct PatchList {
    gpu::Bindings bindings;  ///< The frame's, the scene's, and what patch_draws.hlsli declares but for a mesh.
    gpu::Buffer arguments;   ///< Of a draw for each mesh.
};

/// Also writes the run's reserved entries.
PatchList list_patches(const Frame& frame, const RasterRun& run, bool diced);

}  // namespace burnish::render
