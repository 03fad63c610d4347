// The materials that primitives refer to, and the images and shaders that materials and passes do.
#pragma once

#include <burnish/scene.h>

namespace burnish {

/// Calls `visit` with the number of a primitive's material, and with that of each of its variants.
template <class AnyPrimitive, class Visit>
void for_each_material(AnyPrimitive& primitive, const Visit& visit) {
    if (primitive.material != no_index) visit(primitive.material);
    for (auto& material : primitive.variant_materials) {
        if (material != no_index) visit(material);
    }
}

/// Calls `visit` with the index of each image that the material has, as a map or as a parameter.
template <class AnyMaterial, class Visit>
void for_each_image(AnyMaterial& material, const Visit& visit) {
    for (auto& map : material.textures) {
        if (map.image != no_index) visit(map.image);
    }
    for (auto& parameter : material.parameters) {
        if (parameter.image != no_index) visit(parameter.image);
    }
}

/// Calls `visit` with each Material that has a shader, and with each PostPass.
template <class AnyScene, class Visit>
void for_each_shader(AnyScene& scene, const Visit& visit) {
    for (auto& material : scene.materials) {
        if (!material.shader.empty()) visit(material);
    }
    for (auto& pass : scene.passes) visit(pass);
}

/// Whether a Material or a PostPass has the text of its shader.
template <class Owner>
bool carries_shader(const Owner& owner) {
    return !owner.shader_sources.empty() && owner.shader_sources.front().name == owner.shader;
}

}  // namespace burnish
