#include <burnish/setting_table.h>

#include <algorithm>

#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

/// Whatever has no control elsewhere is folded away under its group, so a new setting needs nothing here.
void remaining_settings(Document& document) {
    constexpr auto elsewhere = std::to_array<std::string_view>(
        {"size",   "quality",       "show",         "exposure",   "tonemap",         "bloom",
         "env",    "env-intensity", "env-rotation", "background", "background-blur", "transparent-glass",
         "ground", "orbit",         "target",       "fov",        "camera",          "aperture",
         "focus",  "time",          "animation",    "variant"});
    std::string_view group;
    bool open = false;
    for (const SettingInfo& info : setting_table()) {
        if (std::ranges::count(elsewhere, info.name) != 0) continue;
        if (info.group != group) open = section(std::string(group = info.group).c_str(), false);
        if (open) setting_controls(document, {info.name});
    }
}

}  // namespace

void render_panel(Workspace& workspace) {
    Document& document = workspace.document;
    setting_controls(document, {"quality", "exposure", "tonemap", "bloom", "show"});
    check_box({"Fit the window", "The picture's size follows the window"}, document.fit_window);
    if (!document.fit_window) setting_controls(document, {"size"});
    const float width = shared_width(2);
    if (button({"Export picture…", "At any size (Ctrl+P)"}, false, width)) ask_to_export_picture(workspace);
    ImGui::SameLine();
    if (button({"Export video…", "A turntable, an animation or a camera path (Ctrl+M)"}, false, width))
        ask_to_export_video(workspace);
    remaining_settings(document);
    if (section("GPU timing", false)) timing_panel(workspace);
}

}  // namespace burnish::app
