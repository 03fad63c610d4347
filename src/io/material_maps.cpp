#include "io/material_maps.h"

#include <algorithm>
#include <cmath>

#include "io/images/map_edits.h"
#include "scene/math.h"

namespace burnish::io {
namespace {

TextureRef edited_map(TextureRef map, std::string_view edit_name, Image (*edit)(const Image&), ImageQueue& images) {
    if (map.image == no_index) return map;
    map.image = images.add_derived(fmt::format("{} {}", edit_name, map.image),
                                   [edit](auto inputs) { return edit(*inputs[0]); }, {map.image});
    return map;
}

struct SurfaceAreas {
    double in_space = 0;
    double in_uv = 0;
};

void add_areas(const Primitive& primitive, const TextureRef& map, SurfaceAreas& areas) {
    const std::vector<Vec2>& uvs = primitive.uvs.at(map.uv_set);
    if (primitive.topology != Topology::triangles || uvs.empty()) return;
    for (std::size_t i = 0; i + 2 < primitive.indices.size(); i += 3) {
        const auto edge = [&](const auto& array, std::size_t to) {
            return to_glm(array[primitive.indices[i + to]]) - to_glm(array[primitive.indices[i]]);
        };
        const glm::dvec3 normal =
            glm::cross(glm::dvec3(edge(primitive.positions, 1)), glm::dvec3(edge(primitive.positions, 2)));
        const double in_uv =
            std::abs(glm::determinant(glm::dmat2(edge(uvs, 1), edge(uvs, 2))) * map.scale[0] * map.scale[1]);
        if (!std::isfinite(glm::length(normal) + in_uv)) continue;
        areas.in_space += glm::length(normal);
        areas.in_uv += in_uv;
    }
}

}  // namespace

std::optional<MapChannel> single_channel_of(Slot slot) {
    switch (slot) {
        case Slot::occlusion:
        case Slot::displacement:
        case Slot::clearcoat:
        case Slot::iridescence:
        case Slot::transmission: return MapChannel::red;
        case Slot::clearcoat_roughness:
        case Slot::iridescence_thickness:
        case Slot::thickness: return MapChannel::green;
        case Slot::specular:
        case Slot::sheen_roughness:
        case Slot::diffuse_transmission: return MapChannel::alpha;
        default: return std::nullopt;
    }
}

TextureRef pack_channels(ImageQueue& images, const std::array<ChannelSource, 4>& sources, const Vec4& blank) {
    TextureRef packed;
    std::string key = "pack";
    std::vector<int> inputs;
    std::vector<std::uint8_t> blanks;
    for (std::size_t c = 0; c < 4; ++c) {
        const ChannelSource& source = sources[c];
        key += fmt::format(" {},{},{},{}", source.map.image, static_cast<int>(source.channel), source.invert,
                           source.factor);
        if (!source) continue;
        if (inputs.empty()) packed = source.map;
        inputs.push_back(source.map.image);
        blanks.push_back(static_cast<std::uint8_t>(std::lround(255 * (source.invert ? 1 - blank[c] : blank[c]))));
    }
    if (inputs.empty()) return packed;

    const auto recipe = [sources](std::span<const Image* const> decoded) {
        std::array<ImageChannel, 4> channels;
        auto next = decoded.begin();
        for (std::size_t c = 0; c < 4; ++c) {
            if (!sources[c]) continue;
            const Image& image = **next++;
            const bool by_content = sources[c].channel == MapChannel::coverage;
            const int chosen = by_content && has_transparency(image) ? 3 : static_cast<int>(sources[c].channel) % 4;
            channels[c] = {&image, chosen, sources[c].invert, sources[c].factor};
        }
        return joined_channels(channels);
    };
    packed.image = images.add_derived(key, recipe, std::move(inputs), std::move(blanks));
    return packed;
}

void set_roughness_and_metallic(Material& material, ChannelSource roughness, ChannelSource metallic,
                                ImageQueue& images) {
    if (!roughness && !metallic) return;
    TextureRef& map = material.texture(Slot::metallic_roughness);
    if (!roughness) roughness = {map, MapChannel::green};
    if (!metallic) metallic = {map, MapChannel::blue};
    const bool packed_already = roughness.map.image == metallic.map.image && !roughness.invert && !metallic.invert &&
                                roughness.channel == MapChannel::green && metallic.channel == MapChannel::blue;
    constexpr Vec4 matt{1, 0.6F, 0, 1};
    map = packed_already ? roughness.map : pack_channels(images, {ChannelSource{}, roughness, metallic}, matt);
}

void set_specular_and_roughness(Material& material, const TextureRef& specular, ChannelSource roughness,
                                ImageQueue& images) {
    TextureRef& map = material.texture(Slot::metallic_roughness);
    roughness.invert = !roughness.invert;
    const ChannelSource gloss = roughness ? roughness : ChannelSource{map, MapChannel::alpha};
    map = pack_channels(
        images, {{{specular, MapChannel::red}, {specular, MapChannel::green}, {specular, MapChannel::blue}, gloss}});
}

void drop_specular_glossiness(Material& material, ImageQueue& images) {
    TextureRef& map = material.texture(Slot::metallic_roughness);
    const ChannelSource roughness{std::exchange(map, {}), MapChannel::alpha, true, 1 - material.roughness};
    set_roughness_and_metallic(material, roughness, {}, images);
    if (roughness) material.roughness = 1;
    material.specular_glossiness = false;
    material.specular_color = Material().specular_color;
}

void set_opacity(Material& material, const ChannelSource& opacity, ImageQueue& images) {
    if (!opacity) return;
    TextureRef& color = material.texture(Slot::base_color);
    material.alpha_mode = AlphaMode::blend;
    if (opacity.map.image == color.image && opacity.channel >= MapChannel::alpha && !opacity.invert) return;
    color = pack_channels(images,
                          {{{color, MapChannel::red}, {color, MapChannel::green}, {color, MapChannel::blue}, opacity}});
}

void set_single_channel(Material& material, Slot slot, const ChannelSource& source, ImageQueue& images) {
    if (!source) return;
    const MapChannel wanted = single_channel_of(slot).value_or(MapChannel::red);
    std::array<ChannelSource, 4> channels;
    channels.at(static_cast<std::size_t>(wanted)) = source;
    material.texture(slot) = source.channel == wanted && !source.invert ? source.map : pack_channels(images, channels);
}

TextureRef with_green_flipped(TextureRef normal_map, ImageQueue& images) {
    return edited_map(normal_map, "flip", flipped_green, images);
}

TextureRef normals_from_bump(TextureRef bump_map, ImageQueue& images) {
    const auto edit = [](const Image& image) { return holds_normals(image) ? image : normals_from_heights(image); };
    return edited_map(bump_map, "bump", edit, images);
}

void fit_default_reliefs(Scene& scene) {
    std::vector<SurfaceAreas> areas(scene.materials.size());
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.material == no_index) continue;
            const Material& material = scene.materials[primitive.material];
            if (!std::isnan(material.displacement_factor)) continue;
            add_areas(primitive, material.texture(Slot::displacement), areas[primitive.material]);
        }
    }
    for (std::size_t i = 0; i < areas.size(); ++i) {
        Material& material = scene.materials[i];
        if (material.displacement_kind != DisplacementKind::height) {  // Vectors are in the mesh's units already.
            if (std::isnan(material.displacement_factor)) material.displacement_factor = 1;
            if (std::isnan(material.displacement_offset)) material.displacement_offset = 0;
        }
        const double tile_width = areas[i].in_uv > 0 ? std::sqrt(areas[i].in_space / areas[i].in_uv) : 0;
        if (std::isnan(material.displacement_factor))
            material.displacement_factor = static_cast<float>(0.05 * tile_width);
        if (std::isnan(material.displacement_offset)) material.displacement_offset = -material.displacement_factor / 2;
    }
}

}  // namespace burnish::io
