// The compute tessellator: see dicing.hlsl.
#pragma once

#include "render/raster/patch_list.h"

namespace burnish::render {

struct DicedPatches {
    gpu::Bindings geometry;  ///< Takes the place of the scene's, and of the visible clusters.
    gpu::Buffer counts;      ///< The DICED_ words.
};

/// Leaves identities in the target that refer to the result's geometry.
DicedPatches draw_diced(const RasterRun& run, const PatchList& list, const RasterTarget& target);

}  // namespace burnish::render
