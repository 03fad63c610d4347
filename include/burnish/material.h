#pragma once

#include <burnish/shader.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

namespace burnish {

enum class Wrap : std::uint8_t { repeat, mirror, clamp };
enum class Filter : std::uint8_t { linear, nearest };
enum class MipFilter : std::uint8_t { linear, nearest, none };

/// Where everything is linear, filtering is also anisotropic.
struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mip = MipFilter::linear;

    bool operator==(const Sampler&) const = default;
};

/// One use of an image by a material.
struct TextureRef {
    int image = no_index;
    Sampler sampler;
    std::uint32_t uv_set = 0;  ///< 0 or 1.
    Vec2 offset{0, 0};         ///< KHR_texture_transform.
    Vec2 scale{1, 1};
    float rotation = 0;
};

/// A material's maps. Channels and colour spaces are glTF's.
enum class Slot : std::uint8_t {
    base_color,
    metallic_roughness,  ///< With Material::specular_glossiness: sRGB specular colour, and glossiness in alpha.
    normal,
    occlusion,
    emissive,
    displacement,
    specular,
    specular_color,
    clearcoat,
    clearcoat_roughness,
    clearcoat_normal,
    sheen_color,
    sheen_roughness,
    anisotropy,
    iridescence,
    iridescence_thickness,
    transmission,
    thickness,
    diffuse_transmission,
    diffuse_transmission_color,
};
inline constexpr std::size_t slot_count = 20;

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// What a map in Slot::displacement holds. Each channel of a vector is multiplied by the factor and gets the offset.
enum class DisplacementKind : std::uint8_t {
    height,       ///< Red is along the normal.
    tangent,      ///< As in a normal map: red is along u, green is up in the image, and blue is along the normal.
    tangent_xzy,  ///< The same with green along the normal and blue up in the image.
    object,       ///< Along the mesh's own axes.
};

/// glTF's material with its extensions, and with glTF's defaults. Colours are linear.
struct Material {
    std::string name;
    Vec4 base_color{1, 1, 1, 1};
    float metallic = 1;
    float roughness = 1;
    float normal_scale = 1;
    float occlusion_strength = 1;
    Vec3 emissive{0, 0, 0};
    float emissive_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;

    /// KHR_materials_pbrSpecularGlossiness: `base_color` is the diffuse factor, `specular_color` the specular
    /// factor and `roughness` one minus the glossiness factor.
    bool specular_glossiness = false;

    /// A point moves along its normal by red x factor + offset, in the mesh's own units.
    float displacement_factor = 1;
    float displacement_offset = 0;

    float ior = 1.5F;
    float specular = 1;
    Vec3 specular_color{1, 1, 1};
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float clearcoat_normal_scale = 1;
    Vec3 sheen_color{0, 0, 0};
    float sheen_roughness = 0;
    float anisotropy = 0;
    float anisotropy_rotation = 0;
    float iridescence = 0;
    float iridescence_ior = 1.3F;
    float iridescence_thickness_min = 100;  ///< Nanometres.
    float iridescence_thickness_max = 400;
    float transmission = 0;
    float thickness = 0;
    float attenuation_distance = std::numeric_limits<float>::infinity();
    Vec3 attenuation_color{1, 1, 1};
    float dispersion = 0;
    float diffuse_transmission = 0;
    Vec3 diffuse_transmission_color{1, 1, 1};

    std::array<TextureRef, slot_count> textures;

    std::string shader;                 ///< The path of an HLSL file that changes this material, or nothing.
    std::vector<Parameter> parameters;  ///< Those that are left out have their defaults.
    float displacement_bound = 0;       ///< How far the shader may move a point, in the mesh's own units.
    /// The shader's text and its includes. Unless the first has the shader's name, they are read from its folder.
    std::vector<SourceFile> shader_sources;

    DisplacementKind displacement_kind = DisplacementKind::height;

    TextureRef& texture(Slot slot) { return textures[static_cast<std::size_t>(slot)]; }
    [[nodiscard]] const TextureRef& texture(Slot slot) const { return textures[static_cast<std::size_t>(slot)]; }
};

}  // namespace burnish
