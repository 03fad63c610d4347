// Works around a fault in Wine's translation of the byte code that vkd3d's compiler makes.
#pragma once

#include <cstdint>
#include <vector>

namespace burnish::gpu::hlsl {

/// vkd3d's compiler writes moves such as `mov r0.yzw, r1.xyzw`, and Wine 10 then copies all four components, because
/// the swizzle is the identity. This changes the swizzle where the mask ignores it, which means the same everywhere.
void disguise_partial_moves(std::vector<std::uint32_t>& code);

}  // namespace burnish::gpu::hlsl
