// Which camera a picture is taken through.
#pragma once

#include <burnish/settings.h>

#include "scene/framing.h"
#include "scene/posed_scene.h"

namespace burnish {

/// The nodes of the scene that hold a camera, in the order of the cameras. Found once, so that no frame searches.
std::vector<int> camera_nodes(const Scene& scene);

/// Whether the camera's place depends on the scene's shape.
bool needs_subject(const PosedScene& scene, const std::vector<int>& cameras, const Settings& settings);

/// Why a viewpoint cannot be used, or nothing.
std::string viewpoint_fault(const Viewpoint& viewpoint);

/// Takes a usable viewpoint, makes its pose rigid, and fills in its near and far planes from `bounds`.
Viewpoint complete_viewpoint(const Viewpoint& viewpoint, const Box& bounds, Size size);

/// Follows the settings' viewpoint, or their orbit, target, fov and camera; or else the file's first camera; or else
/// frames `subject`. The result has a positive znear, and if orthographic a finite zfar, which follow from `bounds`.
/// Throws a usage error for an unknown camera.
Viewpoint choose_viewpoint(const PosedScene& scene, const std::vector<int>& cameras, const Box& bounds,
                           const Subject& subject, const Settings& settings);

}  // namespace burnish
