// The text of the renderer's own HLSL. The build writes it into the library, so that no checkout is needed.
#pragma once

#include <filesystem>
#include <map>
#include <string_view>

namespace burnish::render {

/// By their paths from shaders/.
std::map<std::filesystem::path, std::string_view> library_sources();

}  // namespace burnish::render
