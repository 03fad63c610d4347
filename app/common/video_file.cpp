#include "common/video_file.h"

#include <burnish/files.h>

#include <fstream>
#include <sstream>

namespace burnish::app {
namespace {

/// Players want half as many chroma samples, so an odd side is stretched by a pixel. The tags say what the values mean.
std::string yuv_options(std::string_view first_filters, std::string_view format) {
    return fmt::format(
        "-vf {}scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format={} "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        first_filters, format);
}

/// Empty if the path names no video.
std::string encoder_options(const Path& path, bool transparent) {
    const std::string extension = to_lower(to_text(path.extension()));
    if (extension == ".mp4") {
        return yuv_options(transparent ? "format=gbrap,premultiply=inplace=1," : "", "yuv420p") +
               " -c:v libx264 -preset veryfast -crf 17 -movflags +faststart -f mp4";
    }
    if (extension == ".webm") {
        return yuv_options("", transparent ? "yuva420p" : "yuv420p") +
               " -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 22 -b:v 0 -f webm";
    }
    if (extension != ".gif") return "";
    // A palette for each frame, since one for all would have ffmpeg keep every frame in memory. Choosing it from a
    // sample of the pixels, and an ordered dither, more than halve the time.
    return "-vf split[a][b];[a]scale=320:180:flags=neighbor,palettegen=stats_mode=single[p];"
           "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -f gif";
}

}  // namespace

bool names_video(const Path& path) {
    return !encoder_options(path, false).empty();
}

VideoFile::VideoFile(Path path, Size size, double fps, bool transparent) : path_(std::move(path)) {
    std::vector<std::string> arguments =
        split(fmt::format("-v error -y -f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i - {} -fflags +bitexact",
                          size.width, size.height, fps, encoder_options(path_, transparent)),
              ' ');
    arguments.push_back("file:" + to_text(encoded_.path()));
    try {
        ffmpeg_.emplace("ffmpeg", arguments);
    } catch (const Error& error) {
        throw file_error(path_, "a video needs ffmpeg on the PATH: apt install ffmpeg, or winget install ffmpeg ({})",
                         error.what());
    }
}

void VideoFile::end_encoder() {
    ffmpeg_->close_input();
    const ChildProcess::Ending ending = ffmpeg_->wait();
    if (!ending.success) throw file_error(path_, "cannot be written: ffmpeg ended with {}", ending.how);
}

void VideoFile::add(const Image& frame) {
    if (std::fwrite(frame.data.data(), 1, frame.data.size(), ffmpeg_->input()) == frame.data.size()) return;
    end_encoder();
    throw file_error(path_, "cannot be written: ffmpeg takes no more frames");
}

void VideoFile::finish() {
    end_encoder();
    std::ostringstream bytes;
    if (!(bytes << std::ifstream(encoded_.path(), std::ios::binary).rdbuf()))
        throw file_error(path_, "cannot be written: ffmpeg has made nothing");
    save_text(bytes.view(), path_);
}

}  // namespace burnish::app
