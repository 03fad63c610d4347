// Scene files: JSON that places models and sets lights, materials, a camera and settings. See docs/scene-files.md.
#pragma once

#include "io/json.h"
#include "io/readers.h"

namespace burnish::io {

inline constexpr std::uint64_t scene_file_version = 1;

inline constexpr std::array<std::string_view, 3> alpha_mode_names{"opaque", "mask", "blend"};
inline constexpr std::array<std::string_view, 4> displacement_kind_names{"height", "tangent", "tangent_xzy", "object"};
inline constexpr std::array<std::string_view, 6> light_type_names{"directional", "point", "spot",
                                                                  "rectangle",   "disk",  "sphere"};

Scene read_scene_file(Json root, const Source& source);

/// Materials by name, for the models that ask for one. Adds the scene file's own as they are first needed.
using MaterialLookup = std::function<int(Json name)>;

void place_models(Json models, const MaterialLookup& find_material, const Source& source, Scene& scene);

/// Sets what the object mentions, and leaves the rest.
void edit_material(Json json, const Source& source, Material& material);

/// Whether a property is an angle, which a scene file gives in degrees and a Scene holds in radians.
bool is_angle(std::string_view property);

}  // namespace burnish::io
