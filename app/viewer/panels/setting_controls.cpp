// A control for any row of the settings table.
#include <burnish/setting_table.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "viewer/editing/setting_labels.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

/// The values that can be picked from a list: the lower-case words of the form, and "auto".
std::vector<std::string> words_of(const SettingInfo& info) {
    std::vector<std::string> words(info.choices.begin(), info.choices.end());
    if (words.empty()) words = split(info.form, '|');
    std::erase_if(words, [](const std::string& word) { return word != to_lower(word); });
    if (info.optional && std::ranges::count(words, "auto") == 0) words.insert(words.begin(), "auto");
    return words;
}

std::string word_for(const SettingInfo& info, const std::string& value) {
    return info.name == "aperture" && value == "auto" ? "Off" : as_words(value);
}

/// A slider or a field. Returns a new value.
std::optional<std::string> free_value(const SettingInfo& info, const SettingLabel& label, std::string text) {
    const bool has_range = label.min != label.max;
    if (!has_range && info.kind == SettingInfo::Kind::text)
        return text_field("##text", text, info.form) ? std::optional(text) : std::nullopt;

    char* end = nullptr;
    float value = std::strtof(text.c_str(), &end);
    // ImGui prints a format that has no number in it as it is. The table's words hold no '%'.
    const std::string format = end == text.c_str() ? word_for(info, text) : label.format;
    if (end == text.c_str()) value = label.min;
    const bool wide = label.min > 0 && label.max > 100 * label.min;
    const bool changed =
        has_range ? bare_slider("##number", value, label.min, label.max, format.c_str(),
                                wide ? ImGuiSliderFlags_Logarithmic : 0)
                  : ImGui::DragFloat("##number", &value, std::max(value, 0.1F) / 100, static_cast<float>(info.min),
                                     static_cast<float>(info.max), format.c_str(), ImGuiSliderFlags_NoRoundToFormat);
    if (!changed) return std::nullopt;
    return info.kind == SettingInfo::Kind::integer ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

void setting_control(Document& document, const SettingInfo& info) {
    const SettingLabel label = setting_label(info.name);
    const std::string help = fmt::format("{}.\nOn the command line: --{}", label.help, info.name);
    const std::string text = format_setting(document.settings, info.name);
    if (info.kind == SettingInfo::Kind::flag && !info.optional) {
        if (bool on = text == "on"; check_box({label.text, help}, on)) document.set(info.name, on ? "on" : "off");
        return;
    }
    show_label({label.text, help});

    const std::vector<std::string> words = words_of(info);
    std::string shown = word_for(info, text);
    ImGuiComboFlags flags = 0;
    if (info.choices.empty()) {
        if (!words.empty()) ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - 1);
        if (const auto value = free_value(info, label, text)) document.set(info.name, *value);
        if (words.empty()) return;
        ImGui::SameLine(0, 1);
        flags = ImGuiComboFlags_NoPreview;
    } else if (const std::string preset = format_setting(with_preset(resting_settings(document.settings)), info.name);
               preset != text && info.optional) {
        shown += " (" + preset + ")";
    }
    std::vector<std::string> names(words.size());
    std::ranges::transform(words, names.begin(), [&](const std::string& word) { return word_for(info, word); });
    if (const auto chosen = choose("##words", shown, names, flags)) document.set(info.name, words[*chosen]);
}

}  // namespace

void setting_controls(Document& document, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        const SettingInfo& info = *find_setting(name);
        ImGui::PushID(&info);
        setting_control(document, info);
        ImGui::PopID();
    }
}

}  // namespace burnish::app
