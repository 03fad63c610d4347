// From a viewpoint to the matrices and rays of a frame.
#pragma once

#include "render/core/frame.h"
#include "shared/raster_types.h"

namespace burnish::render {

/// Fills in everything of FrameConstants that follows from the camera. The previous frame's matrix is set as if the
/// camera had not moved.
hlsl::FrameConstants camera_constants(const Viewpoint& viewpoint, const glm::dvec3& origin, Size size,
                                      glm::vec2 jitter);

/// The cosine and the sine of Settings::env_rotation.
glm::vec2 environment_rotation(float degrees);

/// Each of the frame's cameras, over its tile.
std::vector<hlsl::RasterView> camera_views(const Frame& frame);

}  // namespace burnish::render
