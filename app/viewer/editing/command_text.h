#pragma once

#include <burnish/files.h>
#include <burnish/settings.h>

namespace burnish::app {

/// The `burnish render` command that makes this picture, quoted for the platform's shell: sh, or PowerShell.
/// It names a setting only if that differs from the default, or the scene has its own value for it.
std::string render_command_text(const std::filesystem::path& scene, const Scene::TextPairs& scene_settings,
                                const Settings& settings, const LoadOptions& options);

}  // namespace burnish::app
