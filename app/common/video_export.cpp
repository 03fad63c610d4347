#include "common/video_export.h"

#include <algorithm>

namespace burnish::app {

std::vector<Viewpoint> cameras_of_scene(World& world, Settings settings) {
    settings.orbit = settings.target = std::nullopt;
    std::vector<Viewpoint> cameras;
    const Scene& scene = world.scene();
    for (int camera = 0; camera < std::ssize(scene.cameras); ++camera) {
        const auto holds_it = [&](const Node& node) { return node.in_scene && node.camera == camera; };
        settings.camera = std::to_string(camera);
        if (std::ranges::any_of(scene.nodes, holds_it)) cameras.push_back(world.viewpoint(settings));
    }
    return cameras;
}

double seconds_through(std::size_t cameras) {
    constexpr double seconds_between_cameras = 2;
    return seconds_between_cameras * static_cast<double>(std::max<std::size_t>(cameras, 1) - 1);
}

VideoExport::VideoExport(View& view, std::vector<Settings> frames, const Path& path, double fps)
    : view_(view),
      frames_(std::move(frames)),
      file_(path, frames_.at(0).size, fps, frames_.at(0).background.kind == Background::Kind::transparent) {
    const Exposure shared = view_.meter(frames_);
    for (Settings& frame : frames_) frame.exposure = shared;
}

float VideoExport::step() {
    // The GPU draws each frame while ffmpeg takes the one before.
    const PendingPicture pending = done_ == 0 ? view_.start(frames_.front()) : next_;
    if (done_ + 1 < frames_.size()) next_ = view_.start(frames_[done_ + 1]);
    file_.add(view_.finish(pending));
    if (done_ + 1 == frames_.size()) file_.finish();
    return static_cast<float>(++done_) / static_cast<float>(frames_.size());
}

}  // namespace burnish::app
