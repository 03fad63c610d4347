// A material's maps, as thumbnails.
#include <algorithm>

#include "common/scene_facts.h"
#include "viewer/editing/setting_labels.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

struct MapSlot {
    const char* key;  ///< In a scene file's "maps".
    const char* name;
    Slot slot;
    int channel = -1;  ///< For a map that is one channel of the slot's image.
    bool inverted = false;
};

constexpr std::size_t common_map_count = 8;
constexpr auto map_slot_table = std::to_array<MapSlot>({
    {"base_color", "Colour", Slot::base_color},
    {"roughness", "Roughness", Slot::metallic_roughness, 1},
    {"metallic", "Metallic", Slot::metallic_roughness, 2},
    {"normal", "Normal", Slot::normal},
    {"displacement", "Height", Slot::displacement, 0},
    {"occlusion", "Occlusion", Slot::occlusion, 0},
    {"emissive", "Emission", Slot::emissive},
    {"transmission", "Glass", Slot::transmission, 0},
    {"thickness", "Thickness", Slot::thickness, 1},
    {"specular", "Specular", Slot::specular, 3},
    {"specular_color", "Spec. tint", Slot::specular_color},
    {"anisotropy", "Aniso.", Slot::anisotropy},
    {"clearcoat", "Coat", Slot::clearcoat, 0},
    {"clearcoat_roughness", "Coat rough", Slot::clearcoat_roughness, 1},
    {"clearcoat_normal", "Coat normal", Slot::clearcoat_normal},
    {"sheen_color", "Sheen", Slot::sheen_color},
    {"sheen_roughness", "Sheen rough", Slot::sheen_roughness, 3},
    {"iridescence", "Film", Slot::iridescence, 0},
    {"iridescence_thickness", "Film depth", Slot::iridescence_thickness, 1},
    {"diffuse_transmission", "Diffusion", Slot::diffuse_transmission, 3},
    {"diffuse_transmission_color", "Diff. tint", Slot::diffuse_transmission_color},
});

/// A specular-glossiness material has a specular colour where others have their metal, and glossiness in its alpha.
std::array<MapSlot, map_slot_table.size()> slots_of(const Material& material) {
    auto slots = map_slot_table;
    if (!material.specular_glossiness) return slots;
    const auto find = [&](std::string_view key) -> MapSlot& { return *std::ranges::find(slots, key, &MapSlot::key); };
    find("roughness") = {"roughness", "Roughness", Slot::metallic_roughness, 3, true};
    MapSlot& metallic = find("metallic");
    find("specular_color") = {"metallic", "Metallic", Slot::specular_color};  // Empty, since such a map converts it.
    metallic = {"specular_color", "Spec. colour", Slot::metallic_roughness};
    return slots;
}

Image picture_of(Image picture, const MapSlot& map) {
    for (std::size_t texel = 0; map.slot != Slot::base_color && texel < picture.data.size(); texel += 4) {
        if (map.channel >= 0) {
            const std::uint8_t value = picture.data[texel + map.channel];
            std::fill_n(&picture.data[texel], 3, map.inverted ? 255 - value : value);
        }
        picture.data[texel + 3] = 255;
    }
    return picture;
}

void map_tile(Workspace& workspace, int material, const MapSlot& map, float width) {
    Document& document = workspace.document;
    const int image = document.stored().materials[material].texture(map.slot).image;
    // By its key, since the scene may be loaded again while the dialog is open.
    const auto assign = [&document, owner = document.material_key(material), key = map.key](const Path& path) {
        document.set_map(owner, key, path);
    };
    const std::string name = to_lower(as_words(map.key));
    const auto pick = [&] {
        pick_file(workspace, "Choose an image for the " + name + " map", "Assign", assign, names_an_image);
    };

    ImGui::PushID(map.key);
    ImGui::BeginGroup();
    const bool is_set = image != no_index;
    const Image picture = is_set ? picture_of(document.thumbnail(image), map) : Image();
    const bool clicked = thumbnail("tile", picture, {width, width}, false, is_set ? "Set" : "+");
    if (is_set) {
        const Image& file = document.scene().images[image];
        show_tooltip(fmt::format("The {} map\n{}\n{} × {} texels", name, file.name, file.width, file.height));
    } else {
        show_tooltip(fmt::format("The {} map. Drop an image here, or click to choose one", name));
    }
    if (const std::vector<Path> dropped = dropped_on_item(workspace); !dropped.empty()) assign(dropped.front());
    if (clicked && is_set) ImGui::OpenPopup("actions");
    if (clicked && !is_set) pick();
    show_caption(map.name, width);
    ImGui::EndGroup();
    if (ImGui::BeginPopup("actions")) {
        if (ImGui::MenuItem("Replace…")) pick();
        const bool is_shared = map.slot == Slot::metallic_roughness && map.channel >= 0;
        const char* both = map.inverted ? "Clear roughness and specular" : "Clear roughness and metallic";
        if (ImGui::MenuItem(is_shared ? both : "Clear")) assign({});
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void map_grid(Workspace& workspace, int material, std::span<const MapSlot> maps) {
    constexpr int across = 4;
    const float width = shared_width(across);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (i % across != 0) ImGui::SameLine();
        map_tile(workspace, material, maps[i], width);
    }
}

}  // namespace

void map_slots(Workspace& workspace, int material, bool common) {
    const auto slots = slots_of(workspace.document.stored().materials[material]);
    const std::span<const MapSlot> all(slots);
    map_grid(workspace, material, common ? all.first(common_map_count) : all.subspan(common_map_count));
}

}  // namespace burnish::app
