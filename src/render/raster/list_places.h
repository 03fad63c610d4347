#pragma once

#include "gpu/graph.h"

namespace burnish::render {

/// What list_places.hlsli declares, for at most so many items.
gpu::Bindings list_places(gpu::Graph& graph, std::uint64_t items);

}  // namespace burnish::render
