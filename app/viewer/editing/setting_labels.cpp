#include "viewer/editing/setting_labels.h"

#include <burnish/setting_table.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <vector>

#include "common/text.h"

namespace burnish::app {

SettingLabel setting_label(std::string_view name) {
    static const std::vector<SettingLabel> labels{
        {"size", "Size", "", 0, 0, "The width and height in pixels, such as 1920x1080"},
        {"quality", "Quality", "", 0, 0, "Plain is the fastest. The others trace the picture's light once it rests"},
        {"exposure", "Exposure", "%+.2f EV", -8, 8, "Each step of 1 doubles the brightness. Auto follows the light"},
        {"tonemap", "Tone mapping", "", 0, 0, "How light that is brighter than the display is brought into its range"},
        {"env", "Environment"},
        {"env-intensity", "Brightness", "%.2f×", 0, 4, "Multiplies the light of the environment"},
        {"env-rotation", "Rotation", "%.1f°", -180, 180, "Turns the environment. So does Ctrl+drag in the picture"},
        {"background-blur", "Blur"},
        {"transparent-glass", "See through glass"},
        {"ground", "Ground shadow"},
        {"fov", "Field of view", "%.1f°", 5, 120, "From the top of the picture to its bottom"},
        {"aperture", "Aperture", "f/%.2f", 0.1F, 32, "A lower f-number blurs more of what is out of focus"},
        {"focus", "Focus distance", "%.4g m", 0, 0, "The distance that is sharp. Auto takes the picture's middle"},
        {"aa", "Anti-aliasing"},
        {"samples", "Samples", "%.0f per pixel", 1, 1024},
        {"ao", "Ambient occlusion"},
        {"specular-aa", "Smooth highlights"},
        {"indirect", "Path tracing"},
        {"shadows", "Cast by", "", 0, 0, "The lights that cast shadows. Sun means the directional ones"},
        {"env-shadows", "Environment's sun"},
        {"tessellation", "Tessellation", "%.0f", 1, 64},
        {"tessellation-edge", "Edge length", "%.1f px", 1, 64},
        {"tessellation-near", "Near distance", "%.4g m"},
        {"tessellation-far", "Far distance", "%.4g m"},
        {"tessellation-most", "Near factor", "%.0f"},
        {"tessellation-least", "Far factor", "%.0f"},
        {"tessellation-cap", "Highest factor", "%.0f"},
        {"triangle-budget", "Triangle budget", "%.0f"},
        {"raster", "Rasteriser"},
        {"vrs", "Coarse shading"},
    };
    const auto own = std::ranges::find(labels, name, &SettingLabel::name);
    SettingLabel label = own != labels.end() ? *own : SettingLabel{name, as_words(name)};
    const SettingInfo* info = find_setting(name);
    if (info == nullptr) return label;
    if (label.help.empty()) label.help = info->help;
    if (label.min == label.max && info->max - info->min <= 1000) {
        label.min = static_cast<float>(info->min);
        label.max = static_cast<float>(info->max);
    }
    return label;
}

std::string as_words(std::string_view option) {
    static const std::map<std::string_view, const char*> spellings{
        {"aces", "ACES"},         {"agx", "AgX"}, {"fxaa", "FXAA"},  {"msaa", "MSAA"},
        {"taa", "TAA"},           {"uv", "UV"},   {"id", "Node id"}, {"ao", "Ambient occlusion"},
        {"realtime", "Real time"}};
    if (const auto special = spellings.find(option); special != spellings.end()) return special->second;
    std::string words(option);
    std::ranges::replace(words, '-', ' ');
    std::ranges::replace(words, '_', ' ');
    if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
}

bool is_color(const ParameterInfo& parameter) {
    const std::string name = to_lower(parameter.name);
    const auto has_any = [&](std::initializer_list<const char*> words) {
        return std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
    };
    const std::vector<float>& defaults = parameter.defaults;
    const bool in_range = std::ranges::all_of(defaults, [](float value) { return value >= 0 && value <= 1; });
    if (parameter.kind != ParameterInfo::Kind::number || defaults.size() < 3 || !in_range) return false;
    if (has_any({"color", "colour", "tint", "albedo"})) return true;
    return defaults.size() == 3 && !has_any({"direction", "_dir", "axis", "normal", "offset", "position", "origin",
                                             "center", "centre", "scale", "size", "speed", "velocity"});
}

std::string first_few_lines(const std::vector<std::string>& items) {
    constexpr std::size_t most = 5;
    std::string lines;
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) lines += (i > 0 ? "\n" : "") + items[i];
    return items.size() > most ? lines + "\nand " + std::to_string(items.size() - most) + " more" : lines;
}

}  // namespace burnish::app
