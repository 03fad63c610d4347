// Packs a material into the rows of shared/material_types.h, and says how it has to be drawn.
#pragma once

#include <burnish/scene.h>

#include "shared/material_types.h"

namespace burnish::render {

using MaterialRows = std::array<glm::uvec4, hlsl::MATERIAL_ROWS>;

/// Packs a map's UV transform, UV set and wrap modes into the two rows of its slot.
void pack_mapping(const TextureRef& map, glm::uvec4& u, glm::uvec4& v);

/// Leaves ROW_MASK without a mask.
MaterialRows pack_material(const Material& material, const std::vector<Image>& images);

/// The least of the MATERIAL_ levels of shared/shading_types.h that can shade it.
std::uint32_t material_level(const Material& material);

/// Whether something behind it shows, so that it is drawn in layers.
bool is_transparent(const Material& material);

/// Give it a material from Materials::operator[], which has no bound unless its shader displaces.
inline bool is_displaced_by_shader(const Material& material) {
    return !material.shader.empty() && material.displacement_bound > 0;
}

/// The INSTANCE_ flags of whatever has this material.
std::uint32_t instance_flags(const Material& material);

}  // namespace burnish::render
