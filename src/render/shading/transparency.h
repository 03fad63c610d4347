// Blended and transmissive surfaces, by depth peeling (Everitt 2001, "Interactive Order-Independent Transparency").
//
// Each layer is a visibility buffer of its own. They are peeled from the front and shaded from the back, by the same
// code as opaque surfaces, so surfaces that overlap or intersect are in the right order at every sample.
#pragma once

#include <functional>

#include "render/shading/shading.h"

namespace burnish::render {

/// Finds the light of the nearest transparent layer. Without it, all layers have that of the opaque surface.
using TraceLayer = std::function<TracedLight(const Visibility&)>;

void draw_transparency(const Shading& shading, const Visibility& opaque, const gpu::Texture& color,
                       const TraceLayer& trace_nearest, PatchCounter& counter);

/// A copy of `color` to read while that is written. Each mip is blurred more.
gpu::Texture copy_behind(const Frame& frame, const gpu::Texture& color, std::uint32_t mips);

}  // namespace burnish::render
