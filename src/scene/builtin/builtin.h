// The built-in scenes, a file each, and what they are put together with.
#pragma once

#include <burnish/scene.h>

#include <functional>
#include <numbers>

#include "scene/math.h"

namespace burnish {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

Scene make_demo_scene();
Scene make_spheres_scene();
Scene make_terrain_scene();
Scene make_bezier_scene();
Scene make_room_scene();

/// The value of Settings::env for builtin_environment(), unless there is a file of this name.
inline constexpr std::string_view studio_name = "studio";

/// What Settings::env calls "daylight": a clear sky with a low sun, for scenes out of doors.
Environment daylight_environment();

/// The value of Settings::env for the studio rig. The renderer adds its lights to an environment from this source.
inline constexpr std::string_view soft_box_name = "softbox";
/// The dim backdrop around that rig.
Environment soft_box_environment();

/// Adds a node with a mesh and a material of its own, all with the material's name.
Node& add_object(Scene& scene, Primitive shape, const Material& material, const DVec3& position);

/// Adds a camera that is placed as by Settings::orbit, Settings::target and Settings::fov.
void add_camera(Scene& scene, const DVec3& orbit, const DVec3& target, float fov);

/// Adds a square rgba8 image and returns its index. `texel` gives the stored values, 0 to 1, at a texel's centre.
int add_image(Scene& scene, std::string name, std::uint32_t side, const std::function<glm::vec4(glm::vec2 uv)>& texel);

/// Smooth value noise from 0 to 1, with `cells` features along the unit square, at whose edges it repeats.
/// Each further octave is twice as fine and half as strong.
float tiling_noise(glm::vec2 uv, int cells, int octaves);

}  // namespace burnish
