#include "commands.h"
#include "common/console.h"
#include "common/outputs.h"
#include "common/video_file.h"
#include "results.h"
#include "video.h"

namespace burnish::app {
namespace {

ExitStatus run_render(const Arguments& arguments) {
    if (!arguments.has("output")) throw usage_error("--output needs a file's name");
    const bool video = names_video(arguments.path("output"));
    if (!video && !has_extension(arguments.path("output"), picture_extensions))
        throw usage_error("'{}' should end in .png, .jpg, .exr or .npy, or for a video in .mp4, .webm or .gif",
                          arguments.text("output"));
    const ViewLayout layout = video_layout(arguments);
    if (!video && (arguments.has("views") || arguments.has("frames")))
        throw usage_error(
            "--views and --frames need a video: .mp4, .webm or .gif. For many pictures, use burnish batch");
    Session session = open_session_for_results(arguments, Quality::still, video);
    if (session.settings.show == Show::flow)
        warn("flow is measured between two pictures, so render gives only zeros; use burnish batch --channels flow");
    if (!video) warn_of_idle_settings(arguments, session.settings);
    const Stopwatch watch;
    const std::size_t frames = video ? write_video(arguments, layout, session) : 1;
    const double frame_ms = video ? watch.ms() / static_cast<double>(frames) : write_picture(arguments, session);
    write_stats(arguments, session, {frames, frame_ms, session.renderer.stats()});
    return leave_quickly(arguments);
}

}  // namespace

Command render_command() {
    const std::vector<Option> own{
        {.name = "output",
         .form = "FILE",
         .help = "The file to write: .png or .jpg; .exr or .npy for linear values; .mp4, .webm or .gif for a video",
         .required = true},
        stats_option()};
    return {.name = "render",
            .summary = "Render one picture or a video, by default at --quality still",
            .operand = scene_operand(),
            .options = own + video_options() + scene_options() + device_options(),
            .takes_settings = true,
            .examples = {"model.glb -o picture.png",
                         "model.glb --env sky.hdr --orbit 45,80 --background transparent -o cutout.png",
                         "spheres --size 640x360 --show depth -o depth.npy",
                         "model.glb --quality realtime --views turntable -o turntable.mp4"},
            .run = run_render};
}

}  // namespace burnish::app
