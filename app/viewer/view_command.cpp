#include <burnish/setting_table.h>

#include "commands.h"
#include "common/console.h"
#include "common/session.h"
#include "viewer/viewer.h"

namespace burnish::app {
namespace {

/// The document is made before the window, but its device must go first.
struct WindowTie {
    Document& document;
    ~WindowTie() { document.drop_device(); }
};

ExitStatus run_view(const Arguments& arguments) {
    Settings window;
    apply_setting(window, "size", arguments.text("window"));
    check_choice("vsync", arguments.text("vsync"), "on|off");
    const double scale = arguments.has("ui-scale") ? to_number("ui-scale", arguments.text("ui-scale"), 0.5, 8) : 0;

    const Path user_folder = Shell::user_folder();
    Document document({.load = load_options(arguments),
                       .device = {arguments.text("adapter"), arguments.has("validate"), warn, true},
                       .shaders = arguments.path("shaders"),
                       .recent_files = user_folder.empty() ? Path() : user_folder / "recent.txt",
                       .from_user = arguments.settings});
    document.open_any(to_path(arguments.operand));  // It is read while the window and the device are made.

    Shell shell(window.size, static_cast<float>(scale));
    NativeWindow native = shell.native_window();
    native.vsync = arguments.text("vsync") == "on";
    const WindowTie tie{document};
    document.make_device(native);
    Viewer viewer(shell, document);
    viewer.run();
    return leave_quickly(arguments);
}

}  // namespace

Command view_command() {
    const std::vector<Option> own{
        {"window", "WxH", "The window's first size", "1280x800"},
        {"ui-scale", "FACTOR", "The size of the controls, in place of the display's"},
        {"vsync", "on|off", "Wait for the display", "on"},
        {"shaders", "DIR", "A folder of Burnish's HLSL, which is compiled again when it changes",
         BURNISH_LIVE_SHADERS}};
    Option operand = scene_operand();
    operand.fallback.clear();
    return {.name = "view",
            .summary = "Show a scene in a window, edit it, and export pictures and videos",
            .operand = operand,
            .options = own + scene_options() + device_options(),
            .takes_settings = true,
            .examples = {"model.glb", "bricks/ --shape plane --env sky.hdr"},
            .run = run_view};
}

}  // namespace burnish::app
