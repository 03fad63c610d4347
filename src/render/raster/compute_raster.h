// Draws the clusters that culling gave to the compute rasteriser: see compute_raster.hlsl.
#pragma once

#include "render/raster/raster_job.h"

namespace burnish::render {

/// Limits drawing to the nearest surfaces that lie between two others.
struct Peeling {
    gpu::Texture opaque_depth;
    RasterTarget nearer;  ///< Empty for the first layer.
};

class ComputeRaster {
public:
    ComputeRaster(const RasterRun& run, const RasterTarget& target, const Peeling* peeling = nullptr);

    /// Draws the depth of the latest culling phase's clusters.
    void draw_depth();
    /// Writes the identity of all that was drawn, once its depth is final.
    void draw_identity();

private:
    void draw_cut_tiles(bool identity);

    const RasterRun& run_;
    int mode_;        ///< MODE of compute_raster.hlsl.
    bool has_cells_;  ///< Whether coarse_depth.hlsl draws the tiles.
    gpu::Buffer queue_ranges_;
    gpu::Bindings bindings_;
};

}  // namespace burnish::render
