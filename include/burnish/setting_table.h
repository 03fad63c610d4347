#pragma once

#include <burnish/settings.h>

#include <span>
#include <string_view>
#include <vector>

namespace burnish {

/// One field of Settings, as an option, a key of a scene file or a job, and a control.
struct SettingInfo {
    enum class Kind : std::uint8_t {
        flag,     ///< `choices` are "off" and "on".
        choice,   ///< One of `choices`.
        integer,  ///< From `min` to `max`.
        number,   ///< From `min` to `max`.
        text,     ///< In the shape of `form`.
    };

    std::string_view name;  ///< With '-' between words.
    std::string_view group;
    std::string_view help;
    Kind kind = Kind::text;
    std::string form;  ///< Such as "WxH" or "off|sun|all".
    std::vector<std::string_view> choices;
    double min = 0;
    double max = 0;
    bool optional = false;  ///< Also takes "auto", which follows the quality or the scene.

    /// False, with `settings` as they were, if the text is no value of this setting.
    bool (*parse)(const SettingInfo& self, std::string_view text, Settings& settings) = nullptr;
    std::string (*format)(const SettingInfo& self, const Settings& settings) = nullptr;
};

/// Every setting, group by group.
std::span<const SettingInfo> setting_table();

/// Words in `name` may be joined by '-' or '_'. Null if there is no such setting.
const SettingInfo* find_setting(std::string_view name);

/// Throws a usage error that gives the nearest right name, or the values that the setting takes.
void apply_setting(Settings& settings, std::string_view name, std::string_view text);

/// The text that apply_setting would read back.
std::string format_setting(const Settings& settings, std::string_view name);

/// Throws a usage error unless every field is within its range.
void validate(const Settings& settings);

/// Of `names`, the one that takes the fewest edits to reach from `wrong`. For messages.
std::string_view nearest_name(std::string_view wrong, std::span<const std::string_view> names);

/// The end of a message: "; the nearest is 'NAME'", with `prefix` before the name. Empty if no name is close.
std::string nearest_name_hint(std::string_view wrong, std::span<const std::string_view> names,
                              std::string_view prefix = "");

/// A warning for each of the `given` names and values that does nothing, because `settings` lack one that it needs.
std::vector<std::string> idle_setting_warnings(const Settings& settings,
                                               std::span<const std::pair<std::string, std::string>> given);

}  // namespace burnish
