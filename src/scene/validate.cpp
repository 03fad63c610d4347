#include "scene/validate.h"

#include <burnish/error.h>
#include <burnish/escape.h>
#include <burnish/settings.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "scene/hierarchy.h"
#include "scene/properties.h"
#include "scene/texels.h"
#include "scene/vertices.h"

namespace burnish {
namespace {

/// Throws a fault within one object. check_in and check_each put the object's name in front only when they catch it, so
/// a valid scene builds no text.
[[noreturn]] void reject_scene(const std::string& fault) {
    throw Error(Error::Kind::input, fault);
}

template <class Check>
void check_in(const std::string& place, const Check& check) {
    try {
        check();
    } catch (const Error& error) {
        reject_scene(place + ": " + error.what());
    }
}

template <class T, class Check>
void check_each(const std::vector<T>& list, const char* what, Check check) {
    for (std::size_t i = 0; i < list.size(); ++i) {
        try {
            check(list[i]);
        } catch (const Error& error) {
            std::string place = what + (" " + std::to_string(i));
            if constexpr (requires { list[i].name; }) {
                if (!list[i].name.empty()) place += " '" + escape_controls(list[i].name) + "'";
            }
            reject_scene(place + ": " + error.what());
        }
    }
}

void check_index(std::int64_t index, std::size_t count, const char* what) {
    if (index >= 0 && static_cast<std::size_t>(index) < count) return;
    reject_scene(what + (" " + std::to_string(index)) + " is out of range: there are " + std::to_string(count));
}

void check_optional_index(int index, std::size_t count, const char* what) {
    if (index != no_index) check_index(index, count, what);
}

void check_count(std::size_t count, std::size_t expected, const char* what) {
    if (count == expected) return;
    reject_scene("it has " + std::to_string(count) + " " + what + " where " + std::to_string(expected) + " are needed");
}

void check_optional_count(std::size_t count, std::size_t expected, const char* what) {
    if (count != 0) check_count(count, expected, what);
}

void check_image(const Image& image) {
    const std::uint32_t side = std::max(image.width, image.height);
    if (image.width == 0 || image.height == 0 || side > max_picture_side) {
        reject_scene("it is " + std::to_string(image.width) + "x" + std::to_string(image.height) +
                     ", and each side must be from 1 to " + std::to_string(max_picture_side));
    }
    if (image.mips == 0 || image.mips > static_cast<std::uint32_t>(std::bit_width(side))) {
        reject_scene("at its size it cannot have " + std::to_string(image.mips) + " mips");
    }
    if (image.layers != 1) reject_scene("a material's image must have one layer");
    check_count(image.data.size(), total_bytes(image), "bytes");
}

void check_indices(const Primitive& primitive) {
    const std::size_t count = primitive.indices.size();
    const std::size_t each = indices_in_element(primitive.topology);
    if (count % each != 0) {
        reject_scene("its " + std::to_string(count) + " indices are no multiple of " + std::to_string(each));
    }
    if (count != 0) check_index(std::ranges::max(primitive.indices), primitive.positions.size(), "vertex");

    const std::vector<std::uint32_t>& sizes = primitive.cluster_sizes;
    if (sizes.empty()) return;
    if (std::ranges::min(sizes) == 0 || std::ranges::max(sizes) > cluster_capacity) {
        reject_scene("each cluster must hold from 1 to " + std::to_string(cluster_capacity) + " triangles");
    }
    check_count(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}), count / each, "triangles in clusters");
}

void check_cage(const ControlCage& cage, std::size_t vertices) {
    if (!cage.face_sizes.empty() || !cage.vertex_points.empty())
        check_count(cage.vertex_points.size(), vertices, "control points of vertices");
    if (std::ranges::any_of(cage.face_sizes, [](std::uint32_t size) { return size < 3; }))
        reject_scene("each face of its cage must have at least 3 corners");
    const std::size_t corners = std::accumulate(cage.face_sizes.begin(), cage.face_sizes.end(), std::size_t{0});
    check_count(cage.face_points.size(), corners, "corners in its cage");
    for (const auto& uvs : cage.uvs) check_optional_count(uvs.size(), corners, "UVs in its cage");
    check_each(cage.creases, "crease", [](const Crease& crease) {
        if (!(crease.sharpness >= 0 && crease.sharpness <= 10)) reject_scene("its sharpness must be from 0 to 10");
    });
}

void check_control_weights(const Primitive& primitive) {
    const std::vector<float>& weights = primitive.control_weights;
    check_optional_count(weights.size(), primitive.positions.size(), "control weights");
    if (!weights.empty() && !is_bicubic(primitive.topology))
        reject_scene("only Bezier and isoline patches can have control weights");
    if (!std::ranges::all_of(weights, [](float weight) { return weight >= 1e-9F && weight <= 1e9F; }))
        reject_scene("its control weights must be from 1e-9 to 1e9");
}

void check_primitive(const Scene& scene, const Primitive& primitive) {
    const std::size_t vertices = primitive.positions.size();
    check_optional_count(primitive.normals.size(), vertices, "normals");
    check_optional_count(primitive.tangents.size(), vertices, "tangents");
    check_optional_count(primitive.colors.size(), vertices, "colours");
    for (const auto& uvs : primitive.uvs) check_optional_count(uvs.size(), vertices, "UVs");
    check_count(primitive.joints.size(), vertices * primitive.influences, "joint numbers");
    check_count(primitive.weights.size(), vertices * primitive.influences, "joint weights");
    check_each(primitive.targets, "morph target", [&](const MorphTarget& target) {
        check_optional_count(target.positions.size(), vertices, "positions");
        check_optional_count(target.normals.size(), vertices, "normals");
        check_optional_count(target.tangents.size(), vertices, "tangents");
        for (const auto& uvs : target.uvs) check_optional_count(uvs.size(), vertices, "UVs");
        check_optional_count(target.colors.size(), vertices, "colours");
    });
    check_indices(primitive);
    check_cage(primitive.cage, vertices);
    check_control_weights(primitive);
    if (primitive.strands < 1 || primitive.strands > 64) reject_scene("its strands must be from 1 to 64");
    check_optional_index(primitive.material, scene.materials.size(), "material");
    check_optional_count(primitive.variant_materials.size(), scene.variants.size(), "variant materials");
    for (const int material : primitive.variant_materials) {
        check_optional_index(material, scene.materials.size(), "material");
    }
}

void check_mesh(const Scene& scene, const Mesh& mesh) {
    check_each(mesh.primitives, "primitive", [&](const Primitive& primitive) { check_primitive(scene, primitive); });
}

void check_light(const Light& light) {
    for (const float length : {light.size[0], light.size[1], light.radius}) {
        if (!(length >= 0 && is_usable(length))) reject_scene("its size and radius must be finite and not negative");
    }
}

void check_nodes(const Scene& scene) {
    std::vector<std::size_t> needed(scene.meshes.size());
    std::ranges::transform(scene.meshes, needed.begin(), joints_needed);
    check_each(scene.nodes, "node", [&](const Node& node) {
        check_optional_index(node.parent, scene.nodes.size(), "parent");
        check_optional_index(node.mesh, scene.meshes.size(), "mesh");
        check_optional_index(node.skin, scene.skins.size(), "skin");
        check_optional_index(node.camera, scene.cameras.size(), "camera");
        check_optional_index(node.light, scene.lights.size(), "light");
        if (node.mesh != no_index && node.skin != no_index && needed[node.mesh] > 0) {
            check_index(static_cast<std::int64_t>(needed[node.mesh]) - 1, scene.skins[node.skin].joints.size(),
                        "its mesh's joint");
        }
    });
    const Hierarchy hierarchy = flatten_hierarchy(scene.nodes);
    check_each(scene.nodes, "node", [&](const Node& node) {
        if (hierarchy.end[&node - scene.nodes.data()] == 0) reject_scene("its chain of parents runs in a cycle");
    });
}

void check_channel(const Scene& scene, const Channel& channel) {
    switch (channel.target) {
        case Channel::Target::node: check_index(channel.index, scene.nodes.size(), "node"); break;
        case Channel::Target::material: check_index(channel.index, scene.materials.size(), "material"); break;
        case Channel::Target::light: check_index(channel.index, scene.lights.size(), "light"); break;
        default: check_index(channel.index, scene.cameras.size(), "camera");
    }
    const std::size_t width = channel_width(scene, channel);
    if (width == 0) reject_scene("its target has no '" + escape_controls(channel.property) + "' to animate");
    const std::vector<float>& times = channel.times;
    if (times.empty()) reject_scene("it has no keys");
    if (!std::ranges::all_of(times, [](float time) { return std::isfinite(time); }) || !std::ranges::is_sorted(times)) {
        reject_scene("the times of its keys must be finite and in order");
    }
    const std::size_t per_key = channel.interpolation == Interpolation::cubic ? 3 : 1;
    check_count(channel.values.size(), times.size() * per_key * width, "values");
}

}  // namespace

std::string material_fault(const Scene& scene, const Material& material) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const TextureRef& map = material.textures[slot];
        if (map.image == no_index) continue;
        const bool found = map.image >= 0 && static_cast<std::size_t>(map.image) < scene.images.size();
        if (found && map.uv_set < 2) continue;
        return "its " + std::string(slot_names()[slot]) + " map uses " +
               (found ? "UV set " + std::to_string(map.uv_set) + ": there are 2"
                      : "image " + std::to_string(map.image) + ": there are " + std::to_string(scene.images.size()));
    }
    for (const Parameter& parameter : material.parameters) {
        if (parameter.image == no_index || static_cast<std::size_t>(parameter.image) < scene.images.size()) continue;
        return "its parameter '" + escape_controls(parameter.name) + "' uses image " + std::to_string(parameter.image) +
               ": there are " + std::to_string(scene.images.size());
    }
    const bool bounded = material.displacement_bound >= 0 && is_usable(material.displacement_bound);
    return bounded ? "" : "its displacement_bound must be finite and not negative";
}

std::string intrinsics_fault(const Intrinsics& k) {
    if (!(k.fx > 0 && k.fy > 0 && is_usable(k.fx + k.fy))) return "fx and fy must be more than 0";
    if (!is_usable(k.cx) || !is_usable(k.cy)) return "cx and cy must be finite";
    return k.size && (k.size->width == 0 || k.size->height == 0) ? "the size of its intrinsics must not be 0" : "";
}

std::size_t joints_needed(const Mesh& mesh) {
    std::size_t needed = 0;
    for (const Primitive& primitive : mesh.primitives) {
        if (!primitive.joints.empty()) needed = std::max(needed, std::size_t{std::ranges::max(primitive.joints)} + 1);
    }
    return needed;
}

void validate_mesh(const Scene& scene, const Mesh& mesh) {
    check_in("mesh '" + escape_controls(mesh.name) + "'", [&] { check_mesh(scene, mesh); });
}

void validate_image(const Image& image) {
    check_in("image '" + escape_controls(image.name) + "'", [&] { check_image(image); });
}

void validate_light(const Light& light) {
    check_in("light '" + escape_controls(light.name) + "'", [&] { check_light(light); });
}

void validate(const Scene& scene) {
    check_each(scene.images, "image", check_image);
    check_each(scene.materials, "material", [&](const Material& material) {
        if (const std::string fault = material_fault(scene, material); !fault.empty()) reject_scene(fault);
    });
    check_each(scene.meshes, "mesh", [&](const Mesh& mesh) { check_mesh(scene, mesh); });
    validate_arrangement(scene);
}

void validate_arrangement(const Scene& scene) {
    check_each(scene.skins, "skin", [&](const Skin& skin) {
        check_count(skin.inverse_binds.size(), skin.joints.size(), "inverse bind matrices");
        for (const int joint : skin.joints) check_index(joint, scene.nodes.size(), "node");
    });
    check_each(scene.cameras, "camera", [](const Camera& camera) {
        if (const std::string fault = camera.intrinsics ? intrinsics_fault(*camera.intrinsics) : ""; !fault.empty())
            reject_scene(fault);
    });
    check_each(scene.lights, "light", check_light);
    check_nodes(scene);
    check_each(scene.animations, "animation", [&](const Animation& animation) {
        check_each(animation.channels, "channel", [&](const Channel& channel) { check_channel(scene, channel); });
    });
}

}  // namespace burnish
