#include <burnish/d3d12.h>

#include "library/renderer_state.h"

namespace burnish {

HostedRenderer::HostedRenderer(ID3D12Device& device, ID3D12CommandQueue& queue, const DeviceOptions& options)
    : Renderer(std::make_unique<State>(device, queue, options)) {
    if (queue.GetDesc().Type != D3D12_COMMAND_LIST_TYPE_DIRECT)
        throw Error(Error::Kind::usage, "the host's queue must be a direct one");
}

void HostedRenderer::draw_into(const HostTexture& texture, Settings settings) {
    if (!texture.resource) throw Error(Error::Kind::usage, "HostTexture::resource is null");
    render::Engine& engine = state_->lit(settings);
    const auto state = static_cast<D3D12_RESOURCE_STATES>(texture.state);
    const gpu::Texture target = engine.device().adopt_texture("the host's texture", *texture.resource, state);
    settings.size = {target.desc().width, target.desc().height};

    gpu::Graph& graph = engine.graph();
    const gpu::Texture picture =
        within_memory("draw this frame", [&] { return engine.next_frame(settings, texture.encoding); });
    render::convert_picture(graph, target, picture, texture.encoding == Encoding::srgb8);
    graph.hand_over(target, state);
    graph.end_frame();
}

}  // namespace burnish
