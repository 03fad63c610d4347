#include <algorithm>

#include "viewer/editing/setting_labels.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {

void welcome_panel(Workspace& workspace) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = std::min(room.x, em(28));
    ImGui::SetCursorPos({ImGui::GetCursorPosX() + (room.x - width) / 2, std::max(room.y / 2 - em(12), em(3))});
    ImGui::BeginChild("welcome", {width, 0});
    show_text("Drop a model on this window to see it.");
    show_text("It takes glTF, FBX, OBJ, PLY and STL files, scene files, folders of textures and HDR panoramas.",
              ImGuiCol_TextDisabled);
    ImGui::Spacing();
    if (button({"Open…", "Ctrl+O"}, true, em(7))) ask_to_open(workspace);
    ImGui::Spacing();

    if (section("Examples")) {
        const std::vector<std::string> names = builtin_scene_names();
        const float each = shared_width(static_cast<int>(names.size()));
        for (const std::string& name : names) {
            if (name != names.front()) ImGui::SameLine();
            if (button({as_words(name)}, false, each)) open_files(workspace, {name});
        }
        ImGui::Spacing();
    }
    const std::vector<Path> recent = workspace.document.recent_files().paths();
    if (!recent.empty() && section("Recent files")) {
        for (int i = 0; i < std::ssize(recent); ++i) {
            if (list_row(i, to_text(recent[i].filename()), false, to_text(recent[i].parent_path())))
                open_files(workspace, {recent[i]});
        }
    }
    ImGui::EndChild();
}

}  // namespace burnish::app
