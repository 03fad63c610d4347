#include <algorithm>
#include <cmath>

#include "viewer/editing/actions.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

bool has_map(const Material& material, Slot slot) {
    return material.texture(slot).image != no_index;
}

bool surface_controls(Material& material) {
    bool changed =
        color_field({"Base colour", "It multiplies the colour map"}, std::span(material.base_color).first<3>());
    if (material.specular_glossiness) {
        changed |= color_field({"Specular colour", "What it reflects. This material has that in place of metallic"},
                               material.specular_color);
    } else {
        changed |= slider({"Metallic", "1 for bare metal, and 0 for everything else"}, material.metallic);
    }
    return slider({"Roughness", "0 is a mirror, and 1 is matte"}, material.roughness) || changed;
}

bool map_controls(Material& material) {
    const auto first =
        std::ranges::find_if(material.textures, [](const TextureRef& map) { return map.image != no_index; });
    if (first == material.textures.end()) return false;
    bool changed = false;
    const float old_tiling = std::abs(first->scale[0]);
    if (float tiling = old_tiling;
        old_tiling > 0 && dragged_number({"Tiling", "How often all the maps repeat"}, tiling, 1, 0.001F, "%.3g×")) {
        for (TextureRef& map : material.textures) {
            if (map.image != no_index)
                map.scale = {map.scale[0] * tiling / old_tiling, map.scale[1] * tiling / old_tiling};
        }
        changed = true;
    }
    if (has_map(material, Slot::normal))
        changed |=
            slider({"Normal strength", "How strongly the normal map tilts the surface"}, material.normal_scale, -4, 4);
    if (has_map(material, Slot::occlusion))
        changed |= slider({"Occlusion", "How strongly the occlusion map darkens"}, material.occlusion_strength);
    if (has_map(material, Slot::displacement)) {
        changed |= dragged_number({"Height", "How far white lies above black, in the mesh's own units"},
                                  material.displacement_factor, 0.01F);
        changed |= dragged_number({"Height offset", "Where black lies, above the mesh"}, material.displacement_offset,
                                  std::abs(material.displacement_factor) + 1e-6F);
    }
    return changed;
}

bool emission_controls(Material& material) {
    bool changed = color_field({"Colour", "The light that the surface gives off"}, material.emissive);
    changed |= dragged_number({"Strength", "Multiplies that light"}, material.emissive_strength, 1, 0, "%.4g×");
    return check_box({"Unlit", "Shows the base colour as it is, without any lighting"}, material.unlit) || changed;
}

bool transparency_controls(Material& material) {
    bool changed = slider({"Transmission", "1 makes it glass"}, material.transmission);
    changed |= slider({"Refraction index", "Water has 1.33, glass 1.5 and diamond 2.42"}, material.ior, 1, 3);
    changed |= dragged_number({"Thickness", "In the mesh's own units. At 0 it is a thin wall, which bends no light"},
                              material.thickness, 0.1F, 0);
    changed |= slider({"Dispersion", "Splits refracted light into its colours"}, material.dispersion, 0, 10);
    changed |=
        slider({"Translucency", "Light that passes diffusely, as through a leaf"}, material.diffuse_transmission);
    changed |= enum_field({"Alpha", "Whether the colour's alpha cuts holes in the surface, or fades it"},
                          material.alpha_mode, {"Opaque", "Cut out", "Blended"});
    if (material.alpha_mode != AlphaMode::opaque) changed |= slider({"Opacity"}, material.base_color[3]);
    if (material.alpha_mode == AlphaMode::mask)
        changed |= slider({"Cutoff", "Below this alpha there is a hole"}, material.alpha_cutoff);
    return check_box({"Double-sided", "The backs of its triangles show too"}, material.double_sided) || changed;
}

bool layer_controls(Material& material) {
    bool changed = slider({"Specular", "How strongly what is not metal reflects"}, material.specular);
    changed |= color_field({"Specular colour", "Tints that reflection"}, material.specular_color);
    changed |= slider({"Clearcoat", "A layer of varnish on top"}, material.clearcoat);
    changed |= slider({"Coat roughness"}, material.clearcoat_roughness);
    changed |= color_field({"Sheen colour", "The soft rim of velvet and other cloth"}, material.sheen_color);
    changed |= slider({"Sheen roughness"}, material.sheen_roughness);
    changed |= slider({"Anisotropy", "Stretches highlights, as on brushed metal"}, material.anisotropy);
    changed |= angle_slider({"Direction", "Of that stretch"}, material.anisotropy_rotation, 0, 180);
    return slider({"Iridescence", "The colours of a thin film, as on a soap bubble"}, material.iridescence) || changed;
}

void material_chooser(Document& document) {
    const std::vector<Material>& materials = document.stored().materials;
    const auto name_of = [&](int index) { return name_or_number(materials[index].name, "Material", index); };
    const std::vector indices(document.materials_in_use().begin(), document.materials_in_use().end());
    std::vector<std::string> names(indices.size());
    std::ranges::transform(indices, names.begin(), name_of);
    if (indices.size() == 1) document.selected_material = indices.front();
    const std::string shown =
        document.selected_material == no_index ? "Choose a material" : name_of(document.selected_material);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto chosen = choose("##material", shown, names)) document.selected_material = indices[*chosen];

    std::vector<std::string> variants = document.scene().variants;
    if (variants.empty()) return;
    variants.insert(variants.begin(), "Default");
    const std::string& variant = document.settings.variant;
    const std::string id = show_label({"Variant", "One of the sets of materials that the model comes with"});
    if (const auto chosen = choose(id.c_str(), variant.empty() ? variants[0] : variant, variants))
        document.set("variant", *chosen == 0 ? "" : variants[*chosen]);
}

}  // namespace

void material_panel(Workspace& workspace) {
    Document& document = workspace.document;
    material_chooser(document);
    const int index = document.selected_material;
    if (index == no_index) return show_text("Or click a surface in the picture.", ImGuiCol_TextDisabled);

    // Controls change this copy, and say whether they have.
    Material material = document.stored().materials[index];
    bool changed = false;
    const auto group = [&](const char* title, bool open, const std::function<bool(Material&)>& controls) {
        if (!section(title, open)) return;
        ImGui::PushID(title);
        changed |= controls(material);
        ImGui::PopID();
    };
    const auto shader = [&](Material& edited) { return shader_controls(workspace, index, edited); };
    if (!material.shader.empty()) group("Shader", true, shader);
    group("Surface", true, surface_controls);
    group("Maps", true, [&](Material& edited) {
        map_slots(workspace, index, true);
        return map_controls(edited);
    });
    group("Emission", false, emission_controls);
    group("Glass and transparency", false, transparency_controls);
    group("Coat, sheen and highlights", false, layer_controls);
    if (section("More maps", false)) map_slots(workspace, index, false);
    if (material.shader.empty()) group("Your own shader", false, shader);
    if (changed) document.edit(index, material);
}

}  // namespace burnish::app
