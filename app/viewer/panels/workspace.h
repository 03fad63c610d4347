// What the viewer's panels share.
#pragma once

#include "viewer/editing/panoramas.h"
#include "viewer/editing/picture.h"
#include "viewer/ui/modal.h"
#include "viewer/ui/shell.h"

namespace burnish::app {

enum class Tab : std::uint8_t { scene, material, lighting, camera, render };
/// What the pointer does in the picture, apart from moving the camera.
enum class Mode : std::uint8_t { select, move, turn, scale, focus };

struct Workspace {
    Shell& shell;
    Document& document;
    Picture picture;
    PanoramaThumbnails panoramas;
    Modal modal;
    ShellEvents events;  ///< This frame's. Whatever takes a dropped file removes it.

    Tab tab = Tab::scene;
    Mode mode = Mode::select;
    bool panels_shown = true;
    bool playing = false;
    bool exporting = false;  ///< Meanwhile nothing else may draw with the renderer, or change the scene.
    bool quit = false;
    Path saved_with_outsiders;  ///< The user has agreed that this scene file refers to files outside its folder.
};

}  // namespace burnish::app
