#include "render/core/feedback.h"

#include <algorithm>

#include "render/core/fill.h"

namespace burnish::render {
namespace {

struct ListLimits {
    std::uint32_t what;
    std::uint32_t at_first;
    std::uint32_t most;
    const char* name;
};

/// The upper limits keep each list within 2^27 words, since vkd3d makes a typed view of every buffer.
constexpr std::array list_limits{
    ListLimits{hlsl::FEEDBACK_VISIBLE, 1U << 22, hlsl::MAX_VISIBLE_CLUSTERS, "visible clusters"},
    ListLimits{hlsl::FEEDBACK_CHUNKS, 1U << 22, gpu::most_typed_elements / 2, "chunks of clusters in view"},
    ListLimits{hlsl::FEEDBACK_LARGE, 1U << 18, gpu::most_typed_elements / 4 / LARGE_TRIANGLE_ROWS, "large triangles"},
    ListLimits{hlsl::FEEDBACK_TILES, 1U << 21, 1U << 25, "tiles of large triangles"},
    ListLimits{hlsl::FEEDBACK_SURVIVORS, 1U << 24, gpu::most_typed_elements, "small triangles"},
    ListLimits{hlsl::FEEDBACK_INDEXED, 1U << 22, gpu::most_typed_elements / 4, "triangles for the hardware"},
    ListLimits{hlsl::FEEDBACK_DICED, 1U << 21, gpu::most_typed_elements / 4, "tessellated vertices"},
    ListLimits{hlsl::FEEDBACK_LAYERS, 3, 1024, "transparent layers"},
};

}  // namespace

Feedback::Feedback(gpu::Graph& graph)
    : buffer_(graph.device().create_buffer("feedback", {hlsl::FEEDBACK_WORDS, 4, DXGI_FORMAT_R32_UINT})) {
    for (const ListLimits& limits : list_limits) capacities_[limits.what] = limits.at_first;
    fill_with_zeros(graph, buffer_);
}

std::uint32_t Feedback::capacity(std::uint32_t what, std::uint64_t at_worst) const {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(std::bit_ceil(at_worst), capacities_[what]));
}

void Feedback::request(gpu::Graph& graph, bool divisible) {
    divisible_ = divisible;
    pending_ = graph.read_back(buffer_);
    fill_with_zeros(graph, buffer_);
}

bool Feedback::receive(gpu::Graph& graph) {
    std::memcpy(needed_.data(), graph.read(*std::exchange(pending_, std::nullopt)).data(), sizeof(needed_));
    bool grown = false;
    lacked_only_layers_ = true;
    for (const auto& [what, at_first, most, name] : list_limits) {
        // A list gets a quarter more than it needed, for the next frame. Layers cost time even when empty, so they get
        // only one more, whose being empty shows that none is missing.
        const bool layers = what == hlsl::FEEDBACK_LAYERS;
        const std::uint64_t wanted = std::uint64_t{needed_[what]} + (layers ? 1 : needed_[what] / 4);
        if (wanted > capacities_[what] && capacities_[what] < most) {
            capacities_[what] = static_cast<std::uint32_t>(std::min<std::uint64_t>(std::bit_ceil(wanted + 1), most));
            grown = true;
            lacked_only_layers_ &= layers;
        } else if (needed_[what] >= most && divisible_ && !layers) {
            exhausted_ = true;
        } else if (needed_[what] >= most && !std::exchange(warned_, true)) {
            graph.device().warn("the picture may lack some surfaces: it needs more than " + std::to_string(most) + " " +
                                name);
        } else if (layers) {
            capacities_[what] = std::min(static_cast<std::uint32_t>(wanted), most);
        }
    }
    return grown;
}

bool Feedback::poll(gpu::Graph& graph) {
    const bool grown = pending_ && graph.ready(*pending_) && receive(graph);
    if (!pending_) request(graph);
    return grown;
}

}  // namespace burnish::render
