// Finishes a picture, with the scene's own post passes before and after its tone map.
#pragma once

#include <functional>

#include "render/frame_passes.h"

namespace burnish::render {

bool has_user_passes(const GpuScene& scene, const Settings& settings);

/// Makes the frame of the same view for other settings, without jitter.
using FrameMaker = std::function<Frame(const Settings&)>;

/// `previous` is what motion leads to.
Picture finish_picture(World& world, FramePasses& passes, Accumulation& output, const Frame& frame,
                       const FrameMaker& frame_for, const PreviousPose& previous);

}  // namespace burnish::render
