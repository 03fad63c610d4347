// The fields of a scene's structures, for code that must visit them all: to store a scene, or to send it elsewhere.
#pragma once

#include <burnish/error.h>
#include <burnish/scene.h>

#include <concepts>
#include <string_view>
#include <tuple>
#include <type_traits>

/// Defines fields_of(structure), which gives a tuple of references to its fields in the order of their declaration.
/// A structured binding must name every field, so a structure that gains one does not compile until its list has it.
/// Also defines field_names_of, from which serialize.h makes the tags.
#define BURNISH_FIELDS(Type, ...)                                         \
    template <class Whole>                                                \
    requires std::same_as<const Whole, const Type>                        \
    auto fields_of(Whole& whole) {                                        \
        auto& [__VA_ARGS__] = whole;                                      \
        return std::tie(__VA_ARGS__);                                     \
    }                                                                     \
    constexpr std::string_view field_names_of(std::type_identity<Type>) { \
        return #__VA_ARGS__;                                              \
    }

/// Names the last value of an enumeration that counts from 0, so that a reader can refuse any past it.
#define BURNISH_LAST_VALUE(value)                                       \
    constexpr auto last_value_of(std::type_identity<decltype(value)>) { \
        return value;                                                   \
    }

// Baked files hold these names and values. So a new field or value goes at the end, no name in a list ever changes,
// and a field keeps its type. A new field's default is what older files get.
namespace burnish {

BURNISH_LAST_VALUE(Error::Kind::gpu)
BURNISH_LAST_VALUE(PixelFormat::bc7)
BURNISH_LAST_VALUE(Wrap::clamp)
BURNISH_LAST_VALUE(Filter::nearest)
BURNISH_LAST_VALUE(MipFilter::none)
BURNISH_LAST_VALUE(AlphaMode::blend)
BURNISH_LAST_VALUE(DisplacementKind::object)
BURNISH_LAST_VALUE(Topology::isoline_patches)
BURNISH_LAST_VALUE(LightType::sphere)
BURNISH_LAST_VALUE(Interpolation::cubic)
BURNISH_LAST_VALUE(Channel::Target::camera)

BURNISH_FIELDS(Image, name, width, height, mips, layers, format, data)
BURNISH_FIELDS(Environment, source, radiance, filtered)
BURNISH_FIELDS(Sampler, wrap_u, wrap_v, magnify, minify, mip)
BURNISH_FIELDS(TextureRef, image, sampler, uv_set, offset, scale, rotation)
BURNISH_FIELDS(SourceFile, name, text)
BURNISH_FIELDS(Parameter, name, values, image)
BURNISH_FIELDS(PostPass, shader, parameters, shader_sources)
BURNISH_FIELDS(Material, name, base_color, metallic, roughness, normal_scale, occlusion_strength, emissive,
               emissive_strength, alpha_mode, alpha_cutoff, double_sided, unlit, specular_glossiness,
               displacement_factor, displacement_offset, ior, specular, specular_color, clearcoat, clearcoat_roughness,
               clearcoat_normal_scale, sheen_color, sheen_roughness, anisotropy, anisotropy_rotation, iridescence,
               iridescence_ior, iridescence_thickness_min, iridescence_thickness_max, transmission, thickness,
               attenuation_distance, attenuation_color, dispersion, diffuse_transmission, diffuse_transmission_color,
               textures, shader, parameters, displacement_bound, shader_sources, displacement_kind)
BURNISH_FIELDS(MorphTarget, positions, normals, tangents, uvs, colors)
BURNISH_FIELDS(Crease, from, to, sharpness)
BURNISH_FIELDS(ControlCage, vertex_points, face_sizes, face_points, uvs, creases, levels, sharp_corners)
BURNISH_FIELDS(DetailLevels, checksum, positions, vertices, indices, cluster_sizes, spheres, errors, origins, groups)
BURNISH_FIELDS(Primitive, topology, positions, normals, tangents, uvs, colors, indices, cluster_sizes, influences,
               joints, weights, targets, material, variant_materials, cage, detail, control_weights, strands)
BURNISH_FIELDS(Mesh, name, primitives)
BURNISH_FIELDS(Transform, translation, rotation, scale, matrix)
BURNISH_FIELDS(Node, name, parent, transform, mesh, skin, camera, light, visible, in_scene, morph_weights, instances)
BURNISH_FIELDS(Skin, joints, inverse_binds)
BURNISH_FIELDS(Size, width, height)
BURNISH_FIELDS(Intrinsics, fx, fy, cx, cy, size)
BURNISH_FIELDS(Camera, name, orthographic, yfov, ymag, znear, zfar, intrinsics)
BURNISH_FIELDS(Light, name, type, color, intensity, range, inner_cone, outer_cone, casts_shadow, size, radius)
BURNISH_FIELDS(Channel, target, index, property, interpolation, times, values)
BURNISH_FIELDS(Animation, name, channels)
BURNISH_FIELDS(Scene, nodes, meshes, materials, images, skins, cameras, lights, animations, variants, metadata,
               settings, passes)

}  // namespace burnish
