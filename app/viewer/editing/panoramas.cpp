#include "viewer/editing/panoramas.h"

#include <burnish/scene_draft.h>

#include <algorithm>
#include <chrono>

namespace burnish::app {
namespace {

/// The boxes are lights of their own, which the panorama does not hold. These stand for them.
void sketch_soft_boxes(Image& thumbnail) {
    for (const std::size_t left : {14, 56, 94}) {
        for (std::size_t row = 12; row < 26; ++row)
            std::fill_n(&thumbnail.data.at((row * thumbnail.width + left) * 4), 18 * 4, std::uint8_t{245});
    }
}

Image panorama_thumbnail(const std::string& env) {
    try {
        Image thumbnail = thumbnail_of(load_environment(env).radiance, PanoramaThumbnails::size);
        if (env == "softbox") sketch_soft_boxes(thumbnail);
        return thumbnail;
    } catch (const std::exception&) {  // Picking it tells the user why.
        return {};
    }
}

}  // namespace

const Image& PanoramaThumbnails::of(const std::string& env) {
    static const Image none;
    if (const auto found = known_.find(env); found != known_.end()) return found->second;
    if (!reading_.valid()) reading_ = std::async(std::launch::async, panorama_thumbnail, awaited_ = env);
    return none;
}

bool PanoramaThumbnails::update() {
    if (!reading_.valid() || reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    known_[awaited_] = reading_.get();
    return true;
}

}  // namespace burnish::app
