// Draws patches with the hull and domain stages, into targets of its own: see tessellation.hlsl.
#pragma once

#include "render/raster/patch_list.h"

namespace burnish::render {

class HardwareTessellator {
public:
    /// `phase` is what patch_draws.hlsli declares for one.
    HardwareTessellator(const Frame& frame, const RasterRun& run, const PatchList& list, const gpu::Bindings& phase);

    void draw(const gpu::Bindings& phase) const;

    [[nodiscard]] const gpu::Texture& depth() const { return targets_.depth; }
    /// What patch_merge.hlsl reads.
    [[nodiscard]] gpu::Bindings drawn() const {
        return {{"drawn_depth", targets_.depth}, {"drawn_places", targets_.colors[0]}};
    }

private:
    void bind(const PatchBatch& batch, const gpu::Bindings& phase) const;

    const Frame& frame_;
    const RasterRun& run_;
    const PatchList& list_;
    gpu::Targets targets_;
};

}  // namespace burnish::render
