#include "render/tracing/path_setup.h"

#include <bit>
#include <cmath>

#include "render/core/rows.h"
#include "render/shading/shading.h"

namespace burnish::render {
namespace {

hlsl::PathView path_view(const Frame& frame, const Lens& lens) {
    const hlsl::FrameConstants& constants = frame.constants;
    const Camera& camera = frame.viewpoint.camera;
    return {.ray_origin = constants.ray_origin,
            .near_distance = camera.znear,
            .origin_dx = constants.origin_dx,
            .far_distance = camera.zfar > 0 ? camera.zfar : 1e28F,
            .origin_dy = constants.origin_dy,
            .lens_radius = static_cast<float>(lens.radius),
            .ray_direction = constants.ray_direction,
            .focus = static_cast<float>(lens.focus),
            .direction_dx = constants.direction_dx,
            .direction_dy = constants.direction_dy,
            .environment_intensity = constants.env_intensity,
            .environment_rotation = constants.env_rotation,
            .cone = constants.pixel_angle * (camera.orthographic ? glm::vec2(1, 0) : glm::vec2(0, 1))};
}

}  // namespace

hlsl::PathConstants path_constants(const Frame& frame, const GpuScene& scene) {
    const Settings& settings = frame.settings;
    hlsl::PathConstants constants{.columns = 1U << frame.constants.column_shift,
                                  .bins = scene.materials().bin_capacity(),
                                  .display_white = std::exp2(-settings.exposure.ev),
                                  .views = frame.views};
    if (settings.background.kind == Background::Kind::sky) constants.flags |= hlsl::PATHS_SKY;
    if (sees_through_glass(scene, settings)) constants.flags |= hlsl::PATHS_SEE_THROUGH;
    return constants;
}

std::uint32_t slot_rows(const hlsl::PathConstants& constants, const GpuScene& scene) {
    const bool branches = scene.cull_items().any_transparent();
    return (std::popcount(constants.kinds) + (branches ? 2 : 1)) * hlsl::PATH_ROWS;
}

gpu::Buffer upload_path_views(const Frame& frame, const Lens& lens) {
    std::vector<hlsl::PathView> views(frame.views);
    for (std::size_t view = 0; view < views.size(); ++view) views[view] = path_view(frame.view(view), lens);
    return upload_scratch(frame.graph, "path views", std::as_bytes(std::span(views)), 16,
                          DXGI_FORMAT_R32G32B32A32_FLOAT);
}

std::uint32_t maps_read(const Settings& settings) {
    const std::uint32_t normal_maps = 1U << hlsl::SLOT_NORMAL | 1U << hlsl::SLOT_CLEARCOAT_NORMAL;
    return settings.show == Show::no_normal_maps ? ~normal_maps : ~0U;
}

}  // namespace burnish::render
