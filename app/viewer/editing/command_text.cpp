#include "viewer/editing/command_text.h"

#include <burnish/setting_table.h>

#include <algorithm>

#include "common/text.h"

namespace burnish::app {
namespace {

/// Names come from files, so nothing in them may mean anything to the shell.
std::string shell_word(const std::string& word) {
#ifdef _WIN32
    constexpr std::string_view harmless = "_=/\\:";
    constexpr std::string_view inner_quote = "''";
#else
    constexpr std::string_view harmless = "_=/.,-";
    constexpr std::string_view inner_quote = R"('\'')";
#endif
    const auto plain = [&](unsigned char c) {
        return std::isalnum(c) || harmless.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (std::ranges::all_of(word, plain)) return word;
    std::string quoted = "'";
    for (std::size_t i = 0; i < word.size(); ++i) {
#ifdef _WIN32  // PowerShell takes U+2018 to U+201B for single quotes too.
        const std::string letter = word.substr(i, 3);
        if (letter >= "\u2018" && letter <= "\u201b") quoted += letter;
#endif
        quoted += word[i] == '\'' ? inner_quote : std::string_view(&word[i], 1);
    }
    return quoted + "'";
}

}  // namespace

std::string render_command_text(const Path& scene, const Scene::TextPairs& scene_settings, const Settings& settings,
                                const LoadOptions& options) {
    std::error_code builtin;
    std::string command = "burnish render " + shell_word(to_text(exists(scene, builtin) ? absolute(scene) : scene));
    const auto add = [&](std::string_view name, const std::string& value) {
        command += " " + shell_word(fmt::format("--{}={}", name, value));
    };
    if (!options.asset_root.empty()) add("asset-root", to_text(absolute(options.asset_root)));
    if (options.shape != LoadOptions().shape) add("shape", options.shape);
    for (const SettingInfo& info : setting_table()) {
        const std::string text = format_setting(settings, info.name);
        const bool from_scene = std::ranges::count(scene_settings, info.name, &Scene::TextPairs::value_type::first) > 0;
        if (text != format_setting({}, info.name) || from_scene) add(info.name, text);
    }
    return command + " -o picture.png";
}

}  // namespace burnish::app
