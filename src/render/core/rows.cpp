#include "render/core/rows.h"

#include <algorithm>
#include <bit>
#include <string>

namespace burnish::render {

std::uint64_t most_rows(gpu::Device& device, std::uint32_t row_bytes) {
    return std::min<std::uint64_t>(gpu::most_typed_elements, device.largest_buffer_bytes() / row_bytes);
}

void check_buffer_size(std::uint64_t elements, std::string_view what) {
    constexpr std::uint64_t most = gpu::most_typed_elements;
    if (elements <= most) return;
    throw Error(Error::Kind::input, "the scene needs " + std::to_string(elements) + " elements for its " +
                                        std::string(what) + ", and a Direct3D buffer holds " + std::to_string(most) +
                                        ": use instances, or split the scene");
}

gpu::Buffer upload_scratch(gpu::Graph& graph, std::string_view name, std::span<const std::byte> bytes,
                           std::uint32_t stride, DXGI_FORMAT format) {
    // The size is rounded up, so that the pool can serve the next frame with the same buffer.
    gpu::Buffer buffer = graph.buffer(name, {std::bit_ceil(bytes.size() / stride), stride, format});
    graph.upload(buffer, bytes);
    return buffer;
}

}  // namespace burnish::render
