// The patches that a frame draws, and their factors, for either tessellator.
#pragma once

#include "render/core/frame.h"
#include "render/raster/raster_job.h"

namespace burnish::render {

struct PatchList {
    std::vector<PatchBatch> batches;  ///< Those in the run's buckets.
    std::uint32_t draws = 0;          ///< The slots of them all.
    gpu::Bindings
        bindings;  ///< The frame's, the run's, and what patch_draws.hlsli declares but for a batch and a phase.
    gpu::Buffer arguments;  ///< Of a draw for each batch.
};

/// Also writes the run's reserved entries.
PatchList list_patches(const Frame& frame, const RasterRun& run, std::span<const PatchBatch> batches, bool diced);

/// What a shader needs beside the list's own to evaluate the patches of one batch, but for its table.
gpu::Bindings batch_bindings(const RasterRun& run, const PatchBatch& batch);

}  // namespace burnish::render
