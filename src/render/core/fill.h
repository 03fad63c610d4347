// Scratch buffers, whose contents are undefined at first.
#pragma once

#include <optional>

#include "gpu/graph.h"

namespace burnish::render {

/// Shaders see these as a Buffer or RWBuffer of uint, of float and of uint4.
gpu::Buffer scratch_words(gpu::Graph& graph, std::string_view name, std::uint64_t count);
gpu::Buffer scratch_floats(gpu::Graph& graph, std::string_view name, std::uint64_t count);
gpu::Buffer scratch_rows(gpu::Graph& graph, std::string_view name, std::uint64_t count);

/// Zeroes all the 32-bit words of a buffer, or the first `count`. They may be floats.
void fill_with_zeros(gpu::Graph& graph, const gpu::Buffer& words, std::optional<std::uint32_t> count = {});

}  // namespace burnish::render
