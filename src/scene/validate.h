// The part of validate() that also guards changes to a scene.
#pragma once

#include <burnish/scene.h>

namespace burnish {

/// What is wrong with the material's references to the scene's images. Empty if nothing is.
std::string material_fault(const Scene& scene, const Material& material);

/// What is wrong with a camera's intrinsics. Empty if nothing is.
std::string intrinsics_fault(const Intrinsics& intrinsics);

/// The fewest joints that a skin of this mesh can have.
std::size_t joints_needed(const Mesh& mesh);

/// As validate(), for one thing that is to join the scene.
void validate_mesh(const Scene& scene, const Mesh& mesh);
void validate_image(const Image& image);
void validate_light(const Light& light);

/// As validate(), for all but the images, materials and meshes.
void validate_arrangement(const Scene& scene);

}  // namespace burnish
