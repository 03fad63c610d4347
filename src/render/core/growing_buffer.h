// Buffers that follow a changing scene. Each keeps its changes until flush(), whose cost follows their number.
#pragma once

#include "gpu/range_allocator.h"
#include "render/core/rows.h"
#include "scene/index_set.h"

namespace burnish::render {

/// Elements of a buffer that are taken from an allocator, and go back to it with this.
class Allocation {
public:
    Allocation() = default;
    /// Throws if a typed buffer cannot hold them. `what` names the elements in that message.
    Allocation(gpu::RangeAllocator& allocator, std::uint64_t count, std::string_view what);
    Allocation(Allocation&& other) noexcept { swap(other); }
    Allocation& operator=(Allocation other) noexcept {
        swap(other);
        return *this;
    }
    ~Allocation() {
        if (allocator_ != nullptr) allocator_->free(first_, count_);
    }

    [[nodiscard]] std::uint32_t first() const { return first_; }
    [[nodiscard]] std::uint32_t count() const { return count_; }

private:
    void swap(Allocation& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(first_, other.first_);
        std::swap(count_, other.count_);
    }

    gpu::RangeAllocator* allocator_ = nullptr;
    std::uint32_t first_ = 0;
    std::uint32_t count_ = 0;
};

/// A typed buffer of elements that are each a whole number of its texels.
class GrowingBuffer {
public:
    GrowingBuffer(const char* name, std::uint32_t element_bytes, DXGI_FORMAT format);

    /// Keeps the contents. The first size is exact, so that a scene which never changes wastes nothing.
    void reserve(gpu::Graph& graph, std::uint64_t elements);
    void write(gpu::Graph& graph, std::uint64_t first, std::span<const std::byte> elements) const;
    /// Writes the n-th of `elements` at the n-th of `indices`, which has no repeats. The format must be an integer one.
    void scatter(gpu::Graph& graph, std::span<const std::uint32_t> indices, std::span<const std::byte> elements) const;

    [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

private:
    const char* name_;
    std::uint32_t element_bytes_;
    std::uint32_t row_bytes_;
    DXGI_FORMAT format_;
    gpu::Buffer buffer_;
};

inline bool is_one_run(std::span<const std::uint32_t> indices) {
    const auto breaks = [](std::uint32_t index, std::uint32_t next) { return next != index + 1; };
    return std::ranges::adjacent_find(indices, breaks) == indices.end();
}

/// For data that is written in long runs, and that the CPU need not keep.
template <class T>
class StagedBuffer {
public:
    explicit StagedBuffer(const char* name, DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_UINT)
        : target_(name, sizeof(T), format) {}

    /// Returns memory for the new values of these elements. It is valid until the next call.
    std::span<T> stage(std::uint32_t first, std::size_t count) {
        if (runs_.empty() || runs_.back().first + runs_.back().count != first) runs_.push_back({first, 0});
        runs_.back().count += count;
        staged_.resize(staged_.size() + count);
        return std::span(staged_).last(count);
    }
    void stage(std::uint32_t first, std::span<const T> values) {
        std::ranges::copy(values, stage(first, values.size()).begin());
    }

    /// Uploads what is staged. The buffer grows to hold at least `size` elements.
    void flush(gpu::Graph& graph, std::uint64_t size) {
        for (const Run& run : runs_) size = std::max(size, run.first + run.count);
        target_.reserve(graph, size);
        std::span<const T> rest = staged_;
        for (const Run& run : runs_) {
            target_.write(graph, run.first, std::as_bytes(rest.first(run.count)));
            rest = rest.subspan(run.count);
        }
        runs_.clear();
        staged_ = std::vector<T>();
    }

    [[nodiscard]] const gpu::Buffer& buffer() const { return target_.buffer(); }

private:
    struct Run {
        std::uint64_t first;
        std::uint64_t count;
    };

    GrowingBuffer target_;
    std::vector<Run> runs_;
    std::vector<T> staged_;
};

/// For data that changes an element at a time. The CPU keeps a copy.
template <class T>
class MirroredBuffer {
public:
    explicit MirroredBuffer(const char* name, DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_UINT)
        : target_(name, sizeof(T), format) {}

    /// The buffer grows to hold this element.
    T& edit(std::uint32_t index) {
        if (index >= values_.size()) values_.resize(index + std::size_t{1});
        if (!all_changed_) changed_.insert(index);
        return values_[index];
    }
    /// Replaces all of them.
    void assign(std::vector<T> values) {
        values_ = std::move(values);
        all_changed_ = true;
    }
    [[nodiscard]] const std::vector<T>& values() const { return values_; }

    void flush(gpu::Graph& graph) {
        if (!all_changed_ && changed_.empty()) return;
        target_.reserve(graph, values_.size());
        if (all_changed_ || changed_.list().size() > values_.size() / 2) {
            target_.write(graph, 0, std::as_bytes(std::span(values_)));
        } else if (const auto& list = changed_.list(); is_one_run(list)) {
            target_.write(graph, list.front(), std::as_bytes(std::span(values_).subspan(list.front(), list.size())));
        } else {
            gathered_.clear();
            for (const std::uint32_t index : changed_.list()) gathered_.push_back(values_[index]);
            target_.scatter(graph, changed_.list(), std::as_bytes(std::span(gathered_)));
        }
        changed_.clear();
        all_changed_ = false;
    }

    [[nodiscard]] const gpu::Buffer& buffer() const { return target_.buffer(); }

private:
    GrowingBuffer target_;
    std::vector<T> values_;
    std::vector<T> gathered_;
    IndexSet<std::uint32_t> changed_;
    bool all_changed_ = true;
};

}  // namespace burnish::render
