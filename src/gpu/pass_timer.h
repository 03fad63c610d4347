// Marks and times the passes of one command list.
#pragma once

#include "gpu/com.h"
#include "gpu/graph.h"

namespace burnish::gpu {

/// A timestamp starts the first pass and ends each one.
class PassTimer {
public:
    explicit PassTimer(Device& device);

    void reset();
    /// Ends the last pass, and begins another.
    void begin(ID3D12GraphicsCommandList& list, std::string_view name);
    /// Ends the last pass, and copies the timestamps to where the CPU can read them.
    void close(ID3D12GraphicsCommandList& list);
    /// Whether half of the timestamps are used, so that it is time to start another command list.
    [[nodiscard]] bool half_full() const { return names_.size() >= capacity / 2; }

    [[nodiscard]] std::span<const std::string> names() const { return names_; }
    /// How many of the passes the GPU is known to have finished.
    [[nodiscard]] std::size_t finished() const;
    /// Adds the time of each pass. The list must have finished.
    void add_to(Timings& timings, std::uint64_t ticks_per_second) const;

private:
    static constexpr UINT capacity = 512;

    void stamp(ID3D12GraphicsCommandList& list);
    void resolve(ID3D12GraphicsCommandList& list, UINT first, UINT count);
    [[nodiscard]] std::uint64_t ticks(std::size_t index) const;

    bool breadcrumbs_;  ///< Copies each timestamp at once, so that a crash can be traced to one pass.
    Com<ID3D12QueryHeap> queries_;
    Buffer results_;
    std::vector<std::string> names_;
};

}  // namespace burnish::gpu
