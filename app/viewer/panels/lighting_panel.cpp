#include <burnish/setting_table.h>

#include <algorithm>
#include <cmath>

#include "common/outputs.h"
#include "viewer/editing/actions.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

struct EnvironmentChoice {
    std::string env;
    std::string name;
    std::string help;
};

/// The built-in ones, and the panoramas that were used lately.
std::vector<EnvironmentChoice> environment_choices(Document& document) {
    std::vector<EnvironmentChoice> choices{{"", "Studio", "A key light, a fill and a rim"},
                                           {"softbox", "Soft boxes", "Area lights that are fitted around the scene"},
                                           {"daylight", "Daylight", "The sun in a clear sky"},
                                           {"1,1,1", "White", "The same light from all around"},
                                           {"none", "None", "Only the scene's own lights"}};
    std::vector<Path> files = document.recent_files().paths();
    std::erase_if(files, [](const Path& file) { return !names_panorama(file); });
    files.resize(std::min<std::size_t>(files.size(), 6));
    const std::string& env = document.settings.env;
    const Path in_use = names_environment_file(env) ? real_path(to_path(env)) : Path();
    // Saving may have made a copy, which would look like its original.
    std::erase_if(files, [&](const Path& file) { return file.filename() == in_use.filename(); });
    if (!in_use.empty()) files.push_back(in_use);
    std::ranges::sort(files, {}, &Path::filename);  // Picking one must not move it.
    for (const Path& file : files)
        choices.push_back({file == in_use ? env : to_text(file), to_text(file.stem()), to_text(file)});
    return choices;
}

void environment_tiles(Workspace& workspace) {
    Document& document = workspace.document;
    constexpr int across = 3;
    const float width = shared_width(across);
    const ImVec2 size(width, std::floor(width / 2));
    int count = 0;
    for (const EnvironmentChoice& choice : environment_choices(document)) {
        ImGui::PushID(count);
        const bool in_use = choice.env == (document.settings.env == "studio" ? "" : document.settings.env);
        ImGui::BeginGroup();
        const bool clicked = thumbnail("tile", workspace.panoramas.of(choice.env), size, in_use);
        show_tooltip(in_use ? choice.help + "\nDrag to turn it." : choice.help);
        if (clicked && !in_use) document.set("env", choice.env);
        if (const float drag = ImGui::GetIO().MouseDelta.x; in_use && ImGui::IsItemActive() && drag != 0)
            turn_environment(document, drag);
        show_caption(choice.name, width);
        ImGui::EndGroup();
        ImGui::PopID();
        if (++count % across != 0) ImGui::SameLine();
    }
    ImGui::BeginGroup();
    if (thumbnail("open", {}, size, false, "+")) {
        pick_file(workspace, "Light the scene with a panorama, as .hdr or .exr", "Open",
                  [&document](const Path& path) { document.set("env", to_text(path)); });
    }
    show_tooltip("An .hdr or .exr panorama. You can also drop one on the window");
    show_caption("Open…", width);
    ImGui::EndGroup();
}

void background_controls(Document& document) {
    Background background = document.settings.background;
    bool changed = enum_field({"Show", "What is behind the scene. The environment lights it in any case"},
                              background.kind, {"The environment", "Transparent", "A colour"});
    if (background.kind == Background::Kind::color) changed |= srgb_field({"Colour"}, background.color);
    if (changed) document.set("background", format_setting({.background = background}, "background"));
    setting_controls(document, {background.kind == Background::Kind::sky ? "background-blur" : "transparent-glass"});
    setting_controls(document, {"ground"});
}

}  // namespace

void lighting_panel(Workspace& workspace) {
    if (section("Environment")) {
        environment_tiles(workspace);
        setting_controls(workspace.document, {"env-rotation", "env-intensity", "exposure"});
    }
    if (section("Background")) background_controls(workspace.document);
}

}  // namespace burnish::app
