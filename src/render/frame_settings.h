// Settles what settings leave open, and refuses what cannot be drawn.
#pragma once

#include <burnish/settings.h>

#include "gpu/gpu_device.h"

namespace burnish::render {

/// Fills in the preset, and switches off whatever would falsify the chosen view.
Settings settle(const Settings& settings, const gpu::Device& device);

/// Whether a picture with these settled settings is made of paths alone.
inline bool is_path_traced(const Settings& settings) {
    return settings.indirect == true && settings.quality != Quality::realtime;
}

/// Whether it is rasterised, and lit by real-time global illumination.
inline bool traces_in_real_time(const Settings& settings) {
    return settings.indirect == true && settings.quality == Quality::realtime;
}

}  // namespace burnish::render
