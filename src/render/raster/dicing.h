// The compute tessellator: see dicing.hlsl.
#pragma once

#include "render/raster/patch_list.h"

namespace burnish::render {

class Dicer {
public:
    Dicer(const RasterRun& run, const PatchList& list);

    /// Makes the clusters of one phase. `phase` is what patch_draws.hlsli declares for it.
    void dice(const gpu::Bindings& phase) const;

    /// For a ComputeRaster, whose identities then refer to geometry().
    [[nodiscard]] const RasterRun& run() const { return own_; }
    /// Takes the place of the scene's, and of the visible clusters.
    [[nodiscard]] const gpu::Bindings& geometry() const { return geometry_; }
    /// The DICED_ words.
    [[nodiscard]] const gpu::Buffer& counts() const { return counts_; }

private:
    const PatchList& list_;
    RasterRun own_;
    gpu::Buffer counts_;
    gpu::Buffer batch_tiles_;
    gpu::Bindings geometry_;
    gpu::Bindings bindings_;
};

}  // namespace burnish::render
