// What the menus, the panels and the keys do to a document.
#pragma once

#include "viewer/editing/algebra.h"
#include "viewer/editing/document.h"

namespace burnish::app {

/// "material 3" for a thing without a name.
std::string name_or_number(const std::string& name, std::string_view kind, std::size_t index);
std::string node_name(const Document& document, int node);

/// For each node, whether it is `root` or lies below it.
std::vector<bool> subtree_of(const Scene& scene, int root);
/// The box around the meshes at and below a node, as last posed but unskinned, in that node's own space. Without any
/// it is the origin.
Bounds bounds_of_node(Document& document, int node);

/// The material that a primitive shows in the variant of that name.
int material_in_variant(const Scene& scene, const Primitive& primitive, const std::string& variant);

/// Selects what a click on this surface means: in a scene of several models the whole model, and then its part.
void select_surface(Document& document, int node, int material);
/// With its first material, unless it has the one that is selected.
void select_node(Document& document, int node);

/// These put the thing where the user sees it, at a size or a strength that suits the scene.
void add_model(Document& document, const Path& source);
void add_shape(Document& document, const std::string& shape);
void add_light(Document& document, LightType type);
void add_camera(Document& document);
void delete_selection(Document& document);

/// The scene file's own lights and cameras have no size.
bool can_scale(const Document& document, int node);
void place_in_world(Document& document, int node, const glm::dmat4& world_from_node);

std::size_t animation_in_use(const Document& document);
/// Moves its time on, in a loop.
void play_on(Document& document, double seconds);

void look_through(Document& document, int camera_node);
/// Fills the picture with the selection or, without one, with the scene.
void frame_selection(Document& document);
/// Makes this distance sharp, and opens the lens if it was a pinhole.
void focus_at(Document& document, float distance);
void turn_environment(Document& document, float degrees);

inline constexpr std::array<const char*, 6> light_names{"Sunlight",        "Point light", "Spot light",
                                                        "Rectangle light", "Disk light",  "Sphere light"};

}  // namespace burnish::app
