// Traces a band of jobs as a wavefront (Laine et al. 2013, "Megakernels Considered Harmful"): every slot traces its
// rays, the slots are sorted by the bin that they have hit, and each bin is shaded with its own table.
#pragma once

#include <deque>

#include "render/world/gpu_scene.h"
#include "shared/path_types.h"

namespace burnish::render {

struct RayCounts {
    std::uint64_t camera = 0;
    std::uint64_t bounce = 0;
    std::uint64_t shadow = 0;

    RayCounts& operator+=(const RayCounts& more) {
        return *this = {camera + more.camera, bounce + more.bounce, shadow + more.shadow};
    }
};

class Wavefront {
public:
    Wavefront(gpu::Graph& graph, const hlsl::PathConstants& constants, std::uint32_t capacity);

    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    /// Empties that many slots, for a new band.
    void begin(gpu::Graph& graph, std::uint32_t slots);
    struct Steps {
        std::uint32_t count;
        std::uint32_t maps;  ///< A bit for each that is read.
        bool top_level;      ///< Whether the BVH has one.
    };
    void submit_steps(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& bindings, const Steps& steps);
    /// Records a whole band without asking whether it has ended. `launch` leaves the first arrivals, in place of rays.
    void record_band(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& bindings, const Steps& steps,
                     const gpu::Shader& launch, const gpu::Bindings& launch_bindings);
    /// Whether every job is finished. This waits for the submission before the last, so the GPU never runs dry.
    bool finished(gpu::Graph& graph);

    /// Those of the last band that was finished.
    [[nodiscard]] const RayCounts& rays() const { return rays_; }
    [[nodiscard]] const gpu::Buffer& sums() const { return sums_; }
    /// Empty without PATHS_RASTER_HITS.
    [[nodiscard]] const gpu::Buffer& raster_hits() const { return raster_hits_; }

private:
    struct List {
        gpu::Buffer slots;
        gpu::Buffer ranges;
    };

    [[nodiscard]] gpu::Bindings list_bindings() const;
    void for_each_slot(gpu::Graph& graph, const gpu::Shader& shader, const gpu::Bindings& bindings) const;
    void trace(gpu::Graph& graph, const GpuScene& scene, const gpu::Bindings& bindings, bool top_level) const;
    void sort(gpu::Graph& graph, gpu::Bindings bindings);
    void shade(gpu::Graph& graph, const GpuScene& scene, gpu::Bindings bindings, std::uint32_t maps) const;

    hlsl::PathConstants constants_;
    std::uint32_t capacity_;
    gpu::Buffer sums_;
    gpu::Buffer states_;
    gpu::Buffer counters_;
    gpu::Buffer tally_;
    gpu::Buffer raster_hits_;
    gpu::Bindings buffers_;
    List list_;
    List next_list_;

    std::uint32_t fresh_slots_ = 0;
    std::deque<gpu::Readback> tallies_;
    RayCounts rays_;
};

}  // namespace burnish::render
