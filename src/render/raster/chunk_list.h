// The first step of culling: from instances to their chunks.
#pragma once

#include "render/raster/raster_job.h"

namespace burnish::render {

struct ChunkList {
    gpu::Buffer chunks;  ///< Entries as those of the visible clusters.
    gpu::Buffer ranges;  ///< The CHUNKS_ words.
    std::uint32_t capacity = 0;
};

/// For each view, those of the instances that it may see, at the levels of detail that it needs.
ChunkList list_chunks(const RasterRun& run, bool culling);

/// (instance, chunk) for all that the scene has, shown or not, at full detail. There are just `capacity` of them.
ChunkList list_all_chunks(gpu::Graph& graph, const GpuScene& scene);

}  // namespace burnish::render
