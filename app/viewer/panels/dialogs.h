// What the viewer asks before it reads or writes a file. These open a dialog and return.
#pragma once

#include "viewer/panels/workspace.h"

namespace burnish::app {

/// In file_dialogs.cpp. `then` runs once the edits are saved or given up, or at once if there are none.
void after_saving_edits(Workspace& workspace, const std::function<void()>& then);
void open_files(Workspace& workspace, const std::vector<Path>& paths);
/// Asks for a file that is there already, and shows those for which `lists` is true.
void pick_file(Workspace& workspace, std::string title, const char* verb, std::function<void(const Path&)> accept,
               std::function<bool(const Path&)> lists = {});
void ask_to_open(Workspace& workspace);
/// For Document::distrusted.
void ask_to_trust(Workspace& workspace);
/// Asks for a name unless the scene has a file. `then` runs if it is saved.
void save_scene(Workspace& workspace, const std::function<void()>& then = {});
void save_scene_as(Workspace& workspace, const std::function<void()>& then = {});

/// In export_dialogs.cpp.
void ask_to_export_picture(Workspace& workspace);
void ask_to_export_video(Workspace& workspace);

}  // namespace burnish::app
