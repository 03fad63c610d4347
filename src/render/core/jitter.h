// Where in their pixels the frames of a picture look. Offsets are from the centre, in pixels.
#pragma once

#include <vector>

#include "scene/math.h"

namespace burnish::render {

/// For temporal anti-aliasing.
glm::vec2 temporal_jitter(std::uint32_t frame);

/// For frames that are averaged with equal weights. The first few alone are evenly spread too.
std::vector<glm::vec2> picture_jitters(std::uint32_t frames);

}  // namespace burnish::render
