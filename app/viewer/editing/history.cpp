#include "viewer/editing/history.h"

#include <utility>

namespace burnish::app {

void History::record(Edit edit) {
    const bool can_be_dragged = !std::holds_alternative<std::monostate>(edit.after.value);
    if (std::exchange(in_gesture_, can_be_dragged) && can_be_dragged && edits_.back().label == edit.label) {
        edits_.back().after = std::move(edit.after);
        return;
    }
    edits_.resize(done_);
    if (saved_ > done_) saved_.reset();
    edits_.push_back(std::move(edit));
    if (edits_.size() > most_edits) {
        edits_.pop_front();
        saved_ = saved_ > 0U ? std::optional(*saved_ - 1) : std::nullopt;
    }
    done_ = edits_.size();
}

void History::step(bool forward) {
    done_ = forward ? done_ + 1 : done_ - 1;
    end_gesture();
}

void History::mark_saved() {
    saved_ = done_;
    end_gesture();
}

void History::forget_values() {
    for (Edit& edit : edits_) {
        if (!std::holds_alternative<SettingValue>(edit.after.value)) edit.before.value = edit.after.value = {};
    }
    end_gesture();
}

}  // namespace burnish::app
