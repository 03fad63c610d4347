#include "render/lighting/shadow_view.h"

#include <cmath>

namespace burnish::render {
namespace {

/// Reversed depth as ShadowMap's scale and offset. Floats lose nothing to a near plane this close.
glm::dvec2 depth_mapping(const ShadowView& view) {
    constexpr double near_share = 1e-5;
    return view.orthographic ? glm::dvec2(-1 / view.length, 1) : glm::dvec2(near_share * view.length, -near_share);
}

}  // namespace

glm::dmat3 shadow_axes(const glm::dvec3& forward) {
    const glm::dvec3 up = std::abs(forward.y) < 0.999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, up));
    return {right, glm::cross(forward, right), forward};
}

double border_factor(std::uint32_t size) {
    constexpr double spline_radius = 2;
    return 1 / (1 - 2 * (hlsl::WIDEST_FILTER + spline_radius / size));
}

hlsl::RasterView raster_view(const ShadowView& view, glm::uvec2 corner) {
    const glm::dmat3 axes = shadow_axes(view.forward);
    const auto along = [&](int axis) { return glm::dvec4(axes[axis], -glm::dot(axes[axis], view.origin)); };
    const glm::dvec4 one(0, 0, 0, 1);
    const glm::dvec4 w = view.orthographic ? one : along(2);
    const glm::dvec2 depth = depth_mapping(view);
    const glm::dmat4 rows(along(0) / view.half_width, along(1) / -view.half_width,
                          depth.x * (view.orthographic ? along(2) : one) + depth.y * w, w);
    return {glm::transpose(rows), view.orthographic ? glm::vec4(-view.forward, 0) : glm::vec4(view.origin, 1), corner,
            glm::uvec2(view.size)};
}

hlsl::ShadowMap shadow_map(const ShadowView& view, glm::uvec2 corner, double source_radius) {
    const glm::vec2 depth = depth_mapping(view);
    return {.origin = view.origin,
            .focal_length = static_cast<float>(view.size / (2 * view.half_width)),
            .right = shadow_axes(view.forward)[0],
            .depth_scale = depth.x,
            .forward = view.forward,
            .depth_offset = depth.y,
            .corner = corner,
            .size = static_cast<float>(view.size),
            .source_radius = static_cast<float>(source_radius)};
}

CasterState::CasterState(const Frame& frame, const GpuScene& scene)
    : scene_version(scene.versions().surfaces()),
      raster(rasterizer_of(frame.settings.raster)),
      lod_error(scene.lod_error(frame.settings)),
      tessellation(frame.settings.tessellation),
      partitioning(frame.settings.partitioning) {}

void draw_casters(const Frame& frame, const GpuScene& scene, const Feedback& feedback,
                  std::vector<hlsl::RasterView> views, const RasterTarget& target, CullHistory* history) {
    const RasterJob job{.views = std::move(views),
                        .size = {target.depth.desc().width, target.depth.desc().height},
                        .last_bucket = hlsl::BUCKET_TRANSPARENT,
                        .skipped_instances = hlsl::INSTANCE_NO_SHADOW,
                        .two_sided = true,
                        .raster = rasterizer_of(frame.settings.raster),
                        .culling = frame.settings.culling,
                        // So that a coarse caster stays within the filter's bias, and does not shade its own mesh.
                        .lod_error = scene.lod_error(frame.settings) / 2,
                        .cull_pass = "shadow cull",
                        .draw_pass = "shadows"};
    rasterize(frame.graph, scene, feedback, job, target, history);
}

}  // namespace burnish::render
