#include "viewer/ui/widgets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "viewer/ui/atlas.h"
#include "viewer/ui/theme.h"

namespace burnish::app {

void fixed_window(const char* id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags,
                  const std::function<void()>& contents) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    contents();
    ImGui::End();
}

void draw_fold_mark(ImVec2 corner, bool open) {
    const auto point = [&](float across, float along) {
        return ImVec2(corner.x + em(open ? 1 - across : along), corner.y + em(open ? along : across));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(point(0.25F, 0.35F), point(0.5F, 0.72F), point(0.75F, 0.35F),
                                                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

bool section(const char* title, bool open_at_first) {
    ImGui::PushID(title);
    bool& stored = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), open_at_first);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight());
    if (ImGui::InvisibleButton("title", size)) stored = !stored;
    const bool open = stored;
    ImGui::PopID();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    const float middle = std::floor(at.y + size.y / 2);
    draw_fold_mark({at.x - em(0.2F), middle - em(0.5F)}, open);
    list.AddText({at.x + em(1), middle - em(0.5F)}, color, title);
    list.AddLine({at.x + em(1.5F) + ImGui::CalcTextSize(title).x, middle}, {at.x + size.x, middle}, theme::field);
    return open;
}

void show_line(std::string_view text, ImGuiCol color) {
    Atlas::current().need_letters(text);
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(color));
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void show_text(std::string_view text, ImGuiCol color) {
    ImGui::PushTextWrapPos(0);
    show_line(text, color);
    ImGui::PopTextWrapPos();
}

void show_caption(const std::string& text, float width) {
    Atlas::current().need_letters(text);
    const ImVec2 at(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y - em(0.2F));
    const float spare = std::max(width - ImGui::CalcTextSize(text.c_str()).x, 0.0F);
    ImGui::PushClipRect(at, {at.x + width, at.y + em(1.2F)}, true);
    ImGui::GetWindowDrawList()->AddText({at.x + spare / 2, at.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                                        text.c_str());
    ImGui::PopClipRect();
    ImGui::Dummy({width, em(0.875F)});
}

void show_tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(20));
    show_line(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

std::string show_label(const Label& label) {
    const float room = ImGui::GetContentRegionAvail().x;
    const float control = ImGui::GetCursorPosX() + std::floor(room * 0.44F);
    // A shader's names may be of any length, and must leave room for their controls.
    std::string text(label.text);
    const bool is_cut = ImGui::CalcTextSize(text.c_str()).x > room * 0.7F;
    while (is_cut && !text.empty() && ImGui::CalcTextSize(text.c_str()).x > room * 0.44F - em(1.5F)) text.pop_back();
    ImGui::AlignTextToFramePadding();
    show_line(is_cut ? text + "…" : text);
    show_tooltip(is_cut && label.help.empty() ? label.text : label.help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), control));
    ImGui::SetNextItemWidth(-FLT_MIN);
    return "##" + std::string(label.text);
}

bool button(const Label& label, bool lit, float width) {
    if (lit) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
            ImGui::PushStyleColor(part, theme::chosen);
    }
    Atlas::current().need_letters(label.text);
    const bool pressed = ImGui::Button(std::string(label.text).c_str(), {width, 0});
    if (lit) ImGui::PopStyleColor(2);
    show_tooltip(label.help);
    return pressed;
}

float shared_width(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::max(std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap), 1.0F);
}

bool escape_pressed() {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#else
    return ImGui::IsKeyPressed(ImGuiKey_Escape);
#endif
}

bool text_field(const char* id, std::string& text, std::string_view hint) {
    constexpr std::size_t longest = 4096;
    text.resize(std::max(text.size() + 1, longest));
    const bool entered =
        ImGui::InputTextWithHint(id, std::string(hint).c_str(), text.data(), text.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    text.resize(text.find('\0'));
    Atlas::current().need_letters(text);
    return entered;
}

std::optional<std::size_t> choose(const char* id, const std::string& shown, std::span<const std::string> choices,
                                  ImGuiComboFlags flags) {
    Atlas::current().need_letters(shown);
    if (!ImGui::BeginCombo(id, shown.c_str(), flags | ImGuiComboFlags_HeightLarge)) return std::nullopt;
    std::optional<std::size_t> chosen;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (list_row(static_cast<int>(i), choices[i], choices[i] == shown)) chosen = i;
    }
    ImGui::EndCombo();
    return chosen;
}

bool list_row(int id, const std::string& name, bool selected, std::string_view note) {
    ImGui::PushID(id);
    const float start = ImGui::GetCursorPosX();
    // A row that has just been clicked is under the pointer, and must look selected there too.
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                          ImGui::GetStyleColorVec4(selected ? ImGuiCol_Header : ImGuiCol_HeaderHovered));
    const bool clicked = ImGui::Selectable("##row", selected);  // ImGui would cut a label at "##".
    ImGui::PopStyleColor();
    ImGui::SameLine();
    ImGui::SetCursorPosX(start);
    show_line(name);
    if (!note.empty()) {
        ImGui::SameLine();
        show_line(note, ImGuiCol_TextDisabled);
    }
    ImGui::PopID();
    return clicked;
}

bool menu_row(int id, std::string text, const std::string& shortcut, bool enabled) {
    Atlas::current().need_letters(text);
    for (std::size_t at = 0; (at = text.find("##", at)) != std::string::npos;)
        text.insert(++at, " ");  // ImGui would cut it.
    ImGui::PushID(id);
    const bool clicked = ImGui::MenuItem(text.c_str(), shortcut.c_str(), false, enabled);
    ImGui::PopID();
    return clicked;
}

bool thumbnail(const char* id, const Image& picture, ImVec2 size, bool lit, const char* instead) {
    const bool clicked = ImGui::InvisibleButton(id, size);
    if (!ImGui::IsItemVisible()) return clicked;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, theme::field);
    if (picture.data.empty()) {
        const ImVec2 text = ImGui::CalcTextSize(instead);
        list.AddText({(min.x + max.x - text.x) / 2, (min.y + max.y - text.y) / 2},
                     ImGui::GetColorU32(ImGuiCol_TextDisabled), instead);
    } else {
        const auto [first, last] = Atlas::current().place(picture);
        list.PrimReserve(6, 4);
        list.PrimRectUV(min, max, {first[0], first[1]}, {last[0], last[1]}, IM_COL32_WHITE);
    }
    if (lit || ImGui::IsItemHovered()) list.AddRect(min, max, lit ? theme::accent : theme::text, 0, 0, em(0.12F));
    return clicked;
}

bool bare_slider(const char* id, float& value, float min, float max, const char* format, ImGuiSliderFlags flags) {
    // A bar that fills, since ImGui's own grip would hide the number.
    const bool logarithmic = (flags & ImGuiSliderFlags_Logarithmic) != 0;
    const float share = logarithmic ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 end(at.x + ImGui::CalcItemWidth(), at.y + ImGui::GetFrameHeight());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(at, end, theme::field, rounding);
    if (share > 0)
        list.AddRectFilled(at, {at.x + (end.x - at.x) * std::min(share, 1.0F), end.y}, theme::filled, rounding);

    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
        ImGui::PushStyleColor(part, 0U);
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(part, IM_COL32(255, 255, 255, 18));
    const bool changed = ImGui::SliderFloat(id, &value, min, max, format, flags);
    ImGui::PopStyleColor(5);
    return changed;
}

bool slider(const Label& label, float& value, float min, float max, const char* format) {
    return bare_slider(show_label(label).c_str(), value, min, max, format, ImGuiSliderFlags_AlwaysClamp);
}

bool angle_slider(const Label& label, float& radians, float min_degrees, float max_degrees) {
    constexpr float degree = std::numbers::pi_v<float> / 180;
    float degrees = radians / degree;
    if (!slider(label, degrees, min_degrees, max_degrees, "%.1f°")) return false;
    radians = degrees * degree;
    return true;
}

bool dragged_number(const Label& label, float& value, float scale, float min, const char* format) {
    const float speed = std::max(std::abs(value), scale) / 100;
    return ImGui::DragFloat(show_label(label).c_str(), &value, speed, min, FLT_MAX, format,
                            ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

bool check_box(const Label& label, bool& value) {
    return ImGui::Checkbox(show_label(label).c_str(), &value);
}

bool srgb_field(const Label& label, std::span<float, 3> srgb) {
    return ImGui::ColorEdit3(show_label(label).c_str(), srgb.data(),
                             ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
}

bool color_field(const Label& label, std::span<float, 3> linear) {
    std::array<float, 3> srgb{};
    std::ranges::transform(linear, srgb.begin(), [](float x) {
        return x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F;
    });
    if (!srgb_field(label, srgb)) return false;
    std::ranges::transform(srgb, linear.begin(),
                           [](float x) { return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F); });
    return true;
}

}  // namespace burnish::app
