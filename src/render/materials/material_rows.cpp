#include "render/materials/material_rows.h"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>

#include "shared/geometry_types.h"
#include "shared/shading_types.h"

namespace burnish::render {
namespace {

static_assert(slot_count == hlsl::SLOT_COUNT);
static_assert(static_cast<std::uint32_t>(Slot::diffuse_transmission_color) == hlsl::SLOT_DIFFUSE_TRANSMISSION_COLOR);
static_assert(static_cast<std::uint32_t>(Wrap::clamp) == hlsl::WRAP_CLAMP);

glm::uvec4 float_row(float x, float y = 0, float z = 0, float w = 0) {
    return std::bit_cast<glm::uvec4>(Vec4{x, y, z, w});
}
glm::uvec4 float_row(const glm::vec3& xyz, float w = 0) {
    return float_row(xyz.x, xyz.y, xyz.z, w);
}

float unit(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

bool moves_uvs(const TextureRef& map) {
    return map.image != no_index &&
           (map.uv_set != 0 || map.offset != Vec2{0, 0} || map.scale != Vec2{1, 1} || map.rotation != 0);
}

std::uint32_t material_flags(const Material& material, const std::vector<Image>& images) {
    const auto two_channels = [&](Slot slot) {
        const int image = material.texture(slot).image;
        return image != no_index && images[image].format == PixelFormat::bc5;
    };
    const bool transformed =
        std::any_of(material.textures.begin(), material.textures.begin() + hlsl::CORE_SLOTS, moves_uvs);
    return (material.unlit ? hlsl::MATERIAL_UNLIT : 0) |
           (material.alpha_mode == AlphaMode::blend ? hlsl::MATERIAL_BLEND : 0) |
           (material.specular_glossiness ? hlsl::MATERIAL_SPECULAR_GLOSSINESS : 0) |
           (two_channels(Slot::normal) ? hlsl::MATERIAL_NORMAL_XY : 0) |
           (two_channels(Slot::clearcoat_normal) ? hlsl::MATERIAL_CLEARCOAT_NORMAL_XY : 0) |
           (transformed ? hlsl::MATERIAL_UV_TRANSFORMS : 0);
}

/// Beer's law: attenuation_color is what is left of white after attenuation_distance.
glm::vec3 absorption(const Material& material) {
    if (!(material.attenuation_distance > 0)) return glm::vec3(0);
    return -glm::log(glm::clamp(to_glm(material.attenuation_color), 1e-12F, 1.0F)) / material.attenuation_distance;
}

bool transmits(const Material& material) {
    return material.transmission > 0 && !material.unlit;
}

glm::uvec4 mask_cutoffs(const Material& material) {
    if (material.alpha_mode == AlphaMode::blend) return float_row(0.5F, 1e-6F);
    return float_row(material.alpha_cutoff, material.alpha_cutoff);
}

}  // namespace

/// KHR_texture_transform: translation x rotation x scale.
void pack_mapping(const TextureRef& map, glm::uvec4& u, glm::uvec4& v) {
    const float cosine = std::cos(map.rotation);
    const float sine = std::sin(map.rotation);
    u = float_row(cosine * map.scale[0], sine * map.scale[1], map.offset[0]);
    v = float_row(-sine * map.scale[0], cosine * map.scale[1], map.offset[1]);
    u.w = (map.uv_set != 0 ? hlsl::UV_SECOND_SET : 0) |
          (map.sampler.magnify == Filter::nearest ? hlsl::UV_NEAREST : 0) |
          static_cast<std::uint32_t>(map.sampler.wrap_u) << hlsl::UV_WRAP_U_SHIFT |
          static_cast<std::uint32_t>(map.sampler.wrap_v) << hlsl::UV_WRAP_V_SHIFT;
}

MaterialRows pack_material(const Material& m, const std::vector<Image>& images) {
    MaterialRows rows{};
    rows[hlsl::ROW_BASE_COLOR] = std::bit_cast<glm::uvec4>(m.base_color);
    rows[hlsl::ROW_SURFACE] = float_row(m.metallic, m.roughness, m.normal_scale, m.occlusion_strength);
    rows[hlsl::ROW_EMISSIVE] = float_row(to_glm(m.emissive) * m.emissive_strength);
    rows[hlsl::ROW_EMISSIVE].w = material_flags(m, images);
    rows[hlsl::ROW_SPECULAR] = float_row(to_glm(m.specular_color), unit(m.specular));
    // KHR_materials_ior lets 0 stand for infinity.
    rows[hlsl::ROW_CLEARCOAT] =
        float_row(unit(m.clearcoat), unit(m.clearcoat_roughness), m.clearcoat_normal_scale, m.ior == 0 ? 1e7F : m.ior);
    rows[hlsl::ROW_SHEEN] = float_row(to_glm(m.sheen_color), unit(m.sheen_roughness));
    rows[hlsl::ROW_ANISOTROPY] =
        float_row(unit(m.anisotropy), std::cos(m.anisotropy_rotation), std::sin(m.anisotropy_rotation));
    rows[hlsl::ROW_IRIDESCENCE] = float_row(unit(m.iridescence), std::max(m.iridescence_ior, 1.0F),
                                            m.iridescence_thickness_min, m.iridescence_thickness_max);
    rows[hlsl::ROW_TRANSMISSION] = float_row(unit(m.transmission), m.thickness, m.dispersion);
    rows[hlsl::ROW_ABSORPTION] = float_row(absorption(m));
    rows[hlsl::ROW_DIFFUSE_TRANSMISSION] =
        float_row(to_glm(m.diffuse_transmission_color), unit(m.diffuse_transmission));
    rows[hlsl::ROW_DISPLACEMENT] =
        float_row(m.displacement_kind == DisplacementKind::height ? m.displacement_factor : 0);
    rows[hlsl::ROW_MASK].x = hlsl::NO_MASK;
    rows[hlsl::ROW_MASK_CUTOFF] = mask_cutoffs(m);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        pack_mapping(m.textures[slot], rows[hlsl::ROW_SLOTS + 2 * slot], rows[hlsl::ROW_SLOTS + 2 * slot + 1]);
    }
    return rows;
}

std::uint32_t material_level(const Material& m) {
    const auto any_map = [&](std::size_t first, std::size_t end) {
        return std::any_of(m.textures.begin() + first, m.textures.begin() + end,
                           [](const TextureRef& map) { return map.image != no_index; });
    };
    if (any_map(hlsl::SLOT_SPECULAR, slot_count)) return hlsl::MATERIAL_LAYER_MAPS;
    const bool layered = m.specular_glossiness || m.ior != 1.5F || m.specular != 1 ||
                         m.specular_color != Vec3{1, 1, 1} || m.clearcoat > 0 || m.sheen_color != Vec3{0, 0, 0} ||
                         m.anisotropy > 0 || m.iridescence > 0 || m.transmission > 0 || m.diffuse_transmission > 0;
    if (layered) return hlsl::MATERIAL_LAYERS;
    return any_map(0, hlsl::CORE_SLOTS) ? hlsl::MATERIAL_MAPS : hlsl::MATERIAL_FACTORS;
}

bool is_transparent(const Material& material) {
    return material.alpha_mode == AlphaMode::blend || transmits(material);
}

std::uint32_t instance_flags(const Material& material) {
    // A volume's boundary has no back: its far side is accounted for by its thickness.
    const bool volume = transmits(material) && material.thickness > 0;
    const bool mostly_clear =
        transmits(material) && material.transmission >= 0.5F && material.texture(Slot::transmission).image == no_index;
    return (material.double_sided && !volume ? hlsl::INSTANCE_DOUBLE_SIDED : 0) |
           (material.alpha_mode != AlphaMode::opaque ? hlsl::INSTANCE_MASKED : 0) |
           (mostly_clear ? hlsl::INSTANCE_NO_SHADOW : 0);
}

}  // namespace burnish::render
