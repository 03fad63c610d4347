// Culls and draws any views of the scene, with the hardware's rasteriser, the compute one, or both.
#pragma once

#include "render/raster/culling.h"

namespace burnish::render {

/// The most views of a job that wants identities, if each could show so many clusters.
std::size_t views_in_a_run(std::uint64_t clusters);

class PatchRaster;

/// Returns the list of visible clusters that the target's identities refer to. A job that wants no identity may have
/// any number of views. With a history, scenes that are large enough to gain by it are also culled by occlusion.
/// `patches` are drawn in the same phases, so each kind hides the other.
gpu::Buffer rasterize(gpu::Graph& graph, const GpuScene& scene, const Feedback& feedback, const RasterJob& job,
                      const RasterTarget& target, CullHistory* history = nullptr, PatchRaster* patches = nullptr);

}  // namespace burnish::render
