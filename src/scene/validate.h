// The part of validate() that also guards changes to a scene.
#pragma once

#include <burnish/scene.h>

namespace burnish {

/// What is wrong with the material's references to the scene's images. Empty if nothing is.
std::string material_fault(const Scene& scene, const Material& material);

}  // namespace burnish
