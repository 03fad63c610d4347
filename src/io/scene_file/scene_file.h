// Scene files: JSON that places models and sets lights, materials, a camera and settings. See docs/scene-files.md.
#pragma once

#include "io/json.h"
#include "io/readers.h"
#include "io/scene_file/keys.h"

namespace burnish::io {

class ModelCache;

inline constexpr std::uint64_t scene_file_version = 1;

inline constexpr std::array<std::string_view, 3> alpha_mode_names{"opaque", "mask", "blend"};
inline constexpr std::array<std::string_view, 4> displacement_kind_names{"height", "tangent", "tangent_xzy", "object"};
inline constexpr std::array<std::string_view, 6> light_type_names{"directional", "point", "spot",
                                                                  "rectangle",   "disk",  "sphere"};

/// Where an entry of "models" went in the scene. Entries of one file share their materials and lights.
struct PlacedModel {
    std::string name;
    int root = no_index;
    IndexRange nodes;
    IndexRange materials;
    IndexRange lights;
};

/// Which of a scene file's entries made what.
struct SceneLayout {
    std::vector<PlacedModel> models;
    std::map<int, std::string> light_nodes;   ///< With their keys in "lights".
    std::map<int, std::string> camera_nodes;  ///< With their keys in "cameras". That of "camera" is empty.
};

Scene read_scene_file(Json root, const Source& source);
/// With a cache, meshes may be outlines that it has yet to fill in.
Scene read_scene_file(Json root, const Source& source, SceneLayout& layout, ModelCache* cache);

/// Materials by name, for the models that ask for one. Adds the scene file's own as they are first needed.
using MaterialLookup = std::function<int(Json name)>;

std::vector<PlacedModel> place_models(Json models, const MaterialLookup& find_material, const Source& source,
                                      ModelCache* cache, Scene& scene);

/// From "translation", "rotation" and "scale", or "matrix".
Transform read_placement(Json json);

/// A node at "position" whose -Z follows "direction" or points at "target".
Node read_aimed_node(Json json, std::string name, const DVec3& usual_direction);

Camera read_lens(Json json);
Node read_camera_node(Json json, const std::string& name);

/// Sets what the object mentions, and leaves the rest.
void edit_material(Json json, const Source& source, Material& material);

/// Whether a property is an angle, which a scene file gives in degrees and a Scene holds in radians.
bool is_angle(std::string_view property);

}  // namespace burnish::io
