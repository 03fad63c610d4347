// Draws the patches that the camera sees into a visibility buffer, with either tessellator.
#pragma once

#include <optional>

#include "render/raster/compute_raster.h"
#include "render/raster/culling.h"
#include "render/raster/dicing.h"
#include "render/raster/hardware_tessellator.h"
#include "render/raster/patch_counter.h"

namespace burnish::render {

/// Those in a job's buckets. rasterize() calls its steps in their order, and the run must last through them.
class PatchRaster {
public:
    PatchRaster(const Frame& frame, const GpuScene& scene, const RasterJob& job, PatchCounter& counter);

    /// In all their instances.
    [[nodiscard]] std::uint64_t count() const;

    /// Fills the run's reserved entries, and draws depth. With a history, only of the patches that were visible.
    void draw_first_phase(const RasterRun& run, const RasterTarget& target, const CullHistory* history);
    /// Adds whatever else the depth pyramid does not hide.
    void draw_second_phase(const gpu::Texture& pyramid, CullHistory& history);
    /// Writes the identities, once the target's depth is final, and before any others.
    void merge();

    /// Visibility::patch_places.
    [[nodiscard]] const gpu::Texture& places() const { return places_; }

private:
    void draw(const gpu::Bindings& phase, bool again);

    const Frame& frame_;
    PatchCounter& counter_;
    std::span<const PatchBatch> batches_;
    const RasterRun* run_ = nullptr;
    RasterTarget target_;
    PatchList list_;
    gpu::Buffer history_;  ///< Empty if the first phase draws them all.
    std::optional<Dicer> dicer_;
    std::optional<ComputeRaster> compute_;
    std::optional<HardwareTessellator> hardware_;
    gpu::Texture places_;
};

/// Those in a run's buckets, diced once for all its transparent layers.
class PatchLayers {
public:
    PatchLayers(const Frame& frame, const RasterRun& run, PatchCounter& counter);

    /// Draws one layer into a cleared target: the run's own `clusters`, and the patches. `diced_identity` is that of
    /// the nearer layer, and becomes this one's. Returns Visibility::patch_places.
    gpu::Texture peel(ComputeRaster& clusters, const RasterTarget& target, Peeling peeling,
                      gpu::Texture& diced_identity) const;

private:
    PatchList list_;
    std::optional<Dicer> dicer_;
};

}  // namespace burnish::render
