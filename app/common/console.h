// Messages and progress, on standard error. Any thread may call these.
#pragma once

#include <string_view>

namespace burnish::app {

/// One line, above the progress bar if there is one.
void say(std::string_view message);
void warn(std::string_view message);

/// Draws a bar on a terminal, and takes it away when `fraction` reaches 1. A log gets a line every few seconds,
/// and then a last one with 100%.
void show_progress(std::string_view stage, float fraction);

}  // namespace burnish::app
