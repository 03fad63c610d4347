#include "render/shading/ambient_occlusion.h"

#include "shaders/ambient_occlusion.h"
#include "shared/ambient_occlusion_types.h"

namespace burnish::render {

gpu::Texture ambient_occlusion(const Frame& frame, const gpu::Texture& depth) {
    // Occlusion changes slowly, so a large picture searches from every second pixel, or fewer.
    constexpr std::uint32_t most_rows = 1200;
    const glm::uvec2 size = frame.constants.size;
    const std::uint32_t stride = gpu::divide_up(size.y, most_rows);
    const hlsl::OcclusionConstants constants{(size + stride - 1U) / stride, stride};

    gpu::Graph& graph = frame.graph;
    graph.pass("ambient occlusion");
    const gpu::Texture noisy = graph.texture("noisy occlusion", {.width = constants.size.x,
                                                                 .height = constants.size.y,
                                                                 .format = DXGI_FORMAT_R32G32_UINT,
                                                                 .layers = frame.views});
    gpu::Texture result =
        graph.texture("occlusion", {frame.atlas().width, frame.atlas().height, DXGI_FORMAT_R32G32_UINT});
    const gpu::Bindings bindings = frame.bindings + gpu::Bindings{gpu::root_constants(constants),
                                                                  {"depth", depth.view(DXGI_FORMAT_R32_FLOAT)},
                                                                  {"noisy_target", noisy},
                                                                  {"noisy", noisy},
                                                                  {"target", result}};
    graph.dispatch(shaders::ambient_occlusion::find_horizons(frame.many()), bindings, frame.groups(constants.size, 8));
    graph.dispatch(shaders::ambient_occlusion::blur(frame.many()), bindings, frame.groups(size, 8));
    return result;
}

}  // namespace burnish::render
