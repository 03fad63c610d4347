// The visibility buffer: which triangle each sample of the frame shows.
#pragma once

#include "render/core/frame.h"
#include "render/raster/patch_counter.h"
#include "render/raster/rasterizer.h"

namespace burnish::render {

struct Visibility {
    RasterTarget target;
    gpu::Buffer visible_clusters;
    gpu::Texture patch_places;  ///< Empty without patches. See patch_surface.hlsli.

    /// `identities`, and what visible.hlsli declares beyond the scene.
    [[nodiscard]] gpu::Bindings bindings() const {
        return {
            {"identities", target.identity}, {"visible_clusters", visible_clusters}, {"patch_places", patch_places}};
    }
};

/// The job that draws the frame's own views.
RasterJob camera_job(const Frame& frame, const GpuScene& scene);

RasterTarget camera_target(const Frame& frame);

/// Draws what is opaque. A debug view has no layers, so for it transparent surfaces count as opaque.
Visibility draw_visibility(const Frame& frame, const GpuScene& scene, const Feedback& feedback, CullHistory& history,
                           PatchCounter& counter);

}  // namespace burnish::render
