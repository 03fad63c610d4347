// Draws a video frame by frame, for the command line and the viewer.
#pragma once

#include <burnish/renderer.h>

#include "common/video_file.h"

namespace burnish::app {

/// Those that a node of the scene holds, in their order.
std::vector<Viewpoint> cameras_of_scene(World& world, Settings settings);

/// How long a path through cameras takes, unless the user says otherwise.
double seconds_through(std::size_t cameras);

/// One that is given up before its last step leaves no file.
class VideoExport {
public:
    /// There must be a frame, and all must have one size.
    VideoExport(View& view, std::vector<Settings> frames, const Path& path, double fps);

    /// Adds a frame, and after the last one writes the file. Returns the share that is done.
    float step();
    [[nodiscard]] bool finished() const { return done_ == frames_.size(); }
    /// The one that all frames have, or the video would flicker.
    [[nodiscard]] Exposure exposure() const { return frames_.front().exposure; }

private:
    View& view_;
    std::vector<Settings> frames_;
    VideoFile file_;
    PendingPicture next_;
    std::size_t done_ = 0;
};

}  // namespace burnish::app
