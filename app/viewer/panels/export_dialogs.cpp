#include <algorithm>
#include <memory>
#include <utility>

#include "common/video_export.h"
#include "viewer/editing/exports.h"
#include "viewer/panels/dialogs.h"
#include "viewer/ui/file_browser.h"
#include "viewer/ui/widgets.h"

namespace burnish::app {
namespace {

constexpr char escape_key = 27;

void size_controls(Size& size, Size in_window) {
    std::array sides{static_cast<int>(size.width), static_cast<int>(size.height)};
    const std::string id = show_label({"Size in pixels", "The width and the height. The height keeps what it shows"});
    ImGui::SetNextItemWidth(em(8));
    ImGui::InputInt2(id.c_str(), sides.data());
    const auto side = [](int pixels) {
        return std::min(static_cast<std::uint32_t>(std::max(pixels, 1)), max_picture_side);
    };
    size = {side(sides[0]), side(sides[1])};
    for (const auto& [name, preset] :
         {std::pair("As shown", in_window), std::pair("HD", Size{1920, 1080}), std::pair("4K", Size{3840, 2160})}) {
        ImGui::SameLine();
        if (button({name}, size == preset)) size = preset;
    }
}

void video_controls(VideoOptions& options) {
    enum_field({"Motion", "Once around the scene, the scene's own animation, or a path from camera to camera"},
               options.motion, {"Turntable", "Animation", "Through the cameras"});
    if (options.motion != VideoOptions::Motion::animation) slider({"Length"}, options.seconds, 0.1F, 60, "%.1f s");
    slider({"Frame rate"}, options.fps, 1, 120, "%.0f a second");
    enum_field({"Quality", "Still traces each frame until it is clean, which takes far longer"}, options.quality,
               {"Plain", "Real time", "Still"});
}

/// The renderer cannot present while it makes a picture, so the window's title tells how far it is.
void render_to_file(Workspace& workspace, Size size, const Path& path) {
    const auto progress = [&](std::string_view /*stage*/, float share) {
        workspace.shell.set_title(fmt::format("Exporting {:.0f}% - Burnish", share * 100));
        for (ShellEvents events; (events = workspace.shell.take_events(0)).any;) {
            if (events.key == escape_key || events.quit) throw usage_error("The export was cancelled.");
        }
    };
    Document& document = workspace.document;
    if (document.attempt([&] { export_picture(document, size, path, progress); }))
        document.tell("Saved " + to_text(path));
}

/// While it lives, the renderer is the video's.
class VideoJob {
public:
    VideoJob(Workspace& workspace, const VideoOptions& options, const Path& path)
        : workspace_(workspace),
          path_(path),
          video_(workspace.document.side_view(), video_frames(workspace.document, options), path, options.fps) {
        workspace_.exporting = true;
    }
    VideoJob(const VideoJob&) = delete;
    VideoJob& operator=(const VideoJob&) = delete;
    ~VideoJob() {
        workspace_.exporting = false;
        workspace_.document.redraw();
    }

    /// Returns whether it is over.
    bool show() {
        constexpr double ms_between_updates = 50;
        const bool going = workspace_.document.attempt([&] {
            for (const Stopwatch watch; !video_.finished() && watch.ms() < ms_between_updates;) done_ = video_.step();
        });
        if (video_.finished()) workspace_.document.tell("Saved " + to_text(path_));
        ImGui::ProgressBar(done_);
        return button({"Cancel"}) || !going || video_.finished();
    }

private:
    Workspace& workspace_;
    Path path_;
    VideoExport video_;
    float done_ = 0;
};

}  // namespace

void ask_to_export_picture(Workspace& workspace) {
    const Size shown = workspace.document.settings.size;
    const auto size = std::make_shared<Size>(shown);
    const auto accept = [&workspace, size](const Path& path) {
        holds_linear(path);  // It knows the extensions.
        check_export(workspace.document, path);
        // ImGui shows a new dialog from its second frame on.
        workspace.modal.open("Exporting " + to_text(path), [&workspace, size, path, frames = 0](char) mutable {
            show_text("The window's title shows the progress. Escape cancels.", ImGuiCol_TextDisabled);
            if (++frames < 3) return false;
            render_to_file(workspace, *size, path);
            return true;
        });
    };
    workspace.modal.open("Export a picture as .png, .jpg, .exr or .npy",
                         FileBrowser({"Export", unused_name(workspace.document.source(), ".png"), accept, ".png",
                                      [=] { size_controls(*size, shown); }}));
}

void ask_to_export_video(Workspace& workspace) {
    const Document& document = workspace.document;
    const Size shown = document.settings.size;
    const auto options = std::make_shared<VideoOptions>(
        VideoOptions{.size = shown, .quality = std::min(document.settings.quality, Quality::realtime)});
    if (document.has_time()) options->motion = VideoOptions::Motion::animation;
    const auto accept = [&workspace, options](const Path& path) {
        if (!names_video(path)) throw usage_error("The name of a video ends in .mp4, .webm or .gif.");
        check_export(workspace.document, path);
        workspace.modal.open(
            "Exporting " + to_text(path),
            [job = std::make_shared<VideoJob>(workspace, *options, path)](char) { return job->show(); });
    };
    const auto controls = [=] {
        video_controls(*options);
        size_controls(options->size, shown);
    };
    workspace.modal.open("Export a video as .mp4, .webm or .gif",
                         FileBrowser({"Export", unused_name(document.source(), ".mp4"), accept, ".mp4", controls}));
}

}  // namespace burnish::app
