#include "render/raster/list_places.h"

#include <bit>

#include "render/core/fill.h"
#include "shared/raster_types.h"

namespace burnish::render {

gpu::Bindings list_places(gpu::Graph& graph, std::uint64_t items) {
    const std::uint64_t groups = std::bit_ceil(gpu::divide_up(items, SCAN_GROUP));
    const gpu::Buffer of_items = scratch_words(graph, "item places", groups * SCAN_GROUP);
    const gpu::Buffer sums = scratch_words(graph, "group sums", groups);
    const gpu::Buffer of_groups = scratch_words(graph, "group places", groups);
    return {{"item_place_output", of_items},   {"item_places", of_items},
            {"group_sum_output", sums},        {"group_sums", sums},
            {"group_place_output", of_groups}, {"group_places", of_groups}};
}

}  // namespace burnish::render
