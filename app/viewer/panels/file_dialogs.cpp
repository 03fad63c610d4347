#include <algorithm>
#include <utility>

#include "common/outputs.h"
#include "viewer/editing/exports.h"
#include "viewer/editing/setting_labels.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/file_browser.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

std::string listed(const std::vector<Path>& paths) {
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), to_text);
    return "\n" + first_few_lines(names);
}

/// Throws if the file cannot be made there.
void save_at(Workspace& workspace, const Path& path, const std::function<void()>& then) {
    using Outsiders = SceneDraft::Outsiders;
    check_writable(path);
    const auto save = [&workspace, path, then](Outsiders outsiders) {
        if (workspace.document.save(path, outsiders) && then) then();
    };
    const std::vector<Path> outside = workspace.document.outsiders(path);
    if (outside.empty() || real_path(path) == workspace.saved_with_outsiders) return save(Outsiders::refer);
    const auto leave = [&workspace, path, save] {
        workspace.saved_with_outsiders = real_path(path);
        save(Outsiders::refer);
    };
    workspace.modal.ask(
        "Copy files into the scene's folder?",
        fmt::format("These lie outside it:\n{}\n\nWith copies in {}_files, the folder can be moved and shared. Without "
                    "them, the viewer asks before it opens the scene, and other commands need --asset-root.",
                    listed(outside), to_text(path.stem())),
        {{"Copy them in", '\r', [save] { save(Outsiders::copy); }}, {"Leave them where they are", 'l', leave}});
}

}  // namespace

void after_saving_edits(Workspace& workspace, const std::function<void()>& then) {
    if (!workspace.document.history().modified()) return then();
    workspace.modal.ask(
        "Save your edits first?", "They are lost unless you save them in a scene file.",
        {{"Save", '\r', [&workspace, then] { save_scene(workspace, then); }}, {"Don't save", 'd', then}});
}

void open_files(Workspace& workspace, const std::vector<Path>& paths) {
    const Dropped dropped = sort_out(paths);
    const auto open = [&workspace, dropped] {
        if (!dropped.models.empty()) workspace.document.open_any(dropped.models.front());
        if (!dropped.panorama.empty()) workspace.document.open_any(dropped.panorama);
    };
    if (dropped.models.empty()) return open();
    after_saving_edits(workspace, open);
}

void pick_file(Workspace& workspace, std::string title, const char* verb, std::function<void(const Path&)> accept,
               std::function<bool(const Path&)> lists) {
    const std::vector<Path>& recent = workspace.document.recent_files().paths();
    const Path start = recent.empty() ? Path() : recent.front().parent_path() / "";
    workspace.modal.open(
        std::move(title),
        FileBrowser({.verb = verb, .start = start, .accept = std::move(accept), .lists = std::move(lists)}));
}

void ask_to_open(Workspace& workspace) {
    pick_file(
        workspace, "Open a model, a scene file, a panorama or the folder of a texture set", "Open",
        [&workspace](const Path& path) { open_files(workspace, {path}); }, can_be_opened);
}

void ask_to_trust(Workspace& workspace) {
    const Document::Distrusted scene = *std::exchange(workspace.document.distrusted, std::nullopt);
    workspace.modal.ask(
        "Let this scene read files outside its folder?",
        fmt::format("{} refers to files in:\n{}\n\nAllow that only if you trust where the scene came from.",
                    to_text(scene.file), listed(scene.folders)),
        {{"Allow and open", 'a', [&workspace, file = scene.file] { workspace.document.open(file, true); }}});
}

void save_scene(Workspace& workspace, const std::function<void()>& then) {
    const Path path = workspace.document.scene_file();
    if (path.empty()) return save_scene_as(workspace, then);
    // If its folder has gone or is read-only, there must still be a way to keep the edits.
    if (!workspace.document.attempt([&] { save_at(workspace, path, then); })) save_scene_as(workspace, then);
}

void save_scene_as(Workspace& workspace, const std::function<void()>& then) {
    const auto accept = [&workspace, then](const Path& path) {
        if (!has_extension(path, ".json")) throw usage_error("The name of a scene file ends in .json.");
        save_at(workspace, path, then);
    };
    workspace.modal.open("Save the scene as",
                         FileBrowser({"Save", unused_name(workspace.document.source(), ".json"), accept, ".json"}));
}

std::vector<Path> dropped_on_item(Workspace& workspace) {
    const auto [x, y] = workspace.events.drop_place;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const bool hit = x >= min.x && x < max.x && y >= min.y && y < max.y && ImGui::IsRectVisible({x, y}, {x + 1, y + 1});
    return hit ? std::exchange(workspace.events.dropped, {}) : std::vector<Path>();
}

}  // namespace burnish::app
