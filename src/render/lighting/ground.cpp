#include "render/lighting/ground.h"

#include <algorithm>
#include <cmath>

#include "render/lighting/shadow_plan.h"
#include "scene/framing.h"
#include "scene/transform.h"
#include "shaders/ground.h"

namespace burnish::render {
namespace {

hlsl::GroundConstants ground_constants(const Frame& frame) {
    const Box& bounds = frame.tight_bounds;
    const glm::dvec3 extent = glm::max(bounds.max - bounds.min, 0.01 * bounds.radius());
    const double radius = std::hypot(extent.x, extent.z) / 2;
    const std::uint32_t size = std::max(finest_map_size(frame.settings.size) / 8, 64U);
    return {.center = {bounds.center().x, bounds.min.y, bounds.center().z},
            .radius = static_cast<float>(radius),
            .height = static_cast<float>(extent.y),
            .reach = static_cast<float>(radius + std::min(2 * extent.y, 3 * radius)),
            .height_map_size = 2 * size,
            .sky_map_size = size};
}

/// The other constants follow from these.
bool measure_alike(const hlsl::GroundConstants& a, const hlsl::GroundConstants& b) {
    return a.center == b.center && a.radius == b.radius && a.height == b.height && a.sky_map_size == b.sky_map_size;
}

}  // namespace

std::vector<glm::dvec3> shadow_outline(std::span<const glm::dvec3> outline, std::span<const glm::dvec3> suns) {
    // In multiples of a point's height. The sky's shadow has no edge, and framing all of a low sun's shadow would make
    // the model tiny.
    constexpr double sky_spread = 0.3;
    constexpr double longest_shadow = 1.5;
    const Box box = box_around(outline);
    const double widest_spread = sky_spread * std::hypot(box.max.x - box.min.x, box.max.z - box.min.z);
    std::vector<glm::dvec3> shadow;
    for (const glm::dvec3& point : outline) {
        const double height = point.y - box.min.y;
        const glm::dvec3 foot(point.x, box.min.y, point.z);
        const double spread = std::min(sky_spread * height, widest_spread);
        for (int degrees = 0; degrees < 360; degrees += 45)
            shadow.push_back(foot + orbit_direction(degrees, 90) * spread);
        for (const glm::dvec3& sun : suns) {
            const glm::dvec3 level(sun.x, 0, sun.z);
            if (sun.y < 0)
                shadow.push_back(foot + level * (height / std::max(-sun.y, glm::length(level) / longest_shadow)));
        }
    }
    return shadow;
}

void Ground::measure_sky(const Shading& shading, const hlsl::GroundConstants& constants) {
    gpu::Graph& graph = shading.frame.graph;
    const std::uint32_t size = constants.height_map_size;
    const auto view = [&](double level, double up) {
        const glm::dvec3 origin = glm::dvec3(constants.center) + glm::dvec3(0, level * constants.height, 0);
        return ShadowView{origin, {0, up, 0}, true, constants.radius, 1.02 * constants.height, size};
    };
    // From above, X runs to the right and Z down. From below, X runs to the left.
    const RasterTarget heights{graph.texture("height maps", raster_texture_desc({2 * size, size}))};
    draw_casters(shading.frame, shading.scene, shading.feedback,
                 {raster_view(view(1.01, -1), {0, 0}), raster_view(view(-0.01, 1), {size, 0})}, heights, nullptr);

    graph.pass("ground");
    const gpu::TextureDesc desc{constants.sky_map_size, constants.sky_map_size, DXGI_FORMAT_R16_FLOAT};
    if (!hidden_sky_ || hidden_sky_.desc() != desc) hidden_sky_ = graph.device().create_texture("hidden sky", desc);
    graph.dispatch(
        shaders::ground::measure_sky(),
        {gpu::root_constants(constants), {"height_maps", heights.depth_view()}, {"hidden_sky_output", hidden_sky_}},
        gpu::tiles(desc.width, desc.height));
}

void Ground::draw(const Shading& shading, const Visibility& visibility, const gpu::Texture& color) {
    const Frame& frame = shading.frame;
    const Settings& settings = frame.settings;
    if (!has_ground(settings) || !frame.needs().composite || !(frame.tight_bounds.radius() > 0)) return;
    // Unlike shading, this adds up all lights in one loop.
    if (frame.tuning.limited_loops && shading.light_count > 3000 && !std::exchange(warned_, true))
        frame.graph.device().warn(
            "a software adapter may drop lights from the ground's shadow when there are over 3,000");
    const hlsl::GroundConstants constants = ground_constants(frame);
    const CasterState casters(frame, shading.scene);
    if (!settings.shadow_cache || casters != casters_ || !measure_alike(constants, measured_)) {
        measure_sky(shading, constants);
        casters_ = casters;
        measured_ = constants;
    }
    frame.graph.pass("ground");
    frame.graph.dispatch(
        shaders::ground::darken(settings.background.kind == Background::Kind::sky ? 1 : 0,
                                shading.area_light_count > 0 ? 1 : 0, frame.many()),
        frame.bindings + shading.lighting + visibility.bindings() +
            gpu::Bindings{gpu::root_constants(constants), {"hidden_sky", hidden_sky_}, {"color", color}},
        frame.groups(frame.texels(), 8));
}

}  // namespace burnish::render
