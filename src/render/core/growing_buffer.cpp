#include "render/core/growing_buffer.h"

#include <algorithm>

#include "gpu/formats.h"
#include "render/core/frame.h"
#include "shaders/scatter.h"

namespace burnish::render {

Allocation::Allocation(gpu::RangeAllocator& allocator, std::uint64_t count, std::string_view what) {
    const std::uint64_t first = allocator.allocate(count).value();
    if (first + count > gpu::most_typed_elements) allocator.free(first, count);
    check_buffer_size(first + count, what);
    allocator_ = &allocator;
    first_ = static_cast<std::uint32_t>(first);
    count_ = static_cast<std::uint32_t>(count);
}

GrowingBuffer::GrowingBuffer(const char* name, std::uint32_t element_bytes, DXGI_FORMAT format)
    : name_(name), element_bytes_(element_bytes), row_bytes_(gpu::format_info(format).bytes), format_(format) {}

void GrowingBuffer::reserve(gpu::Graph& graph, std::uint64_t elements) {
    const std::uint64_t needed = elements * (element_bytes_ / row_bytes_);
    const std::uint64_t held = buffer_ ? buffer_.desc().count : 0;
    if (buffer_ && needed <= held) return;
    check_buffer_size(needed, name_);
    const std::uint64_t rows = std::max(std::min(held + held / 2, most_rows(graph.device(), row_bytes_)), needed);
    const gpu::Buffer larger = graph.device().create_buffer(name_, {rows, row_bytes_, format_});
    if (buffer_) graph.copy(larger, 0, buffer_, 0, held * row_bytes_);
    buffer_ = larger;
}

void GrowingBuffer::write(gpu::Graph& graph, std::uint64_t first, std::span<const std::byte> elements) const {
    graph.upload(buffer_, elements, first * element_bytes_);
}

void GrowingBuffer::scatter(gpu::Graph& graph, std::span<const std::uint32_t> indices,
                            std::span<const std::byte> elements) const {
    const glm::uvec2 rows(elements.size() / row_bytes_, element_bytes_ / row_bytes_);
    graph.dispatch(shaders::scatter::write_rows(),
                   {gpu::root_constants(rows),
                    {"indices", upload_scratch(graph, "changed indices", indices, DXGI_FORMAT_R32_UINT)},
                    {"source", upload_scratch(graph, "changes", elements, row_bytes_, format_)},
                    {"target", buffer_}},
                   groups_in_rows(gpu::divide_up(rows.x, 64)));
}

}  // namespace burnish::render
