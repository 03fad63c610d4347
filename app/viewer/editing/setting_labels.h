// The viewer's wording: what it calls each setting, how it shows its number, and lists in messages.
#pragma once

#include <burnish/shader.h>

#include <string>
#include <string_view>
#include <vector>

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

/// HLSL has no type for colours, so they are told by their names and by defaults from 0 to 1.
bool is_color(const ParameterInfo& parameter);

/// A line for each of the first few, and then one that counts the rest.
std::string first_few_lines(const std::vector<std::string>& items);

}  // namespace burnish::app
