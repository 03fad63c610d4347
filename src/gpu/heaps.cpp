#include "gpu/heaps.h"

#include <algorithm>

#include "gpu/platform.h"

namespace burnish::gpu {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;
constexpr std::uint64_t heap_granule = D3D12_DEFAULT_MSAA_RESOURCE_PLACEMENT_ALIGNMENT;
constexpr std::uint64_t largest_spare_bytes = 512 * mebibyte;

/// Each new heap doubles what its kind holds, within bounds. Host memory is slow to pin, so it comes in smaller steps.
std::uint64_t next_heap_size(HeapKind kind, std::uint64_t held) {
    const std::uint64_t smallest = (kind.type == D3D12_HEAP_TYPE_DEFAULT ? 16 : 4) * mebibyte;
    return std::clamp(held, smallest, 8 * smallest);
}

}  // namespace

HRESULT Heaps::allocate(HeapKind kind, const D3D12_RESOURCE_ALLOCATION_INFO& need, Placement& placement) {
    const std::scoped_lock lock(mutex_);
    if (refuses && refuses(placed_bytes_ + need.SizeInBytes)) return E_OUTOFMEMORY;
    const auto place_in = [&](Heap& heap) {
        const auto offset = heap.ranges.allocate(need.SizeInBytes, need.Alignment);
        if (!offset) return false;
        placement = {heap.object.get(), *offset, need.SizeInBytes};
        placed_bytes_ += need.SizeInBytes;
        return true;
    };
    std::uint64_t held = 0;
    for (Heap& heap : heaps_) {
        if (heap.kind != kind) continue;
        if (place_in(heap)) return S_OK;
        held += heap.ranges.size();
    }

    const std::uint64_t least = align_up(need.SizeInBytes, heap_granule);
    HRESULT result = add_heap(kind, std::max(least, next_heap_size(kind, held)));
    if (result == E_OUTOFMEMORY) {
        trim(0);
        result = add_heap(kind, least);
    }
    if (SUCCEEDED(result)) place_in(heaps_.back());
    return result;
}

void Heaps::free(const Placement& placement) {
    const std::scoped_lock lock(mutex_);
    Heap& heap = *std::ranges::find(heaps_, placement.heap, [](const Heap& other) { return other.object.get(); });
    heap.ranges.free(placement.offset, placement.size);
    placed_bytes_ -= placement.size;
    if (heap.ranges.unused()) trim(largest_spare_bytes);
}

std::uint64_t Heaps::bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

std::uint64_t Heaps::peak_bytes() const {
    const std::scoped_lock lock(mutex_);
    return peak_bytes_;
}

HRESULT Heaps::add_heap(HeapKind kind, std::uint64_t size) {
    const bool targets = kind.holds == D3D12_HEAP_FLAG_ALLOW_ONLY_RT_DS_TEXTURES;  // Only those are multisampled.
    const D3D12_HEAP_DESC desc{.SizeInBytes = size,
                               .Properties = {.Type = kind.type},
                               .Alignment = targets ? heap_granule : 0,
                               .Flags = kind.holds};
    Com<ID3D12Heap> object;
    const HRESULT result = device_.CreateHeap(&desc, BURNISH_OUT(object));
    if (FAILED(result)) return result;
    set_name(*object.get(), "placed resources");
    heaps_.push_back({object, kind, RangeAllocator(size)});
    bytes_ += size;
    peak_bytes_ = std::max(peak_bytes_, bytes_);
    return S_OK;
}

void Heaps::trim(std::uint64_t spare_bytes) {
    heaps_.remove_if([&](const Heap& heap) {
        if (!heap.ranges.unused()) return false;
        const bool kept = heap.ranges.size() <= spare_bytes;
        (kept ? spare_bytes : bytes_) -= heap.ranges.size();
        return !kept;
    });
}

}  // namespace burnish::gpu
