// What the path tracer and real-time global illumination both tell the wavefront.
#pragma once

#include "render/core/frame.h"
#include "render/core/lens.h"
#include "render/world/gpu_scene.h"
#include "shared/path_types.h"

namespace burnish::render {

/// Those that follow from the views, the background and the materials.
hlsl::PathConstants path_constants(const Frame& frame, const GpuScene& scene);

/// PathConstants::slot_rows, once the kinds of light are known.
std::uint32_t slot_rows(const hlsl::PathConstants& constants, const GpuScene& scene);

/// What job.hlsli declares as `path_views`.
gpu::Buffer upload_path_views(const Frame& frame, const Lens& lens);

/// A bit for each slot whose map a picture with these settings reads.
std::uint32_t maps_read(const Settings& settings);

}  // namespace burnish::render
