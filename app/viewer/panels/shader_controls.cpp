// A material's own shader, and a control for each of its parameters.
#include <algorithm>
#include <cmath>

#include "viewer/editing/actions.h"
#include "viewer/editing/setting_labels.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

using Kind = ParameterInfo::Kind;

/// A button that shows a file's name and picks another, and one that clears it.
void file_field(Workspace& workspace, const Label& label, const std::string& shown,
                const std::function<void(SceneDraft&, const Path&)>& assign) {
    const auto change = [&document = workspace.document, assign](const Path& path) {
        document.restructure("the change of a shader", [=](SceneDraft& draft) {
            assign(draft, path);
            return std::nullopt;
        });
    };
    ImGui::PushID(show_label(label).c_str());
    const float clear_width = shown.empty() ? 0 : em(3.5F);
    if (button({shown.empty() ? "Choose…" : shown, shown}, false, ImGui::GetContentRegionAvail().x - clear_width))
        pick_file(workspace, "Choose a file", "Use", change);
    if (const std::vector<Path> dropped = dropped_on_item(workspace); !dropped.empty()) change(dropped.front());
    if (!shown.empty()) {
        ImGui::SameLine();
        if (button({"Clear"})) change({});
    }
    ImGui::PopID();
}

bool number_controls(const ParameterInfo& info, std::vector<float>& values) {
    const std::string name = as_words(info.name);
    if (is_color(info) && std::ranges::all_of(values, [](float value) { return value >= 0 && value <= 1; })) {
        const bool changed = color_field({name}, std::span(values).first<3>());
        return (values.size() == 4 && slider({name + " alpha"}, values[3])) || changed;
    }
    bool changed = false;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string label = values.size() == 1 ? name : fmt::format("{} {}", name, "XYZW"[i]);
        if (bool on = values[i] != 0; info.kind == Kind::flag) {
            changed |= check_box({label}, on);
            values[i] = on ? 1 : 0;
        } else if (info.kind == Kind::number) {
            changed |= dragged_number({label}, values[i], info.defaults[i] != 0 ? std::abs(info.defaults[i]) : 1);
        } else {
            // ImGui rounds it to the format, and keeps the rest of a slow drag.
            changed |= ImGui::DragFloat(show_label({label}).c_str(), &values[i], 0.2F,
                                        info.kind == Kind::natural ? 0 : -FLT_MAX, FLT_MAX, "%.0f",
                                        ImGuiSliderFlags_AlwaysClamp);
            values[i] = std::round(values[i]);
        }
    }
    return changed;
}

}  // namespace

bool shader_controls(Workspace& workspace, int material, Material& edited) {
    Document& document = workspace.document;
    const std::string key = document.material_key(material);
    file_field(workspace, {"HLSL file", "It is compiled again whenever you save it"},
               to_text(to_path(edited.shader).filename()),
               [key](SceneDraft& draft, const Path& file) { draft.set_shader(key, file); });
    if (edited.shader.empty() || document.lost()) return false;

    bool changed = false;
    for (const ParameterInfo& info : document.renderer().shader_parameters(material)) {
        const auto given = std::ranges::find(edited.parameters, info.name, &Parameter::name);
        const Parameter last = given != edited.parameters.end() ? *given : Parameter{info.name};
        ImGui::PushID(info.name.c_str());
        if (info.defaults.empty()) {
            const std::string shown =
                last.image == no_index ? ""
                                       : name_or_number(document.scene().images[last.image].name, "Image", last.image);
            file_field(workspace, {as_words(info.name)}, shown,
                       [key, name = info.name](SceneDraft& draft, const Path& image) {
                           draft.set_shader_map(key, name, image);
                       });
        } else {
            std::vector<float> values = info.defaults;
            if (last.values.size() == 1) std::ranges::fill(values, last.values.front());
            std::ranges::copy(last.values, values.begin());
            if (number_controls(info, values)) {
                (given != edited.parameters.end() ? *given : edited.parameters.emplace_back()) = {info.name, values};
                changed = true;
            }
        }
        ImGui::PopID();
    }
    const auto displaces = [](const SourceFile& file) { return file.text.find("displace") != std::string::npos; };
    if (std::ranges::none_of(edited.shader_sources, displaces)) return changed;
    const Label bound{"Displace up to", "How far its `displace` may move a point, in the mesh's own units"};
    return dragged_number(bound, edited.displacement_bound, 0.1F, 0) || changed;
}

}  // namespace burnish::app
