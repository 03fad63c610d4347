// The controls that panels are made of. Text from files is never taken as a format, nor as a control's identity.
#pragma once

#include <burnish/image.h>
#include <imgui.h>

#include <cfloat>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish::app {

/// So many heights of the font.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// A window without a frame, which stays where it is put.
void fixed_window(const char* id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags,
                  const std::function<void()>& contents);
/// The triangle that tells whether something is folded, in a square of the font's height.
void draw_fold_mark(ImVec2 corner, bool open);
/// A title that folds what follows it away. Returns whether that is to be shown.
bool section(const char* title, bool open_at_first = true);

/// Wrapped to the window's width.
void show_text(std::string_view text, ImGuiCol color = ImGuiCol_Text);
/// On one line.
void show_line(std::string_view text, ImGuiCol color = ImGuiCol_Text);
/// Centred under a thumbnail of this width, and cut to that.
void show_caption(const std::string& text, float width);
/// For the item before it.
void show_tooltip(std::string_view text);

/// What a control is called, and the tooltip of that name.
struct Label {
    std::string_view text;
    std::string_view help;
};
/// Names the next control, which takes the rest of the line. Returns an identity for that.
std::string show_label(const Label& label);

/// With a `width` of 0 it fits its text.
bool button(const Label& label, bool lit = false, float width = 0);
/// The width of each of `count` things that share the rest of the line.
float shared_width(int count);
bool escape_pressed();
/// Returns whether Enter was pressed.
bool text_field(const char* id, std::string& text, std::string_view hint = {});
/// Returns the index of the choice that was just made.
std::optional<std::size_t> choose(const char* id, const std::string& shown, std::span<const std::string> choices,
                                  ImGuiComboFlags flags = 0);
/// A row of a list, with a dim `note` after its name. Returns whether it was clicked.
bool list_row(int id, const std::string& name, bool selected, std::string_view note = {});
bool menu_row(int id, std::string text, const std::string& shortcut, bool enabled);

/// A tile that can be clicked. Its picture is rgba8, or else empty and replaced by `instead`.
bool thumbnail(const char* id, const Image& picture, ImVec2 size, bool lit = false, const char* instead = "");

/// These return whether the value has changed. A `format` is printf's, and holds the unit.
bool bare_slider(const char* id, float& value, float min, float max, const char* format, ImGuiSliderFlags flags = 0);
bool slider(const Label& label, float& value, float min = 0, float max = 1, const char* format = "%.2f");
/// Shows radians as degrees.
bool angle_slider(const Label& label, float& radians, float min_degrees, float max_degrees);
/// For a number with no natural range: it changes in proportion to its size, or to `scale` near 0.
bool dragged_number(const Label& label, float& value, float scale, float min = -FLT_MAX, const char* format = "%.4g");
bool check_box(const Label& label, bool& value);
bool srgb_field(const Label& label, std::span<float, 3> srgb);
/// Edits a linear colour as the sRGB that it looks like.
bool color_field(const Label& label, std::span<float, 3> linear);

template <class Enum>
bool enum_field(const Label& label, Enum& value, const std::vector<std::string>& names) {
    const auto chosen = choose(show_label(label).c_str(), names.at(static_cast<std::size_t>(value)), names);
    if (!chosen || static_cast<Enum>(*chosen) == value) return false;
    value = static_cast<Enum>(*chosen);
    return true;
}

}  // namespace burnish::app
