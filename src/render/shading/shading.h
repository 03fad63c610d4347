// Shades a visibility buffer in compute, a dispatch for each bin.
#pragma once

#include "render/raster/visibility.h"

namespace burnish::render {

/// A TracedLight of traced_light.hlsli for each sample, and the levels that are its units.
struct TracedLight {
    gpu::Texture samples;
    gpu::Buffer levels;
};

/// What the opaque surface and every transparent layer are shaded with.
struct Shading {
    const Frame& frame;
    const GpuScene& scene;
    const Feedback& feedback;
    gpu::Bindings lighting;  ///< The environment, lights and shadows.
    std::uint32_t light_count = 0;
    std::uint32_t area_light_count = 0;  ///< They are among those.
    gpu::Bindings area_lighting;         ///< Their own clusters, and the table of fitted lobes.
    std::uint64_t shadow_maps = 0;
    float exposure = 0;           ///< In EV, as far as it is known yet.
    bool raw = false;             ///< Debug views are written as numbers, not as colours.
    bool averaged = false;        ///< This frame is one of several jittered ones.
    float footprint = 1;          ///< As in ShadeConstants.
    gpu::Texture openness;        ///< From ambient occlusion, if that is on.
    TracedLight traced;           ///< From real-time global illumination, if that is on.
    gpu::Texture reflectors;      ///< To be filled, if reflections are on.
    gpu::Buffer light_histogram;  ///< To be added to, if this frame is metered.
    gpu::Buffer view_exposures;   ///< Each view's own, on top of `exposure`, if they are known yet.
    gpu::Texture display;         ///< To be filled too, if no pass comes after the sky. See display.hlsli.
};

/// Pixels this far apart are metered, which makes about 10,000 at most.
std::uint32_t meter_stride(Size size);

/// The radiance that looks like the background at this exposure. A transparent picture's tinted glass is made to look
/// right on a white page. A linear one has no exposure, and assumes nothing.
glm::vec3 backdrop_radiance(const Background& background, std::optional<float> exposure);

/// Whether the scene has glass, and that shows a background other than the sky.
bool sees_through_glass(const GpuScene& scene, const Settings& settings);

/// RGBA32F with a texel for each sample. Samples that show no surface are left undefined.
gpu::Texture shade_opaque(const Shading& shading, const Visibility& visibility, const gpu::Texture& shading_rate);

/// Shades a transparent layer into `color`, over `behind`, which is a copy of it.
void shade_layer(const Shading& shading, const Visibility& visibility, std::uint32_t layer, const gpu::Texture& behind,
                 const gpu::Texture& color);

}  // namespace burnish::render
