// Depth, ids, position and flow, which need no material.
#pragma once

#include "render/post/motion.h"

namespace burnish::render {

/// Returns the frame's Show, as numbers if `raw`. Flow leads to `previous` and the frame's previous camera.
gpu::Texture draw_channel(const Frame& frame, const GpuScene& scene, const Visibility& visibility,
                          const PreviousPose& previous, bool raw);

}  // namespace burnish::render
