#include "render/post/channels.h"

#include <burnish/view_batch.h>

#include "shaders/channels.h"
#include "shared/post_types.h"

namespace burnish::render {
namespace {

/// Pictures hold floats, so a larger id would be rounded to another's.
void check_ids(std::uint64_t largest, const char* things) {
    if (largest <= 1U << 24) return;
    throw Error(Error::Kind::input, std::string("the ids of the scene's ") + things + " go up to " +
                                        std::to_string(largest) + ", and a picture holds them exactly up to 16777216");
}

/// The variant CHANNEL.
int channel_of(Show show) {
    switch (show) {
        case Show::depth: return 0;
        case Show::position: return 2;
        case Show::flow: return 3;
        default: return 1;
    }
}

}  // namespace

gpu::Texture draw_channel(const Frame& frame, const GpuScene& scene, const Visibility& visibility,
                          const PreviousPose& previous, bool raw) {
    const Show show = frame.settings.show;
    frame.graph.pass("channels");
    if (show == Show::id) check_ids(scene.posed().scene().nodes.size(), "nodes");
    if (show == Show::material_id) check_ids(scene.posed().scene().materials.size() + 1, "materials");
    if (show == Show::instance_id) check_ids(first_instance_ids(scene.posed().scene()).back() - 1, "instances");
    const gpu::Buffer instance_ids = show == Show::instance_id ? scene.instance_ids() : gpu::Buffer();

    const bool one_number = raw && frame.tiles != nullptr && frame.needs().linear_format == PixelFormat::r32f;
    gpu::Texture color =
        frame.graph.texture("channel", {frame.atlas().width, frame.atlas().height,
                                        one_number ? DXGI_FORMAT_R32_FLOAT : DXGI_FORMAT_R32G32B32A32_FLOAT});
    const hlsl::ChannelConstants constants{frame.origin, raw ? 1U : 0U, scene.view_instances().first,
                                           scene.view_instances().count};
    frame.graph.dispatch(shaders::channels::write(channel_of(show), frame.many()),
                         frame.bindings + scene.bindings() + previous.bindings(scene) + visibility.bindings() +
                             gpu::Bindings{{"channel", frame.graph.constants(constants)},
                                           {"depth", visibility.target.depth_view()},
                                           {"instance_ids", instance_ids},
                                           {"color", color}},
                         frame.groups(frame.constants.size, 16));
    return color;
}

}  // namespace burnish::render
