#include "render/core/fill.h"

#include <bit>

#include "render/core/frame.h"
#include "shaders/fill.h"

namespace burnish::render {

gpu::Buffer scratch_words(gpu::Graph& graph, std::string_view name, std::uint64_t count) {
    // Sizes are rounded up, so that the pool can serve one scene with the buffers of another.
    return graph.buffer(name, {std::bit_ceil(count), 4, DXGI_FORMAT_R32_UINT});
}

gpu::Buffer scratch_floats(gpu::Graph& graph, std::string_view name, std::uint64_t count) {
    return graph.buffer(name, {count, sizeof(float), DXGI_FORMAT_R32_FLOAT});
}

gpu::Buffer scratch_rows(gpu::Graph& graph, std::string_view name, std::uint64_t count) {
    return graph.buffer(name, {count, 16, DXGI_FORMAT_R32G32B32A32_UINT});
}

void fill_with_zeros(gpu::Graph& graph, const gpu::Buffer& words, std::optional<std::uint32_t> count) {
    const std::uint32_t filled = count.value_or(words.desc().count);
    graph.dispatch(shaders::fill::zero(), {gpu::root_constants(filled), {"target", words.view(DXGI_FORMAT_R32_UINT)}},
                   groups_in_rows(gpu::divide_up(filled, 64)));
}

}  // namespace burnish::render
