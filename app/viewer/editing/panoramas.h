// Thumbnails of environments, read one at a time on another thread.
#pragma once

#include <burnish/camera.h>
#include <burnish/image.h>

#include <future>
#include <map>

namespace burnish::app {

class PanoramaThumbnails {
public:
    static constexpr Size size{128, 64};

    /// For a value of Settings::env. It is empty until it has been read, and if it cannot be.
    const Image& of(const std::string& env);
    /// Returns whether one has arrived.
    bool update();

private:
    std::map<std::string, Image> known_;
    std::string awaited_;
    std::future<Image> reading_;
};

}  // namespace burnish::app
