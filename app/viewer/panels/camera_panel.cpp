#include <algorithm>

#include "viewer/editing/actions.h"
#include "viewer/panels/panels.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

void camera_list(Document& document) {
    const std::vector<Node>& nodes = document.stored().nodes;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        const int camera = nodes[node].camera;
        if (camera == no_index || !nodes[node].in_scene) continue;
        const std::string& name = document.scene().cameras[camera].name;
        const std::string& asked = document.settings.camera;
        const bool in_use = asked.empty() ? camera == 0 : asked == name || asked == std::to_string(camera);
        if (list_row(node, name_or_number(name, "Camera", camera), in_use && document.through_camera()))
            look_through(document, node);
    }
    if (button({"Add a camera at this view", "To come back to, or for a video's path"}, false, shared_width(1)))
        add_camera(document);
}

}  // namespace

void camera_panel(Workspace& workspace) {
    Document& document = workspace.document;
    if (section("Lens")) {
        setting_controls(document, {"fov", "aperture", "focus"});
        const bool picking = workspace.mode == Mode::focus;
        if (button({"Focus by a click", "Then click what should be sharp (5)"}, picking, shared_width(1)))
            workspace.mode = picking ? Mode::select : Mode::focus;
    }
    if (section("The scene's cameras")) camera_list(document);
    if (section("Exact position", false)) setting_controls(document, {"orbit", "target"});
}

}  // namespace burnish::app
