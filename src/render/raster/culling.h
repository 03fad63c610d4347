// Fills a run's list of visible clusters, and the arguments that draw them.
#pragma once

#include "render/raster/chunk_list.h"

namespace burnish::render {

/// What culling keeps of a view from one frame to the next.
struct CullHistory {
    /// Which clusters were visible. They only decide what is drawn first, so they are never wrong, only slow.
    gpu::Buffer masks;
    gpu::Buffer patches;  ///< The same for patches.

    /// What list_everything() made, and of what.
    struct Everything {
        std::array<std::uint64_t, 5> key{};
        gpu::Buffer visible_clusters;
        gpu::Buffer draw_ranges;
    } everything;
};

/// Lists every cluster, or takes the list that is kept if the scene has not changed. For scenes so small that drawing
/// them costs less than culling.
void list_everything(RasterRun& run, CullHistory& history);

/// Without occlusion.
void cull(const RasterRun& run);

/// What was visible the last time. The second phase takes the result.
ChunkList cull_first_phase(const RasterRun& run, const CullHistory& history);

/// Adds whatever else the depth pyramid does not hide.
void cull_second_phase(const RasterRun& run, const ChunkList& chunks, CullHistory& history,
                       const gpu::Texture& pyramid);

}  // namespace burnish::render
