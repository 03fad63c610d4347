// The selected node: where it is, and its light or its camera.
#include <algorithm>
#include <cmath>

#include "viewer/editing/actions.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

bool three_numbers(const Label& label, DVec3& values, double speed, const char* format) {
    ImGui::AlignTextToFramePadding();
    show_line(label.text);
    show_tooltip(label.help);
    ImGui::SameLine(em(4.5F));
    ImGui::SetNextItemWidth(-FLT_MIN);
    return ImGui::DragScalarN(("##" + std::string(label.text)).c_str(), ImGuiDataType_Double, values.data(), 3,
                              static_cast<float>(speed), nullptr, nullptr, format, ImGuiSliderFlags_NoRoundToFormat);
}

void placement_controls(Document& document, int node) {
    const Transform& stored = document.stored().nodes[node].transform;
    Transform transform = stored.matrix ? as_transform(as_matrix(stored)) : stored;
    if (transform.matrix)
        return show_text("It is sheared or flat, so only the handles in the picture move it.", ImGuiCol_TextDisabled);

    const double distance = glm::length(std::bit_cast<glm::dvec3>(transform.translation));
    bool changed = three_numbers({"Position", "X, Y and Z, relative to what it belongs to. Y is up"},
                                 transform.translation, std::max(distance, 1.0) / 200, "%.3f m");
    DVec3 angles = angles_from_rotation(transform.rotation);
    std::ranges::replace_if(
        angles, [](double angle) { return std::abs(angle) < 1e-6; }, 0.0);  // Not "-0.0".
    if (three_numbers({"Rotation", "About X, then Y, then Z"}, angles, 0.5, "%.1f°")) {
        transform.rotation = rotation_from_angles(angles);
        changed = true;
    }
    if (can_scale(document, node)) {
        const double size = glm::length(std::bit_cast<glm::dvec3>(transform.scale));
        changed |=
            three_numbers({"Scale", "Along its own X, Y and Z"}, transform.scale, std::max(size, 1e-3) / 400, "%.4g");
    }
    if (changed) document.place(node, transform);
}

void light_controls(Document& document, int index) {
    Light light = document.stored().lights[index];
    bool changed = enum_field({"Kind"}, light.type, {light_names.begin(), light_names.end()});
    changed |= color_field({"Colour"}, light.color);
    const bool is_sun = light.type == LightType::directional;
    const std::string format = fmt::format("{} {}", light.intensity < 1000 ? "%.4g" : "%.0f", is_sun ? "lx" : "cd");
    changed |=
        dragged_number({"Brightness", is_sun ? "In lux" : "In candela"}, light.intensity, 0.1F, 0, format.c_str());
    if (!is_sun) {
        changed |= dragged_number({"Range", "Where its light ends. At 0 it has no end"}, light.range, 1, 0,
                                  light.range == 0 ? "Unlimited" : "%.4g m");
    }
    if (light.type == LightType::spot) {
        changed |= angle_slider({"Outer cone", "From its axis to where its light ends"}, light.outer_cone, 0.5F, 90);
        changed |=
            angle_slider({"Inner cone", "From its axis to where its light starts to fade"}, light.inner_cone, 0, 90);
        light.inner_cone = std::min(light.inner_cone, light.outer_cone * 0.99F);
    }
    constexpr const char* softer = "A larger light casts softer shadows";
    if (light.type == LightType::rectangle) {
        changed |= dragged_number({"Width", softer}, light.size[0], 0.1F, 0, "%.4g m");
        changed |= dragged_number({"Height", softer}, light.size[1], 0.1F, 0, "%.4g m");
    }
    if (light.type == LightType::disk || light.type == LightType::sphere)
        changed |= dragged_number({"Radius", softer}, light.radius, 0.1F, 0, "%.4g m");
    changed |= check_box({"Casts shadows"}, light.casts_shadow);
    if (changed) document.edit(index, light);
}

void camera_buttons(Document& document, int node) {
    const DraftNode key = document.key_of(node);
    const bool is_own = key.kind == DraftNode::Kind::camera;
    const float width = shared_width(is_own ? 2 : 1);
    if (button({"Look through it"}, false, width)) look_through(document, node);
    if (!is_own) return;
    ImGui::SameLine();
    if (!button({"Move it to this view"}, false, width)) return;
    document.restructure("moving " + key.name, [&document, key](SceneDraft& draft) {
        draft.set_camera(key, document.renderer().viewpoint(document.settings));
        return std::optional(key);
    });
}

}  // namespace

void object_panel(Workspace& workspace) {
    Document& document = workspace.document;
    const int index = document.selected_node;
    if (index == no_index) {
        return show_text(
            "Click a thing in the picture or in this list to edit it. The Add menu has models, lights and cameras.",
            ImGuiCol_TextDisabled);
    }
    const Node& node = document.stored().nodes[index];
    if (section("Placement")) placement_controls(document, index);
    if (node.light != no_index && section("Light")) light_controls(document, node.light);
    if (node.camera != no_index) camera_buttons(document, index);
    const bool has_material = document.selected_material != no_index;
    const float width = shared_width(has_material ? 2 : 1);
    if (has_material) {
        if (button({"Edit its material"}, false, width)) workspace.tab = Tab::material;
        ImGui::SameLine();
    }
    if (button({"Delete", "Takes it out of the scene. Its file stays as it is"}, false, width))
        delete_selection(document);
}

}  // namespace burnish::app
