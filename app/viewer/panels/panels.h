// The contents of the viewer's panels, a file each. They are drawn anew each frame, and change the document at once.
#pragma once

#include <initializer_list>

#include "viewer/panels/workspace.h"

namespace burnish::app {

/// The menus and the pointer's modes. Returns its height.
float menu_bar(Workspace& workspace);
/// Runs the command that this frame's key stands for.
void take_shortcut(Workspace& workspace);
/// What a window without a scene offers.
void welcome_panel(Workspace& workspace);
/// Shows nothing for a scene that does not follow the time.
void timeline(Workspace& workspace);

/// The tabs of the side panel.
void scene_panel(Workspace& workspace);
void material_panel(Workspace& workspace);
void lighting_panel(Workspace& workspace);
void camera_panel(Workspace& workspace);
void render_panel(Workspace& workspace);

/// Their parts: the selected node, a material's maps, the passes' times, and a control for each of these settings.
void object_panel(Workspace& workspace);
void map_slots(Workspace& workspace, int material, bool common);
/// Returns whether it has changed `edited`, which is a copy of that material.
bool shader_controls(Workspace& workspace, int material, Material& edited);
void timing_panel(Workspace& workspace);
void setting_controls(Document& document, std::initializer_list<std::string_view> names);

/// The files that were dropped on the last item in this frame. Nothing else gets them then.
std::vector<Path> dropped_on_item(Workspace& workspace);

}  // namespace burnish::app
