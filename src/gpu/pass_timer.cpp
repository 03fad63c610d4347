#include "gpu/pass_timer.h"

#include <algorithm>

#include "gpu/device_state.h"
#include "gpu/tracked_resource.h"

namespace burnish::gpu {
namespace {

/// What PIXBeginEvent of pix3.h records, which PIX and RenderDoc read. BeginEvent also takes a plain string, but the
/// debug layer reports that as a corrupt parameter.
void begin_marker(ID3D12GraphicsCommandList& list, std::string_view name) {
    constexpr UINT pix3_encoding = 2;
    struct Event {
        std::uint64_t type = 2 << 10;  // An event without arguments begins.
        std::uint64_t color = 0xff000000;
        std::uint64_t text_format = std::uint64_t{8} << 55 | std::uint64_t{1} << 54;  // Chunks of 8 bytes, ANSI.
        std::array<char, 40> text{};
    } event;
    name.copy(event.text.data(), event.text.size() - 1);
    list.BeginEvent(pix3_encoding, &event, sizeof(event));
}

}  // namespace

PassTimer::PassTimer(Device& device)
    : breadcrumbs_(device.state()->options.validate),
      results_(device.create_buffer("timestamps", {capacity, sizeof(std::uint64_t), {}, Memory::readback})) {
    const D3D12_QUERY_HEAP_DESC desc{D3D12_QUERY_HEAP_TYPE_TIMESTAMP, capacity};
    device.state()->check(device.state()->d3d.CreateQueryHeap(&desc, BURNISH_OUT(queries_)), "make a query heap");
    set_name(*queries_.get(), "timestamps");
}

void PassTimer::reset() {
    names_.clear();
    std::ranges::fill(results_.mapped(), std::byte{0});
}

void PassTimer::begin(ID3D12GraphicsCommandList& list, std::string_view name) {
    if (names_.size() + 1 == capacity) return;  // Further passes count as part of the last one.
    stamp(list);
    begin_marker(list, names_.emplace_back(name));
}

void PassTimer::close(ID3D12GraphicsCommandList& list) {
    if (names_.empty()) return;
    stamp(list);
    if (!breadcrumbs_) resolve(list, 0, static_cast<UINT>(names_.size() + 1));
}

std::size_t PassTimer::finished() const {
    std::size_t count = 0;
    while (count < names_.size() && ticks(count + 1) != 0) ++count;
    return count;
}

void PassTimer::add_to(Timings& timings, std::uint64_t ticks_per_second) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
        const std::uint64_t elapsed = std::max(ticks(i + 1), ticks(i)) - ticks(i);
        const double ms = 1000.0 * static_cast<double>(elapsed) / static_cast<double>(ticks_per_second);
        const auto known = std::ranges::find(timings.passes, names_[i], &std::pair<std::string, double>::first);
        (known != timings.passes.end() ? *known : timings.passes.emplace_back(names_[i], 0)).second += ms;
        timings.total_ms += ms;
    }
}

void PassTimer::stamp(ID3D12GraphicsCommandList& list) {
    const auto index = static_cast<UINT>(names_.size());
    if (index > 0) list.EndEvent();
    list.EndQuery(queries_.get(), D3D12_QUERY_TYPE_TIMESTAMP, index);
    if (breadcrumbs_) resolve(list, index, 1);
}

void PassTimer::resolve(ID3D12GraphicsCommandList& list, UINT first, UINT count) {
    list.ResolveQueryData(queries_.get(), D3D12_QUERY_TYPE_TIMESTAMP, first, count, resource_of(results_).d3d(),
                          first * sizeof(std::uint64_t));
}

std::uint64_t PassTimer::ticks(std::size_t index) const {
    std::uint64_t value = 0;
    std::memcpy(&value, &results_.mapped()[index * sizeof(value)], sizeof(value));
    return value;
}

}  // namespace burnish::gpu
