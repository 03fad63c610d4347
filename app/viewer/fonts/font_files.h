// Finds fonts among those of the system. Each platform has its own source file for this.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace burnish::app {

struct FontFile {
    std::string path;  ///< UTF-8.
    int index = 0;     ///< Within a collection.
};

/// Inter or else the system's usual font, and then others for the `letters` that it lacks. It may be empty.
std::vector<FontFile> find_fonts(std::span<const char32_t> letters);

}  // namespace burnish::app
