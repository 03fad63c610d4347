#include "viewer/editing/picture.h"

#include <algorithm>

namespace burnish::app {
namespace {

/// A pause within a drag is not yet rest.
constexpr double rest_after_ms = 200;
constexpr std::size_t history_length = 120;

}  // namespace

Settings resting_settings(Settings settings) {
    if (settings.quality != Quality::plain) settings.quality = Quality::still;
    return settings;
}

void Picture::advance(Document& document) {
    if (document.empty()) {
        phase_ = Phase::empty;
        return;
    }
    const bool new_scene = std::exchange(revision_, document.revision()) != revision_;
    if (new_scene || document.settings != drawn_) {
        drawn_ = document.settings;
        layouts_ = document.layouts();
        phase_ = Phase::moving;
        since_change_.lap();
    } else if (phase_ == Phase::moving && since_change_.ms() > rest_after_ms) {
        phase_ = Phase::refining;
    }
    // What is loading will replace the picture, and would have to wait for each step of refining.
    if (at_rest() || (phase_ == Phase::refining && document.busy())) return;

    if (document.attempt([&] { draw(document); })) {
        last_good_ = drawn_;
        return;
    }
    if (document.lost()) return;
    // Such as the name of a camera that the scene does not have. If the old settings fail too, the picture rests.
    phase_ = Phase::still;
    if (last_good_) {
        last_good_->env = document.settings.env;
        document.settings = *std::exchange(last_good_, {});
    } else {
        document.reset_view();
    }
}

void Picture::draw(Document& document) {
    Renderer& renderer = document.renderer();
    if (phase_ == Phase::refining) {
        progress_ = renderer.refine(resting_settings(drawn_));
        if (progress_ >= 1) phase_ = Phase::still;
        return;
    }
    Settings quick = drawn_;
    quick.quality = std::min(quick.quality, Quality::realtime);
    quick.samples = 1;
    renderer.draw(quick);
    history_.push_back(renderer.stats());
    if (history_.size() > history_length) history_.pop_front();
}

bool Picture::is_of(const Document& document) const {
    return phase_ != Phase::empty && layouts_ == document.layouts() && drawn_.size == document.settings.size;
}

bool Picture::rests_on(const Document& document) const {
    return is_of(document) && phase_ != Phase::moving && revision_ == document.revision() &&
           drawn_ == document.settings;
}

std::string Picture::status() const {
    if (phase_ == Phase::refining) return fmt::format("refining {:.0f}%", progress_ * 100);
    return phase_ == Phase::moving ? "moving" : phase_ == Phase::still ? "still" : "empty";
}

}  // namespace burnish::app
