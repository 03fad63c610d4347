#include "viewer/panels/stage.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/editing/actions.h"
#include "viewer/editing/orbit.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

/// The largest area of the picture's shape in the middle of `room`, but no larger than the picture.
Area fitted(Size picture, const Area& room) {
    const double scale = std::min({1.0, 1.0 * room.width / picture.width, 1.0 * room.height / picture.height});
    const auto width = std::max(static_cast<int>(std::lround(picture.width * scale)), 1);
    const auto height = std::max(static_cast<int>(std::lround(picture.height * scale)), 1);
    return {room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height};
}

bool item_clicked_in_place() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 pressed = io.MouseClickedPos[ImGuiMouseButton_Left];
    return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
           std::hypot(io.MousePos.x - pressed.x, io.MousePos.y - pressed.y) < io.MouseDragThreshold &&
           io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < io.MouseDragThreshold * io.MouseDragThreshold;
}

}  // namespace

void Stage::show(Workspace& workspace) {
    Document& document = workspace.document;
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    const auto pixels = [](float units) { return static_cast<int>(units * Shell::pixels_per_unit()); };
    const Area room{pixels(corner.x), pixels(corner.y), std::max(pixels(size.x), 1), std::max(pixels(size.y), 1)};
    if (document.fit_window)
        document.settings.size = {static_cast<std::uint32_t>(room.width), static_cast<std::uint32_t>(room.height)};
    area_ = fitted(document.settings.size, room);

    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton(
        "picture", size,
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    readout_.clear();
    const bool was_flying = std::exchange(flying_, false);
    if (workspace.picture.phase() == Picture::Phase::empty || workspace.modal.is_open()) return;
    document.attempt([&] {
        ImGui::PushClipRect(corner, {corner.x + size.x, corner.y + size.y}, false);
        bool on_handle = false;
        document.attempt([&] { on_handle = handles_.show(workspace, area_); });
        ImGui::PopClipRect();
        move_camera(workspace, !on_handle, was_flying);
        if (ImGui::IsItemHovered()) inspect(workspace, !on_handle);
    });
}

void Stage::move_camera(Workspace& workspace, bool may_drag, bool was_flying) {
    const ImGuiIO& io = ImGui::GetIO();
    Document& document = workspace.document;
    // A slow frame may see the last of a drag together with its release.
    const auto dragging = [](ImGuiMouseButton button) {
        return ImGui::IsMouseDown(button) || ImGui::IsMouseReleased(button);
    };
    const bool held = (ImGui::IsItemActive() && !ImGui::IsItemActivated()) || ImGui::IsItemDeactivated();
    const bool dragged = may_drag && held && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0);
    const float height = static_cast<float>(area_.height) / Shell::pixels_per_unit();
    if (dragged && io.KeyCtrl) return turn_environment(document, 180 * io.MouseDelta.x / height);

    const double wheel = may_drag && ImGui::IsItemHovered() ? io.MouseWheel : 0;
    DVec3 flight = io.WantTextInput || io.KeyCtrl ? DVec3{} : workspace.shell.flight();
    flying_ = flight != DVec3{};
    if (!dragged && wheel == 0 && !flying_) return;

    Settings& settings = document.settings;
    Orbit orbit(settings, document.renderer().viewpoint(settings), document.renderer().bounds(settings));
    if (dragged) {
        const bool pans = dragging(ImGuiMouseButton_Middle) || io.KeyShift;
        const auto move = pans ? &Orbit::pan : dragging(ImGuiMouseButton_Right) ? &Orbit::look : &Orbit::turn;
        (orbit.*move)(io.MouseDelta.x / height, io.MouseDelta.y / height);
    }
    orbit.zoom(wheel);
    // A key that went down and up within one slow frame has no duration, but it counts as a tap.
    const float seconds = std::clamp(io.DeltaTime, was_flying ? 0 : 0.03F, 0.1F);
    for (double& step : flight) step *= seconds * (io.KeyShift ? 4.0 : 1.0);
    orbit.fly(flight);
    orbit.store(settings);
    if (!document.message.is_error) document.message = {};
}

void Stage::inspect(Workspace& workspace, bool may_click) {
    Document& document = workspace.document;
    const bool clicked = may_click && item_clicked_in_place();
    if (const int marked = handles_.marked_node(); marked != no_index && workspace.mode != Mode::focus) {
        readout_ = node_name(document, marked);
        if (!clicked) return;
        select_node(document, marked);
        workspace.tab = Tab::scene;
        return;
    }
    const ImVec2 pointer = ImGui::GetMousePos();
    const double u = (pointer.x * Shell::pixels_per_unit() - static_cast<float>(area_.x) + 0.5) / area_.width;
    const double v = (pointer.y * Shell::pixels_per_unit() - static_cast<float>(area_.y) + 0.5) / area_.height;
    // Reading a pixel waits for the GPU, so a moving picture is left alone.
    if (u < 0 || u >= 1 || v < 0 || v >= 1 || (!workspace.picture.rests_on(document) && !clicked)) return;
    if (!workspace.picture.is_of(document)) return;

    const auto x = static_cast<std::uint32_t>(u * document.settings.size.width);
    const auto y = static_cast<std::uint32_t>(v * document.settings.size.height);
    const PixelInfo pixel = document.renderer().inspect(x, y);
    readout_ =
        fmt::format("Pixel {}, {}:  {:.3g}  {:.3g}  {:.3g}", x, y, pixel.value[0], pixel.value[1], pixel.value[2]);
    if (pixel.node != no_index)
        readout_ = fmt::format("{}, {:.4g} m away     {}", node_name(document, pixel.node), pixel.distance, readout_);
    if (clicked && workspace.mode != Mode::focus) select_surface(document, pixel.node, pixel.material);
    if (clicked && workspace.mode == Mode::focus && pixel.node != no_index) focus_at(document, pixel.distance);
}

}  // namespace burnish::app
