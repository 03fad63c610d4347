// Buffers of counters.
#pragma once

#include <optional>

#include "gpu/graph.h"

namespace burnish::render {

/// A scratch buffer that shaders see as Buffer<uint> or RWBuffer<uint>. Its contents are undefined.
gpu::Buffer scratch_words(gpu::Graph& graph, std::string_view name, std::uint64_t count);

/// Zeroes all the 32-bit words of a buffer, or the first `count`. They may be floats.
void fill_with_zeros(gpu::Graph& graph, const gpu::Buffer& words, std::optional<std::uint32_t> count = {});

}  // namespace burnish::render
