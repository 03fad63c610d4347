// Counts what the tessellators make, without waiting for the GPU.
#pragma once

#include "render/world/gpu_scene.h"

namespace burnish::render {

/// The hardware's are the pipeline's own statistics.
struct PatchCounts {
    std::uint64_t patches = 0;    ///< Whose clusters were in view.
    std::uint64_t triangles = 0;  ///< That left the tessellator. A segment of an isoline counts as one.
};

class PatchCounter {
public:
    /// A frame is counted if no count is on its way.
    void begin_frame(gpu::Graph& graph, const GpuScene& scene);
    /// Takes the DICED_ words.
    void count_diced(gpu::Graph& graph, const gpu::Buffer& words);
    /// Calls `draw`. With `again`, its patches have been counted already.
    void count_drawn(gpu::Graph& graph, bool again, const std::function<void()>& draw);

    /// Those of the newest frame that was counted.
    PatchCounts counts(gpu::Graph& graph);
    void forget() { *this = {}; }

private:
    enum class Source : std::uint8_t { dicing, stages, stages_again };
    std::vector<std::pair<Source, gpu::Readback>> pending_;
    bool counting_ = false;
    PatchCounts counts_;
};

}  // namespace burnish::render
