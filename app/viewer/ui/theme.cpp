#include "viewer/ui/theme.h"

#include <initializer_list>

namespace burnish::app::theme {

void apply(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 10};
    style.WindowMinSize = {8, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(text, {ImGuiCol_Text});
    paint(IM_COL32(152, 152, 158, 255), {ImGuiCol_TextDisabled});
    paint(bar, {ImGuiCol_MenuBarBg});
    paint(panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator});
    paint(IM_COL32(72, 72, 77, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                                      ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(filled, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered});
    paint(chosen, {ImGuiCol_Header, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
    paint(0, {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace burnish::app::theme
