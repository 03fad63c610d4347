// What the viewer calls each setting, and how it shows its number.
#pragma once

#include <string>
#include <string_view>

namespace burnish::app {

struct SettingLabel {
    std::string_view name;
    std::string text;
    const char* format = "%.2f";  ///< printf's, with the unit.
    /// The range of its slider. Typing reaches the rest. If they are equal it has none.
    float min = 0;
    float max = 0;
    std::string_view help;
};

/// A setting that has no entry of its own is named after its option.
SettingLabel setting_label(std::string_view name);

/// "fractional-odd" becomes "Fractional odd", and "aces" "ACES".
std::string as_words(std::string_view option);

}  // namespace burnish::app
