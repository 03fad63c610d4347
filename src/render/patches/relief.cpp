#include "render/patches/relief.h"

#include <algorithm>
#include <cmath>

#include "render/textures/textures.h"
#include "shaders/relief.h"
#include "shared/patch_types.h"

namespace burnish::render {

float texels_per_uv(const TextureRef& map, glm::dvec2 size) {
    return static_cast<float>(std::sqrt(std::abs(size.x * map.scale[0] * size.y * map.scale[1])));
}

Relief survey_relief(gpu::Graph& graph, const gpu::Texture& heights) {
    const std::uint32_t width = std::bit_floor(std::max(heights.desc().width / hlsl::RELIEF_BLOCK, 1U));
    const std::uint32_t height = std::bit_floor(std::max(heights.desc().height / hlsl::RELIEF_BLOCK, 1U));
    const std::uint32_t mips = mip_count(width, height);
    const gpu::Texture map = graph.device().create_texture(
        "relief", {width, height, DXGI_FORMAT_R32G32B32A32_FLOAT, gpu::Usage::storage, mips});
    graph.dispatch(shaders::relief::survey(), {{"source", heights}, {"target", map.mip(0)}}, gpu::tiles(width, height));
    for (std::uint32_t mip = 1; mip < mips; ++mip) {
        const glm::uvec2 size = mip_size(map, mip);
        graph.dispatch(shaders::relief::widen(), {{"source", map.mip(mip - 1)}, {"target", map.mip(mip)}},
                       gpu::tiles(size.x, size.y));
    }
    Vec4 whole{};
    std::memcpy(whole.data(), graph.read(graph.read_back(map, mips - 1)).data(), sizeof(whole));
    return {map, -whole[0], whole[1]};
}

}  // namespace burnish::render
