// How much of the environment's light the scene keeps from each pixel.
#pragma once

#include "render/core/frame.h"

namespace burnish::render {

/// An Openness of openness.hlsli for each pixel. It knows only what is on the screen.
gpu::Texture ambient_occlusion(const Frame& frame, const gpu::Texture& depth);

}  // namespace burnish::render
