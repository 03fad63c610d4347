// From a command's arguments to a renderer that holds the scene.
#pragma once

#include <burnish/batch.h>
#include <burnish/files.h>

#include "common/command_line.h"
#include "common/stopwatch.h"

namespace burnish::app {

Option scene_operand();
/// The options that load_options reads.
std::vector<Option> scene_options();
/// The options that make_renderer reads.
std::vector<Option> device_options();

/// For a scene that the user chose, which may therefore take images from a folder beside its own.
LoadOptions load_options(const Arguments& arguments);

Renderer make_renderer(const Arguments& arguments);

struct Session {
    Renderer renderer;
    Settings settings;
    LoadReport load;  ///< What the scene read, and the times of the stages, which overlap.
};

/// Reads the scene and the environment on other threads while the device is made.
Session open_session(const Arguments& arguments, Quality quality);

/// Of the settings that the user gave, those that do nothing in a picture with `settings`.
void warn_of_idle_settings(const Arguments& arguments, const Settings& settings);

/// Ends the process, once its files are written, without taking the device apart: the system does that sooner.
/// With --validate it returns instead, so that the shutdown is checked too.
ExitStatus leave_quickly(const Arguments& arguments);

}  // namespace burnish::app
