// The scene as a light sees it.
#pragma once

#include "render/core/frame.h"
#include "render/raster/rasterizer.h"
#include "shared/light_types.h"

namespace burnish::render {

/// A square view in the GPU's world space.
struct ShadowView {
    glm::dvec3 origin{0};
    glm::dvec3 forward{0, 0, -1};
    bool orthographic = false;
    double half_width = 1;  ///< At distance 1, if in perspective.
    double length = 1;      ///< It sees from its origin to this far.
    std::uint32_t size = 0;
    bool operator==(const ShadowView&) const = default;
};

/// The columns are a view's right, down and forward.
glm::dmat3 shadow_axes(const glm::dvec3& forward);

/// What a map of this size must be widened by, so that filters stay inside it.
double border_factor(std::uint32_t size);

/// The same view for the rasterisers and for shading, with its first texel at `corner` of the target.
hlsl::RasterView raster_view(const ShadowView& view, glm::uvec2 corner);
hlsl::ShadowMap shadow_map(const ShadowView& view, glm::uvec2 corner, double source_radius);

/// What decides the depths that a view sees. While it stays the same, they need not be drawn again.
struct CasterState {
    CasterState() = default;
    CasterState(const Frame& frame, const GpuScene& scene);
    bool operator==(const CasterState&) const = default;

    std::uint64_t scene_version = 0;
    Raster raster = Raster::automatic;
    float lod_error = 0;
    Tessellation tessellation;
    Partitioning partitioning = Partitioning::integer;
};

/// Draws the depth of all that casts shadows, from both sides.
void draw_casters(const Frame& frame, const GpuScene& scene, const Feedback& feedback,
                  std::vector<hlsl::RasterView> views, const RasterTarget& target, CullHistory* history);

}  // namespace burnish::render
