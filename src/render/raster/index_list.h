// The last step of culling for the hardware: from clusters to the triangles that may cover a sample.
#pragma once

#include "render/raster/raster_job.h"

namespace burnish::render {

struct IndexList {
    gpu::Buffer indices;
    gpu::Buffer draws;  ///< The arguments of an indexed draw for each bucket.
};

/// For the clusters of the latest culling phase.
IndexList list_indices(const RasterRun& run, bool with_identities);

}  // namespace burnish::render
