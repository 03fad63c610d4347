// Memory for placed resources.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "gpu/com.h"
#include "gpu/range_allocator.h"

namespace burnish::gpu {

/// Heap tier 1 keeps buffers, render and depth targets, and other textures apart. So does this, on every tier.
struct HeapKind {
    D3D12_HEAP_TYPE type = D3D12_HEAP_TYPE_DEFAULT;
    D3D12_HEAP_FLAGS holds = D3D12_HEAP_FLAG_ALLOW_ONLY_BUFFERS;
    bool operator==(const HeapKind&) const = default;
};

/// Thread-safe. Heaps start small and grow with use; a few empty ones are kept for the next scene.
class Heaps {
public:
    struct Placement {
        ID3D12Heap* heap = nullptr;
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    explicit Heaps(ID3D12Device& device) : device_(device) {}

    HRESULT allocate(HeapKind kind, const D3D12_RESOURCE_ALLOCATION_INFO& need, Placement& placement);
    void free(const Placement& placement);

    [[nodiscard]] std::uint64_t bytes() const;
    [[nodiscard]] std::uint64_t peak_bytes() const;

    std::function<bool(std::uint64_t)> refuses;  ///< See Device::inject_shortage.

private:
    struct Heap {
        Com<ID3D12Heap> object;
        HeapKind kind;
        RangeAllocator ranges;
    };

    HRESULT add_heap(HeapKind kind, std::uint64_t size);
    void trim(std::uint64_t spare_bytes);

    ID3D12Device& device_;
    mutable std::mutex mutex_;
    std::list<Heap> heaps_;
    std::uint64_t placed_bytes_ = 0;
    std::uint64_t bytes_ = 0;
    std::uint64_t peak_bytes_ = 0;
};

}  // namespace burnish::gpu
