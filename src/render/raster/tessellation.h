// Draws the patches that the camera sees into the visibility buffer, with the hardware's tessellator or in compute.
#pragma once

#include <optional>

#include "render/core/frame.h"
#include "render/raster/raster_job.h"

namespace burnish::render {

/// The hardware's are the pipeline's own statistics.
struct PatchCounts {
    std::uint64_t patches = 0;    ///< Whose clusters were in view.
    std::uint64_t triangles = 0;  ///< That left the tessellator.
};

class Tessellator {
public:
    /// Draws into a cleared target, and fills the run's reserved entries. Returns Visibility::patch_places.
    gpu::Texture draw(const Frame& frame, const RasterRun& run, const RasterTarget& target);

    /// Those of the newest frame that was counted. A frame is counted if no count is on its way.
    PatchCounts counts(gpu::Graph& graph);
    void forget_counts() { *this = {}; }

private:
    std::optional<gpu::Readback> pending_;
    bool pending_diced_ = false;
    PatchCounts counts_;
};

}  // namespace burnish::render
