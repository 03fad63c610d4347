// Every command, once: its place in a menu, its key, and what it does.
#include <algorithm>
#include <cctype>

#include "common/console.h"
#include "viewer/editing/actions.h"
#include "viewer/editing/command_text.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

constexpr char delete_key = 127;

struct MenuItem {
    std::string text;  ///< Empty for a dividing line.
    std::string shortcut;
    std::function<void()> run;
    bool enabled = true;
    std::vector<MenuItem> items;  ///< Of a menu.
};

std::string shortcut_of(const ShellEvents& events) {
    const std::string key = events.key == delete_key ? "Delete"
                            : events.key == ' '      ? "Space"
                                                     : std::string(1, static_cast<char>(std::toupper(events.key)));
    return !events.control ? key : (events.shift ? "Ctrl+Shift+" : "Ctrl+") + key;
}

void copy_command_line(Document& document) {
    const std::string command = render_command_text(document.source(), document.scene().settings,
                                                    resting_settings(document.settings), document.loader().options());
    ImGui::SetClipboardText(plain_text(command).c_str());
    say(command);
    document.message = {document.history().modified()
                            ? "Copied the command. Until you save the scene, it holds only the settings."
                            : "Copied the command."};
}

std::vector<MenuItem> file_menu(Workspace& w) {
    Document& document = w.document;
    std::vector<MenuItem> recent;
    for (const Path& path : document.recent_files().paths())
        recent.push_back({to_text(path), "", [&w, path] { open_files(w, {path}); }});
    recent.insert(recent.end(), {{}, {"Clear this list", "", [&] { document.recent_files().clear(); }}});
    std::vector<MenuItem> examples;
    for (const std::string& name : builtin_scene_names())
        examples.push_back({name, "", [&w, name] { open_files(w, {name}); }});
    const bool has_scene = !document.empty();
    return {{"New", "Ctrl+N", [&] { after_saving_edits(w, [&] { document.open({}); }); }},
            {"Open…", "Ctrl+O", [&] { ask_to_open(w); }},
            {"Open recent", "", {}, recent.size() > 2, recent},
            {"Open an example", "", {}, true, examples},
            {},
            {"Save scene", "Ctrl+S", [&] { save_scene(w); }, has_scene},
            {"Save scene as…", "Ctrl+Shift+S", [&] { save_scene_as(w); }, has_scene},
            {},
            {"Export picture…", "Ctrl+P", [&] { ask_to_export_picture(w); }, has_scene},
            {"Export video…", "Ctrl+M", [&] { ask_to_export_video(w); }, has_scene},
            {"Copy the render command", "Ctrl+C", [&] { copy_command_line(document); },
             has_scene && !document.source().empty()},
            {},
            {"Quit", "Ctrl+Q", [&] { after_saving_edits(w, [&] { w.quit = true; }); }}};
}

std::vector<MenuItem> edit_menu(Document& document) {
    const Edit* undo = document.history().to_undo();
    const Edit* redo = document.history().to_redo();
    // An edit that is still loading is not in the history yet.
    return {{undo ? "Undo " + undo->label : "Undo", "Ctrl+Z", [&] { document.undo(); }, undo || document.busy()},
            {redo ? "Redo " + redo->label : "Redo", "Ctrl+Y", [&] { document.redo(); }, redo || document.busy()},
            {},
            {"Delete", "Delete", [&] { delete_selection(document); }, document.selected_node != no_index}};
}

std::vector<MenuItem> add_menu(Workspace& w) {
    const auto ready_to_place = [&w] {
        w.tab = Tab::scene;
        w.mode = Mode::move;
    };
    const auto add_file = [=, &w](const Path& path) {
        add_model(w.document, path);
        ready_to_place();
    };
    std::vector<MenuItem> items{
        {"Model…", "Ctrl+I", [=, &w] { pick_file(w, "Add a model", "Add", add_file, can_be_opened); }}};
    const auto offer = [&](const char* text, const std::function<void()>& add, bool enabled) {
        items.push_back({text, "", [=] { add(), ready_to_place(); }, enabled});
    };
    for (const char* shape : {"Sphere", "Cube", "Plane"})
        offer(
            shape, [&w, shape] { add_shape(w.document, to_lower(shape)); }, true);
    items.emplace_back();
    const bool has_scene = !w.document.empty();
    for (std::size_t type = 0; type < light_names.size(); ++type)
        offer(
            light_names[type], [&w, type] { add_light(w.document, static_cast<LightType>(type)); }, has_scene);
    items.emplace_back();
    offer(
        "Camera at this view", [&w] { add_camera(w.document); }, has_scene);
    return items;
}

void show_help(Modal& modal) {
    modal.open("Moving around", [](char) {
        for (const auto& [input, action] : {std::pair("Drag", "Orbit"),
                                            {"Shift+drag, or middle drag", "Pan"},
                                            {"Right drag", "Look around"},
                                            {"Wheel", "Zoom"},
                                            {"W A S D, and Q E", "Fly, and go down and up"},
                                            {"Ctrl+drag", "Turn the environment"},
                                            {"Click", "Select. Click again for a model's part"},
                                            {"Ctrl while dragging a handle", "Go in round steps"},
                                            {"Ctrl+click on a number", "Type it"}}) {
            show_label({input});
            show_line(action, ImGuiCol_TextDisabled);
        }
        return button({"Close"});
    });
}

std::vector<MenuItem> view_menu(Workspace& w) {
    Document& document = w.document;
    return {{document.selected_node == no_index ? "Frame the scene" : "Frame the selection", "F",
             [&] { frame_selection(document); }, !document.empty()},
            {"Reset the view", "", [&] { document.reset_view(); }},
            {w.playing ? "Stop the animation" : "Play the animation", "Space", [&] { w.playing = !w.playing; },
             document.has_time()},
            {"Hide the panels", "H", [&] { w.panels_shown = !w.panels_shown; }},
            {},
            {"Mouse and keys", "", [&] { show_help(w.modal); }}};
}

std::vector<MenuItem> menus(Workspace& w) {
    return {{.text = "File", .items = file_menu(w)},
            {.text = "Edit", .items = edit_menu(w.document)},
            {.text = "Add", .items = add_menu(w)},
            {.text = "View", .items = view_menu(w)}};
}

void show_items(Document& document, const std::vector<MenuItem>& items) {
    for (const MenuItem& item : items) {
        if (item.text.empty()) {
            ImGui::Separator();
        } else if (item.items.empty()) {
            if (menu_row(static_cast<int>(&item - items.data()), item.text, item.shortcut, item.enabled))
                document.attempt(item.run);
        } else if (ImGui::BeginMenu(item.text.c_str(), item.enabled)) {
            show_items(document, item.items);
            ImGui::EndMenu();
        }
    }
}

/// In the order of Mode, and of their keys.
constexpr std::array<Label, 5> mode_labels{{{"Select", "Click a thing to select it (1)"},
                                            {"Move", "Drag the selection's arrows to move it (2)"},
                                            {"Turn", "Drag the selection's rings to turn it (3)"},
                                            {"Scale", "Drag the selection's handles to scale it (4)"},
                                            {"Focus", "Click what should be sharp (5)"}}};

}  // namespace

float menu_bar(Workspace& workspace) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), em(0.4375F)});
    const float height = ImGui::GetFrameHeight();
    const bool open = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!open) return height;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.6F), em(0.5F)});
    show_items(workspace.document, menus(workspace));
    ImGui::PopStyleVar();

    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(2));
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    for (std::size_t i = 0; i < mode_labels.size() && !workspace.document.empty(); ++i) {
        ImGui::SetCursorPosY((height - ImGui::GetFrameHeight()) / 2);
        if (button(mode_labels[i], workspace.mode == static_cast<Mode>(i))) workspace.mode = static_cast<Mode>(i);
    }
    ImGui::PopStyleColor();
    ImGui::EndMainMenuBar();
    return height;
}

void take_shortcut(Workspace& workspace) {
    const char key = workspace.events.key;
    if (key == 0 || ImGui::GetIO().WantTextInput || workspace.modal.is_open()) return;
    std::string shortcut = shortcut_of(workspace.events);
    if (shortcut == "Ctrl+Shift+Z") shortcut = "Ctrl+Y";
    if (shortcut == "Ctrl+L") workspace.document.renderer().inject_device_loss();
    if (key >= '1' && key < '1' + std::ssize(mode_labels)) workspace.mode = static_cast<Mode>(key - '1');
    for (const MenuItem& menu : menus(workspace)) {
        const auto item = std::ranges::find(menu.items, shortcut, &MenuItem::shortcut);
        if (item != menu.items.end() && item->enabled) workspace.document.attempt(item->run);
    }
}

}  // namespace burnish::app
