// Pictures and videos of the viewer's document.
#pragma once

#include "viewer/editing/document.h"

namespace burnish::app {

struct VideoOptions {
    enum class Motion : std::uint8_t { turntable, animation, cameras };
    Motion motion = Motion::turntable;
    float seconds = 4;  ///< An animation has its own length.
    float fps = 30;
    Size size;
    Quality quality = Quality::realtime;
};

/// Each frame's settings. Throws if the scene lacks what the motion needs.
std::vector<Settings> video_frames(Document& document, const VideoOptions& options);

/// Throws unless a picture or a video may be written there.
void check_export(const Document& document, const Path& path);

/// The picture at rest. `progress` may throw, to give up.
void export_picture(Document& document, Size size, const Path& path, const ProgressCallback& progress);

/// A name beside `source` that no file has yet.
Path unused_name(const Path& source, std::string_view extension);

}  // namespace burnish::app
