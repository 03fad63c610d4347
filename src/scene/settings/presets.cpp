// Settings by name, and the quality presets.
#include <burnish/error.h>
#include <burnish/escape.h>
#include <burnish/setting_table.h>

#include <algorithm>
#include <numeric>

#include "scene/settings/setting_text.h"

namespace burnish {
namespace {

/// No valid name is longer. Longer texts are cut to this, which bounds both the search and the message.
constexpr std::size_t longest_quoted_text = 80;

/// Levenshtein's distance, keeping one row of the table.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string quote_start(std::string_view text) {
    return "'" + escape_controls(text.substr(0, longest_quoted_text)) + "'";
}

const SettingInfo& known_setting(std::string_view name) {
    if (const SettingInfo* info = find_setting(name)) return *info;
    std::vector<std::string_view> names;
    for (const SettingInfo& info : setting_table()) names.push_back(info.name);
    throw Error(Error::Kind::usage, "there is no setting " + quote_start(name) + nearest_name_hint(name, names));
}

std::string accepted_values(const SettingInfo& info) {
    const std::string range = " from " + format_number(info.min) + " to " + format_number(info.max);
    switch (info.kind) {
        case SettingInfo::Kind::integer: return "a whole number" + range;
        case SettingInfo::Kind::number: return "a number" + range;
        case SettingInfo::Kind::text: return info.form + " (" + std::string(info.help) + ")";
        default: return info.form;
    }
}

}  // namespace

std::string_view nearest_name(std::string_view wrong, std::span<const std::string_view> names) {
    const auto distance = [&](std::string_view name) {
        return edit_distance(wrong.substr(0, longest_quoted_text), name);
    };
    return names.empty() ? std::string_view() : *std::ranges::min_element(names, {}, distance);
}

std::string nearest_name_hint(std::string_view wrong, std::span<const std::string_view> names,
                              std::string_view prefix) {
    wrong = wrong.substr(0, longest_quoted_text);
    std::vector<std::string_view> alike;
    for (const std::string_view name : names) {
        const bool mistyped = edit_distance(wrong, name) <= std::max(wrong.size(), name.size()) / 3;
        const bool shortened = wrong.size() >= 3 && name.starts_with(wrong);
        if (mistyped || shortened || std::ranges::is_permutation(wrong, name)) alike.push_back(name);
    }
    return alike.empty() ? ""
                         : "; the nearest is " + quote_start(std::string(prefix).append(nearest_name(wrong, alike)));
}

std::vector<std::string> idle_setting_warnings(const Settings& settings,
                                               std::span<const std::pair<std::string, std::string>> given) {
    const auto gives = [&](std::string_view name) {
        return std::ranges::any_of(given, [&](const auto& pair) { return pair.first == name; });
    };
    std::vector<std::string> warnings;
    if (gives("animation") && !settings.animation.empty() && !settings.time)
        warnings.emplace_back(
            "animation has no effect without time, so this is the stored pose; add a time in seconds");
    if (gives("focus") && settings.focus && !settings.aperture)
        warnings.emplace_back(
            "focus has no effect without aperture, so everything is sharp; add an aperture, such as 2.8");
    return warnings;
}

const SettingInfo* find_setting(std::string_view name) {
    const auto dash = [](char letter) { return letter == '_' ? '-' : letter; };
    for (const SettingInfo& info : setting_table()) {
        if (std::ranges::equal(name, info.name, {}, dash)) return &info;
    }
    return nullptr;
}

void apply_setting(Settings& settings, std::string_view name, std::string_view text) {
    const SettingInfo& info = known_setting(name);
    if (info.parse(info, text, settings)) return;
    throw Error(Error::Kind::usage,
                std::string(info.name) + " cannot be " + quote_start(text) + ": it takes " + accepted_values(info));
}

std::string format_setting(const Settings& settings, std::string_view name) {
    const SettingInfo& info = known_setting(name);
    return info.format(info, settings);
}

void validate(const Settings& settings) {
    Settings scratch;
    for (const SettingInfo& info : setting_table()) {
        const std::string text = info.format(info, settings);
        if (!info.parse(info, text, scratch)) apply_setting(scratch, info.name, text);
    }
}

Settings with_preset(Settings settings) {
    const bool realtime = settings.quality == Quality::realtime;
    const bool still = settings.quality == Quality::still;
    const auto fill = [](auto& field, auto value) { field = field.value_or(value); };
    fill(settings.aa, realtime ? AntiAliasing::taa : AntiAliasing::none);
    // Screen-space effects take the place of real-time global illumination, so naming one turns that off.
    fill(settings.indirect, still || (realtime && !settings.ao && !settings.reflections));
    fill(settings.denoise, true);
    // `samples` stays open for traced paths, which go on until they have converged, and for depth of field, which needs
    // many frames.
    if (!still && (realtime || !*settings.indirect) && !settings.aperture) fill(settings.samples, 1U);
    fill(settings.ao, realtime);
    fill(settings.bloom, realtime ? 0.02F : 0.0F);
    fill(settings.specular_aa, realtime);
    fill(settings.reflections, realtime);
    fill(settings.env_shadows, realtime || still || *settings.indirect || settings.ground);
    fill(settings.shadow_edges, still ? ShadowEdges::contact : ShadowEdges::filtered);
    return settings;
}

}  // namespace burnish
