// Buffers that shaders read as rows of four words.
#pragma once

#include "gpu/graph.h"

namespace burnish::render {

/// Throws unless a typed buffer can have this many elements. `what` names them in the message.
void check_buffer_size(std::uint64_t elements, std::string_view what);

/// A persistent buffer that shaders see as rows of four words, which starts with these items.
template <class T>
gpu::Buffer create_rows(gpu::Graph& graph, std::string_view name, const std::vector<T>& items,
                        std::uint64_t spare_items = 0, DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_UINT) {
    static_assert(sizeof(T) % 16 == 0);
    const std::uint64_t rows = (items.size() + spare_items) * (sizeof(T) / 16);
    check_buffer_size(rows, name);
    gpu::Buffer buffer = graph.device().create_buffer(name, {rows, 16, format});
    graph.upload(buffer, std::as_bytes(std::span(items)));
    return buffer;
}

/// The most elements of this size that a typed buffer can have on this device.
std::uint64_t most_rows(gpu::Device& device, std::uint32_t row_bytes);

/// A scratch buffer that starts with these bytes. Without a format it is a structured one of such elements.
gpu::Buffer upload_scratch(gpu::Graph& graph, std::string_view name, std::span<const std::byte> bytes,
                           std::uint32_t stride, DXGI_FORMAT format);
template <class T>
gpu::Buffer upload_scratch(gpu::Graph& graph, std::string_view name, std::span<T> items,
                           DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) {
    return upload_scratch(graph, name, std::as_bytes(items), sizeof(T), format);
}

}  // namespace burnish::render
