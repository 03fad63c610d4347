#include "viewer/editing/exports.h"

#include <burnish/batch.h>
#include <burnish/setting_table.h>

#include <algorithm>
#include <cmath>

#include "common/outputs.h"
#include "common/video_export.h"
#include "viewer/editing/orbit.h"
#include "viewer/editing/picture.h"

namespace burnish::app {

std::vector<Settings> video_frames(Document& document, const VideoOptions& options) {
    Renderer& renderer = document.renderer();
    Settings settings = document.settings;
    settings.size = options.size;
    settings.quality = options.quality;
    validate(settings);
    const auto frames = static_cast<std::uint32_t>(std::max(std::lround(options.seconds * options.fps), 2L));
    ViewLayout layout{.fps = options.fps};
    if (options.motion == VideoOptions::Motion::turntable) {
        // It starts from what the user sees, also through one of the scene's cameras.
        if (document.through_camera())
            Orbit(settings, renderer.viewpoint(settings), renderer.bounds(settings)).store(settings);
        layout.pattern = ViewLayout::Pattern::turntable;
        layout.count = frames;
    } else if (options.motion == VideoOptions::Motion::animation) {
        if (!document.has_time()) throw usage_error("The scene has no animation.");
        settings.time = 0;
        if (document.scene().animations.empty()) layout.frames = frames;  // A shader has no end.
    } else {
        settings.orbit = settings.target = std::nullopt;
        settings.fov.reset();
        layout.pattern = ViewLayout::Pattern::cameras;
        layout.cameras = cameras_of_scene(renderer, settings);
        layout.frames = frames;
        if (layout.cameras.size() < 2) throw usage_error("A path needs two cameras or more. The Add menu makes them.");
    }
    return plan_video(layout, settings, renderer);
}

void check_export(const Document& document, const Path& path) {
    check_not_an_input(path, document.inputs());
    check_writable(path);
}

void export_picture(Document& document, Size size, const Path& path, const ProgressCallback& progress) {
    const Encoding encoding = holds_linear(path) ? Encoding::linear : Encoding::srgb8;
    check_export(document, path);
    Settings settings = resting_settings(document.settings);
    settings.size = size;
    save_image(document.side_view().render(settings, encoding, progress), path);
}

Path unused_name(const Path& source, std::string_view extension) {
    // An image with a model's own name could be taken for its texture.
    for (int number = extension == ".png" ? 1 : 0;; ++number) {
        Path path = source.has_filename() ? source : source.parent_path();
        const std::string stem = source.empty() ? "scene" : to_text(path.stem());
        path.replace_filename(
            to_path(fmt::format("{}{}{}", stem, number > 0 ? fmt::format("-{}", number) : "", extension)));
        if (std::error_code unknown; !exists(path, unknown)) return path;
    }
}

}  // namespace burnish::app
