#include "render/raster/patch_counter.h"

#include <array>
#include <cstring>

namespace burnish::render {

void PatchCounter::begin_frame(gpu::Graph& graph, const GpuScene& scene) {
    if (scene.patches().batches().empty()) return forget();
    counts(graph);
    counting_ = pending_.empty();
}

void PatchCounter::count_diced(gpu::Graph& graph, const gpu::Buffer& words) {
    if (counting_) pending_.emplace_back(Source::dicing, graph.read_back(words));
}

void PatchCounter::count_drawn(gpu::Graph& graph, bool again, const std::function<void()>& draw) {
    if (!counting_) return draw();
    pending_.emplace_back(again ? Source::stages_again : Source::stages, graph.count_primitives(draw));
}

PatchCounts PatchCounter::counts(gpu::Graph& graph) {
    if (pending_.empty() || !graph.ready(pending_.back().second)) return counts_;
    counts_ = {};
    counting_ = false;
    for (const auto& [source, readback] : std::exchange(pending_, {})) {
        const std::vector<std::uint8_t> bytes = graph.read(readback);
        if (source == Source::dicing) {
            std::array<std::uint32_t, hlsl::DICED_WORDS> words{};
            std::memcpy(words.data(), bytes.data(), sizeof(words));
            counts_.patches += words[hlsl::DICED_PATCHES];
            counts_.triangles += words[hlsl::DICED_TRIANGLES];
        } else {
            D3D12_QUERY_DATA_PIPELINE_STATISTICS statistics{};
            std::memcpy(&statistics, bytes.data(), sizeof(statistics));
            if (source == Source::stages) counts_.patches += statistics.HSInvocations;
            counts_.triangles += statistics.CInvocations;
        }
    }
    return counts_;
}

}  // namespace burnish::render
