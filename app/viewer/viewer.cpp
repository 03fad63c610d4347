#include "viewer/viewer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/scene_facts.h"
#include "viewer/editing/actions.h"
#include "viewer/editing/setting_labels.h"
#include "viewer/panels/dialogs.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/atlas.h"
#include "viewer/ui/theme.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

constexpr int resting_wait_ms = 100;  // Files are watched between waits.
constexpr int settling_frames = 4;    // ImGui takes a few frames to lay out what has changed.
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// In the order of Tab.
constexpr std::array<std::pair<const char*, void (*)(Workspace&)>, 5> tabs{{{"Scene", scene_panel},
                                                                            {"Material", material_panel},
                                                                            {"Lighting", lighting_panel},
                                                                            {"Camera", camera_panel},
                                                                            {"Render", render_panel}}};

/// Across the top of the picture, until it is clicked.
void show_message(Document::Message& message, ImVec2 corner, ImVec2 room) {
    const float margin = em(0.5F);
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const float widest = std::max(room.x - 2 * margin - 2 * padding.x, em(2));
    const ImVec2 text = ImGui::CalcTextSize(message.text.c_str(), nullptr, false, widest);
    const ImVec2 size(std::min(text.x + 2, widest) + 2 * padding.x, std::min(text.y + 2 * padding.y, room.y / 2));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, message.is_error ? theme::error : theme::bar);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.25F));
    fixed_window("message", {corner.x + margin, corner.y + margin}, size, ImGuiWindowFlags_NoScrollbar, [&] {
        show_text(message.text);
        if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) message = {};
    });
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

}  // namespace

void Viewer::run() {
    Workspace& w = workspace_;
    for (int frames_to_draw = settling_frames; !w.quit;) {
        const bool minimised = w.shell.size().width == 0 && !w.exporting;
        w.events = w.shell.take_events(frames_to_draw > 0 && !minimised ? 0 : resting_wait_ms);
        if (w.events.quit) after_saving_edits(w, [&] { w.quit = true; });
        if (w.events.quit && w.modal.is_open()) w.shell.raise();
        const bool loaded = !w.exporting && w.document.update();
        if (w.panoramas.update() || loaded || w.events.any) frames_to_draw = settling_frames;
        if (minimised || frames_to_draw == 0) continue;
        frame();
        const bool resting = w.picture.at_rest() && !stage_.flying() && !w.exporting;
        frames_to_draw = resting ? frames_to_draw - 1 : settling_frames;
    }
}

void Viewer::frame() {
    Workspace& w = workspace_;
    w.shell.begin_frame();
    // The dialog gets only keys that were pressed while it was there.
    const char dialog_key = w.modal.is_open() && !w.events.control ? w.events.key : '\0';
    if (w.modal.is_open()) w.events.dropped.clear();
    take_shortcut(w);
    lay_out();
    w.document.attempt([&] { open_files(w, w.events.dropped); });
    if (w.document.distrusted && !w.modal.is_open()) ask_to_trust(w);
    w.modal.show(dialog_key);
    if (!ImGui::IsAnyItemActive()) w.document.history().end_gesture();
    const Overlay overlay = w.shell.end_frame();
    if (w.events.more)
        return;  // Input that has piled up behind a slow frame must not cost a slow frame for each event.

    if (!w.exporting) w.picture.advance(w.document);
    w.document.attempt([&] { present(overlay); });
    w.shell.set_title(title());
}

void Viewer::present(const Overlay& overlay) {
    Document& document = workspace_.document;
    const std::pair atlas(Atlas::current().revision(), document.devices());
    if (uploaded_ != atlas) document.window().set_overlay_image(Atlas::current().image());
    uploaded_ = atlas;
    document.window().present(workspace_.shell.size(), stage_.area(), overlay);
}

void Viewer::lay_out() {
    Workspace& w = workspace_;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool empty = w.document.empty();
    const bool panels = w.panels_shown || empty;
    const float top = panels ? menu_bar(w) : 0;
    const float side = panels ? std::floor(std::min(screen.x / 2, em(20))) : 0;
    const float rows = w.document.has_time() ? 2 : 1;
    const float bar = panels ? rows * ImGui::GetFrameHeightWithSpacing() : 0;
    const ImVec2 room(std::max(screen.x - (empty ? 0 : side), 1.0F), std::max(screen.y - top - bar, 1.0F));

    constexpr ImGuiWindowFlags behind = unscrolled | ImGuiWindowFlags_NoBringToFrontOnFocus;
    if (empty) {
        fixed_window("welcome", {0, top}, room, behind, [&] {
            if (!w.document.busy()) welcome_panel(w);
        });
    } else {
        if (panels) fixed_window("side", {room.x, top}, {side, room.y}, behind, [&] { side_panel(); });
        fixed_window("stage", {0, top}, room, behind | ImGuiWindowFlags_NoBackground, [&] { stage_.show(w); });
    }
    if (panels) {
        ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::bar);
        fixed_window("bar", {0, top + room.y}, {screen.x, bar}, behind, [&] {
            ImGui::SetCursorPosY(ImGui::GetStyle().ItemSpacing.y / 2);
            timeline(w);
            status_line();
        });
        ImGui::PopStyleColor();
    }
    if (w.playing && !w.modal.is_open()) play_on(w.document, ImGui::GetIO().DeltaTime);
    if (!w.document.message.text.empty()) show_message(w.document.message, {0, top}, room);
}

void Viewer::side_panel() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.6F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, em(0.3125F)});
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    const float width = shared_width(static_cast<int>(tabs.size()));
    for (std::size_t i = 0; i < tabs.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (button({tabs[i].first}, workspace_.tab == static_cast<Tab>(i), width)) workspace_.tab = static_cast<Tab>(i);
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);

    const auto& [name, contents] = tabs.at(static_cast<std::size_t>(workspace_.tab));
    ImGui::BeginChild(name);
    contents(workspace_);
    ImGui::EndChild();

    // An image that misses its thumbnail must not replace the scene, as one on the picture does.
    const std::vector<Path> dropped = dropped_on_item(workspace_);
    if (const std::vector<Path> models = sort_out(dropped).models; !models.empty() && names_an_image(models.front())) {
        workspace_.document.tell("To use an image as a map, drop it on one of the thumbnails in the Material tab.");
    } else {
        workspace_.document.attempt([&] { open_files(workspace_, dropped); });
    }
}

void Viewer::status_line() {
    const Document& document = workspace_.document;
    if (document.loader().busy()) {
        const auto [stage, fraction] = document.loader().progress();
        ImGui::ProgressBar(fraction, {-FLT_MIN, 0}, as_words(stage).c_str());
        return;
    }
    if (document.empty()) return;
    constexpr const char* controls =
        "Drag to orbit  ·  Shift+drag to pan  ·  Ctrl+drag to turn the light  ·  F to frame";
    ImGui::AlignTextToFramePadding();
    show_line(as_words(workspace_.picture.status()));
    ImGui::SameLine(em(7));
    show_line(stage_.readout().empty() ? controls : stage_.readout(), ImGuiCol_TextDisabled);
}

std::string Viewer::title() const {
    Document& document = workspace_.document;
    const Path& source = document.source();
    const Path name = source.has_filename() ? source.filename() : source.parent_path().filename();
    return fmt::format("{}{} ({}) - Burnish", source.empty() ? "Untitled" : plain_text(to_text(name)),
                       document.history().modified() ? "*" : "",
                       document.busy() ? "loading" : workspace_.picture.status());
}

}  // namespace burnish::app
