// A parallel loop, which keeps oneTBB out of the headers.
#pragma once

#include <cstddef>
#include <functional>

namespace burnish {

/// Calls `work` with 0 to count - 1 on all cores. Calls may nest. The first exception stops the rest and is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace burnish
