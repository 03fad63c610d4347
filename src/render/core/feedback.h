// Only the GPU knows how long the lists of a frame get. It says so in a small buffer, and the CPU raises their
// capacity.
#pragma once

#include <optional>
#include <utility>

#include "gpu/graph.h"
#include "shared/raster_types.h"

namespace burnish::render {

class Feedback {
public:
    explicit Feedback(gpu::Graph& graph);

    [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

    /// The capacity for one of the FEEDBACK_ things.
    [[nodiscard]] std::uint32_t capacity(std::uint32_t what) const { return capacities_[what]; }
    /// The same, but no more than a list of at most `at_worst` items can use. It is rounded up, so that the pool can
    /// serve one scene with the buffers of another.
    [[nodiscard]] std::uint32_t capacity(std::uint32_t what, std::uint64_t at_worst) const;
    /// The most that was needed by the frames of the last report.
    [[nodiscard]] std::uint32_t needed(std::uint32_t what) const { return needed_[what]; }

    /// Reads back the report on all that has been recorded. That work is `divisible` if it has several views, which
    /// could be drawn separately.
    void request(gpu::Graph& graph, bool divisible = false);
    /// Waits for the answer. Returns true if a list overflowed and has now grown, so that it should be drawn again.
    bool receive(gpu::Graph& graph);
    /// After that: whether only transparent layers were missing, so that all that was drawn was whole.
    [[nodiscard]] bool lacked_only_layers() const { return lacked_only_layers_; }
    /// As receive(), for earlier frames, without waiting.
    bool poll(gpu::Graph& graph);
    /// Whether, since the last call, a list of divisible work overflowed and could not grow. Other work gets a warning.
    bool take_exhausted() { return std::exchange(exhausted_, false); }

private:
    gpu::Buffer buffer_;
    std::optional<gpu::Readback> pending_;
    std::array<std::uint32_t, hlsl::FEEDBACK_WORDS> capacities_{};
    std::array<std::uint32_t, hlsl::FEEDBACK_WORDS> needed_{};
    bool divisible_ = false;
    bool lacked_only_layers_ = false;
    bool exhausted_ = false;
    bool warned_ = false;
};

}  // namespace burnish::render
