#include "render/sky_shadows.h"

#include <algorithm>

#include "render/lighting.h"
#include "shared/ambient_occlusion.h"

namespace burnish::render {
namespace {

/// The atlas has this many maps along each side: as many as a frame can afford to draw anew when something moves.
std::uint32_t maps_across(const GpuScene& scene, const AdapterInfo& adapter) {
    const std::uint64_t triangles = scene.cull_items().span(0, BUCKET_COUNT - 1).triangles;
    if (triangles == 0 || triangles > (adapter.software ? 150'000 : 4'000'000)) return 0;
    return adapter.software || triangles > 500'000 ? 8 : 16;
}

std::uint32_t sky_map_size(const Settings& settings, const AdapterInfo& adapter) {
    return std::clamp(std::bit_ceil(settings.size.height / 4), 64U, adapter.software ? 128U : 256U);
}

/// About how brightly the sky lights what blocks a direction. That faces the other way, where the surface that it
/// shades stands before the sky, so light from straight ahead counts for least.
float light_on_blocker(const std::vector<SkyDirection>& all, const glm::vec3& direction) {
    float light = 0;
    float even_light = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const float cosine = std::max(-glm::dot(direction, all[index].toward), 0.0F);
        const float weight = cosine * (1 - cosine * cosine);
        light += weight * all[index].light;
        if (2 * index < all.size()) even_light += weight * 8 / static_cast<float>(all.size());
    }
    return light / even_light;
}

}  // namespace

std::optional<gpu::Bindings> SkyShadows::draw(const Frame& frame, const GpuScene& scene, const Feedback& feedback,
                                              const EnvironmentLight& environment) {
    const Settings& settings = frame.settings;
    gpu::Graph& graph = frame.graph;
    const std::uint32_t across = maps_across(scene, graph.device().adapter());
    if (settings.shadows != Shadows::all || across == 0 || !(frame.bounds.radius() > 0)) return std::nullopt;

    const Inputs inputs{.casters = {frame, scene},
                        .center = frame.bounds.center(),
                        .radius = 1.05 * frame.bounds.radius(),  // Lookups are made a little off the surface.
                        .environment = environment.version(),
                        .without_sun = shadowed_sun(environment, settings).has_value(),
                        .rotation = settings.env_rotation,
                        .count = across * across,
                        .size = sky_map_size(settings, graph.device().adapter())};
    if (!settings.shadow_cache || inputs != inputs_) {
        const std::vector<SkyDirection> directions =
            spread_directions(environment.samples(graph, inputs.without_sun), inputs.count);
        std::vector<hlsl::RasterView> views;
        std::vector<hlsl::SkyMap> maps;
        for (std::uint32_t index = 0; index < inputs.count; ++index) {
            const glm::dvec3 toward = glm::normalize(world_from_environment(settings, directions[index].toward));
            const ShadowView view{
                inputs.center + toward * inputs.radius, -toward, true, inputs.radius, 2 * inputs.radius, inputs.size};
            views.push_back(raster_view(view, glm::uvec2(index % across, index / across) * inputs.size));
            maps.push_back({toward, directions[index].light, shadow_axes(-toward)[0],
                            light_on_blocker(directions, directions[index].toward)});
        }
        atlas_ = {};
        atlas_ = {graph.texture("sky shadows", raster_texture_desc({across * inputs.size, across * inputs.size}))};
        draw_casters(frame, scene, feedback, std::move(views), atlas_, nullptr);
        directions_ = graph.buffer("sky maps", {2 * maps.size(), 16, DXGI_FORMAT_R32G32B32A32_FLOAT});
        graph.upload(directions_, std::as_bytes(std::span(maps)));
        inputs_ = inputs;
    }
    const hlsl::SkyShadowConstants constants{inputs.center, static_cast<float>(inputs.radius), across, inputs.size};
    return gpu::Bindings{
        {"sky", graph.constants(constants)}, {"sky_atlas", atlas_.depth_view()}, {"sky_maps", directions_}};
}

}  // namespace burnish::render
