#pragma once

#include <burnish/camera.h>
#include <burnish/image.h>
#include <burnish/material.h>
#include <burnish/mesh.h>

#include <optional>
#include <string_view>
#include <utility>

namespace burnish {

struct Transform {
    DVec3 translation{0, 0, 0};
    DVec4 rotation{0, 0, 0, 1};  ///< A quaternion: x, y, z, w.
    DVec3 scale{1, 1, 1};
    std::optional<DMat4> matrix;  ///< Replaces the other three.
};

struct Node {
    std::string name;
    int parent = no_index;  ///< May come before or after this node.
    Transform transform;
    int mesh = no_index;
    int skin = no_index;
    int camera = no_index;
    int light = no_index;
    bool visible = true;   ///< False hides the meshes and lights of this node and of all below it.
    bool in_scene = true;  ///< False for a node outside the file's chosen scene, which only keeps its number.
    std::vector<float> morph_weights;
    std::vector<DMat4> instances;  ///< If any, the mesh is drawn once for each: node from mesh.
};

struct Skin {
    std::vector<int> joints;
    std::vector<DMat4> inverse_binds;  ///< One for each joint.
};

enum class LightType : std::uint8_t { directional, point, spot, rectangle, disk, sphere };

/// A punctual light of KHR_lights_punctual, or a light with an area. It shines along its node's -Z. A light with an
/// area shows in reflections, but the camera does not see it and it casts no shadow itself.
struct Light {
    std::string name;
    LightType type = LightType::point;
    Vec3 color{1, 1, 1};
    float intensity = 1;  ///< Lux if directional, or else candela: for a rectangle or a disk, along its axis.
    float range = 0;      ///< 0 is unlimited.
    float inner_cone = 0;
    float outer_cone = 0.7853982F;
    bool casts_shadow = true;
    Vec2 size{1, 1};      ///< Of a rectangle, along its node's X and Y. A node's scale does not change a light.
    float radius = 0.5F;  ///< Of a disk or a sphere.
};

enum class Interpolation : std::uint8_t { step, linear, cubic };

/// Keys for one property of one node, material, light or camera.
struct Channel {
    enum class Target : std::uint8_t { node, material, light, camera };
    Target target = Target::node;
    int index = 0;
    /// A field's name: "translation", "morph_weights", "visible", "base_color", "intensity", "yfov"...
    /// A map's transform is its slot and field, such as "normal.offset". One weight is "morph_weights.0" and so on.
    std::string property;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;
    std::vector<float> values;  ///< Cubic keys hold in-tangent, value and out-tangent.
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;
};

/// The time of its last key, in seconds.
float duration_of(const Animation& animation);

/// Flat arrays that refer to each other by index. Right-handed, +Y up, in metres.
struct Scene {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<Skin> skins;
    std::vector<Camera> cameras;
    std::vector<Light> lights;
    std::vector<Animation> animations;
    std::vector<std::string> variants;

    using TextPairs = std::vector<std::pair<std::string, std::string>>;
    TextPairs metadata;  ///< Generator, copyright, extensions, XMP.
    TextPairs settings;  ///< What the scene asks for, by name and as text. See apply_setting.

    std::vector<PostPass> passes;  ///< In the order in which they run.
};

/// The names that builtin_scene knows.
std::vector<std::string> builtin_scene_names();
Scene builtin_scene(std::string_view name);
Environment builtin_environment();
Environment uniform_environment(const Vec3& radiance);

/// Throws Error, naming the place, unless every index is in range, arrays agree in size and nodes form trees.
void validate(const Scene& scene);

}  // namespace burnish
