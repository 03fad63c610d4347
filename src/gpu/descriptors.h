// Descriptor heaps, and runs of their slots that free themselves.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "gpu/com.h"
#include "gpu/range_allocator.h"

namespace burnish::gpu {

struct DescriptorHeap {
    Com<ID3D12DescriptorHeap> d3d;
    D3D12_CPU_DESCRIPTOR_HANDLE cpu{};
    D3D12_GPU_DESCRIPTOR_HANDLE gpu{};
    std::uint32_t stride = 0;
    std::mutex mutex;
    RangeAllocator slots;
};

/// Consecutive slots of a heap. They are free again when this is destroyed.
class Descriptors {
public:
    Descriptors(std::shared_ptr<DescriptorHeap> heap, std::uint64_t first, std::uint32_t count)
        : heap_(std::move(heap)), first_(first), count_(count) {}
    ~Descriptors();
    Descriptors(const Descriptors&) = delete;
    Descriptors& operator=(const Descriptors&) = delete;

    [[nodiscard]] D3D12_CPU_DESCRIPTOR_HANDLE cpu(std::uint64_t index = 0) const;
    [[nodiscard]] D3D12_GPU_DESCRIPTOR_HANDLE gpu(std::uint64_t index = 0) const;
    [[nodiscard]] const std::shared_ptr<DescriptorHeap>& heap() const { return heap_; }

private:
    std::shared_ptr<DescriptorHeap> heap_;
    std::uint64_t first_;
    std::uint32_t count_;
};

/// A pool that only the CPU sees grows a heap at a time, and any thread may use it. One that shaders see is a single
/// heap, because switching heaps voids every table and stalls some GPUs. When that is full, a larger one takes its
/// place, or at Direct3D's limit an empty one. The old heap lasts as long as anything refers to it.
class DescriptorPool {
public:
    DescriptorPool(ID3D12Device& device, const char* name, const D3D12_DESCRIPTOR_HEAP_DESC& desc);

    std::unique_ptr<Descriptors> allocate(std::uint32_t count = 1);
    /// The current heap of a shader-visible pool.
    [[nodiscard]] const std::shared_ptr<DescriptorHeap>& heap() const { return heaps_.back(); }
    [[nodiscard]] D3D12_DESCRIPTOR_HEAP_TYPE type() const { return desc_.Type; }

private:
    [[nodiscard]] bool visible() const { return desc_.Flags == D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE; }
    void add_heap();

    ID3D12Device& device_;
    const char* name_;
    D3D12_DESCRIPTOR_HEAP_DESC desc_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<DescriptorHeap>> heaps_;
};

/// Descriptors that shaders see side by side. They are copied to the visible heap when first used, and again if
/// another heap has taken its place.
struct DescriptorRun {
    std::vector<D3D12_CPU_DESCRIPTOR_HANDLE> sources;
    std::unique_ptr<Descriptors> visible;

    void make_visible(ID3D12Device& device, DescriptorPool& pool);
};

}  // namespace burnish::gpu
