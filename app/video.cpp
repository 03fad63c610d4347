#include "video.h"

#include "common/console.h"
#include "common/outputs.h"
#include "common/video_export.h"

namespace burnish::app {
namespace {

constexpr std::string_view scene_cameras = "cameras";

std::vector<Settings> plan_frames(const Arguments& arguments, ViewLayout layout, Session& session) {
    if (!layout.camera_file.empty()) {
        const Path file = to_path(layout.camera_file);
        check_not_an_input(arguments.path("output"), {&file, 1});
        load_cameras(layout, session.settings.size, gives_setting(arguments.settings, "size"), warn);
    } else if (arguments.text("views") == scene_cameras) {
        layout.pattern = ViewLayout::Pattern::cameras;
        layout.cameras = cameras_of_scene(session.renderer, session.settings);
        if (layout.cameras.empty()) throw usage_error("--views {} needs a scene with cameras", scene_cameras);
        const double seconds = seconds_through(layout.cameras.size());
        if (!arguments.has("frames")) layout.frames = static_cast<std::uint32_t>(seconds * layout.fps) + 1;
    }
    return plan_video(layout, session.settings, session.renderer);
}

}  // namespace

std::vector<Option> video_options() {
    return {{"views", "turntable[:N]|cameras|LIST|FILE",
             "How a video's camera moves: once around the scene, through the scene's own cameras, through a list of "
             "orbits such as '0,90;90,60', or through the cameras of a transforms.json or cameras.json file"},
            {"frames", "N",
             "A video's length in frames. The animation plays while the camera passes through all the views"},
            {"fps", "RATE", "A video's frames per second", "30"}};
}

ViewLayout video_layout(const Arguments& arguments) {
    BatchJob job;
    const std::string views = arguments.text("views");
    if (views != scene_cameras) apply_job_option(job, "views", views == "turntable" ? "turntable:120" : views);
    for (const char* name : {"frames", "fps"}) {
        if (arguments.has(name)) apply_job_option(job, name, arguments.text(name));
    }
    validate(job.views);
    return job.views;
}

std::size_t write_video(const Arguments& arguments, const ViewLayout& layout, Session& session) {
    std::vector<Settings> frames = plan_frames(arguments, layout, session);
    if (arguments.has("frames")) frames.resize(layout.frames);
    warn_of_idle_settings(arguments, frames.front());
    session.settings.size = frames.front().size;  // For --stats.
    VideoExport video(session.renderer, frames, arguments.path("output"), layout.fps);
    while (!video.finished()) show_progress("video", video.step());
    if (const auto note = exposure_note(session.settings, video.exposure().ev)) say(*note);
    return frames.size();
}

}  // namespace burnish::app
