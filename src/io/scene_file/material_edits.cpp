#include "io/material_maps.h"
#include "io/scene_file/keys.h"
#include "io/scene_file/scene_file.h"
#include "io/scene_file/shader_keys.h"
#include "io/texture_set.h"

namespace burnish::io {
namespace {

/// A file's name, or an object that says more, or false for no map. Without a file, `current` is what changes.
ChannelSource read_map_source(Json json, ChannelSource current, const Source& source) {
    if (json.type() == JsonType::boolean && !json.boolean(false)) return {};
    const Json file = json.type() == JsonType::text ? json : json["file"];
    if (file) {
        const std::string_view reference = file.text();
        current.map = {.image = file.blame([&] { return source.images.add_reference(reference, source.folder); })};
    }
    if (json.type() == JsonType::text) return current;

    check_keys(json, {"file", "channel", "invert", "green", "uv_set", "offset", "scale", "rotation", "wrap", "filter"});
    constexpr std::array<std::string_view, 4> channels{"red", "green", "blue", "alpha"};
    current.channel =
        static_cast<MapChannel>(read_choice(json["channel"], channels, static_cast<std::size_t>(current.channel)));
    current.invert = json["invert"].boolean(false);

    TextureRef& map = current.map;
    if (json["uv_set"]) map.uv_set = static_cast<std::uint32_t>(json["uv_set"].index(2));
    json["offset"].read(map.offset);
    read_scale(json["scale"], map.scale);
    if (json["rotation"]) read_typed_property(json["rotation"], "rotation", Property(map.rotation));
    if (json["wrap"]) {
        constexpr std::array<std::string_view, 3> wraps{"repeat", "mirror", "clamp"};
        map.sampler.wrap_u = map.sampler.wrap_v = static_cast<Wrap>(read_choice(json["wrap"], wraps, 0));
    }
    if (json["filter"]) {
        constexpr std::array<std::string_view, 2> filters{"linear", "nearest"};
        map.sampler.magnify = map.sampler.minify = static_cast<Filter>(read_choice(json["filter"], filters, 0));
    }
    constexpr std::array<std::string_view, 2> directions{"up", "down"};
    if (read_choice(json["green"], directions, 0) == 1) map = with_green_flipped(map, source.images);
    return current;
}

/// A map is multiplied by its factor, so a new map sets the factor to 1. The material's own keys come after.
void reset_factor(Material& material, std::string_view name) {
    if (name == "displacement") material.displacement_factor = material.displacement_offset = default_relief;
    if (name == "metallic_roughness") material.metallic = material.roughness = 1;
    std::optional<Property> factor = name == "thickness" ? std::nullopt : find_property(material, name);
    for (std::size_t i = 0; factor && i < factor->size(); ++i) factor->set(i, 1);
    // There the map's factor is the glossiness.
    if (material.specular_glossiness && name == "roughness") material.roughness = 0;
}

void edit_slot(Json json, Slot slot, const Source& source, Material& material) {
    const std::optional<MapChannel> usual = single_channel_of(slot);
    const bool has_file = json.type() == JsonType::text || (json.type() == JsonType::object && json["file"]);
    const ChannelSource map = read_map_source(json, {material.texture(slot), usual.value_or(MapChannel::red)}, source);
    material.texture(slot) = map.map;
    if (has_file && map) reset_factor(material, json.key());
    if (usual) {
        // A grey file has no alpha to speak of, so where glTF reads alpha, it gives its grey.
        const bool by_content =
            has_file && usual == MapChannel::alpha && (json.type() == JsonType::text || !json["channel"]);
        set_single_channel(material, slot, {map.map, by_content ? MapChannel::coverage : map.channel, map.invert},
                           source.images);
    } else if (json.type() == JsonType::object && (json["channel"] || json["invert"])) {
        json.reject("has several channels, so \"channel\" and \"invert\" do not apply");
    }
}

/// A specular-glossiness material reads both of these from the slot metallic_roughness.
void edit_specular_and_gloss(Json maps, const ChannelSource& roughness, const Source& source, Material& material) {
    const Json specular = maps["specular_color"];
    const TextureRef given = specular ? std::exchange(material.texture(Slot::specular_color), {}) : TextureRef();
    const bool replaces = given.image != no_index || specular.type() == JsonType::boolean;
    if (!replaces && !roughness) return;
    const TextureRef color = replaces ? given : material.texture(Slot::metallic_roughness);
    set_specular_and_roughness(material, color, roughness, source.images);
}

void edit_maps(Json entry, const Source& source, Material& material) {
    const Json maps = entry["maps"];
    const Json workflow = entry["specular_glossiness"];
    if (workflow) read_typed_property(workflow, "specular_glossiness", *find_property(material, "specular_glossiness"));
    Names known{"roughness", "metallic", "opacity"};
    known.insert(known.end(), slot_names().begin(), slot_names().end());
    check_keys(maps, known);
    for (const Json map : maps.members()) {
        if (const std::optional<Slot> slot = find_slot(map.key())) edit_slot(map, *slot, source, material);
    }
    // These share an image with another map in glTF, so they are packed once that one is known.
    const auto channel_map = [&](const char* name, MapChannel usual) {
        const ChannelSource map =
            maps[name] ? read_map_source(maps[name], {.channel = usual}, source) : ChannelSource{};
        if (map) reset_factor(material, name);
        return map;
    };
    const ChannelSource metallic = channel_map("metallic", MapChannel::red);
    if (metallic && material.specular_glossiness && workflow)
        source.load.warn(maps["metallic"].place() + " is left out, since the material is of specular and glossiness");
    if (metallic && material.specular_glossiness && !workflow) drop_specular_glossiness(material, source.images);
    const ChannelSource roughness = channel_map("roughness", MapChannel::red);
    if (material.specular_glossiness) {
        edit_specular_and_gloss(maps, roughness, source, material);
    } else {
        set_roughness_and_metallic(material, roughness, metallic, source.images);
    }
    set_opacity(material, channel_map("opacity", MapChannel::coverage), source.images);
}

}  // namespace

void edit_material(Json json, const Source& source, Material& material) {
    Names known = property_names(Channel::Target::material);
    known.insert(known.end(), {"texture_set", "maps", "tiling", "alpha_mode", "shader", "parameters",
                               "displacement_bound", "displacement_kind"});
    check_keys(json, known);

    if (const Json set = json["texture_set"]) {
        const std::string_view reference = set.text();
        const std::string name = material.name;
        material = set.blame([&] {
            source.load.models.claim(1);
            const Path path = source.folder.require(reference);
            AssetFolder folder = source.folder.moved_to(path);
            return read_texture_set_material(path, folder, source.images, source.load);
        });
        material.name = name;
    }
    edit_maps(json, source, material);
    edit_shader(json, source, material);

    Vec2 tiling{1, 1};
    read_scale(json["tiling"], tiling);
    for (TextureRef& map : material.textures) {
        if (map.image != no_index) map.scale = {map.scale[0] * tiling[0], map.scale[1] * tiling[1]};
    }
    read_typed_properties(json, Channel::Target::material, material);
    material.alpha_mode = static_cast<AlphaMode>(
        read_choice(json["alpha_mode"], alpha_mode_names, static_cast<std::size_t>(material.alpha_mode)));
    material.displacement_kind = static_cast<DisplacementKind>(read_choice(
        json["displacement_kind"], displacement_kind_names, static_cast<std::size_t>(material.displacement_kind)));
    if (material.attenuation_distance == 0) material.attenuation_distance = Material().attenuation_distance;
}

}  // namespace burnish::io
