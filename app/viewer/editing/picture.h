// Keeps the picture up to date: quickly while things move, then as well as it can, and then not at all.
#pragma once

#include "viewer/editing/document.h"

namespace burnish::app {

class Picture {
public:
    enum class Phase : std::uint8_t { empty, moving, refining, still };

    /// Draws one more frame of the document, unless the picture is finished.
    void advance(Document& document);

    [[nodiscard]] Phase phase() const { return phase_; }
    /// "moving", "refining 40%" or "still".
    [[nodiscard]] std::string status() const;
    [[nodiscard]] bool at_rest() const { return phase_ == Phase::still || phase_ == Phase::empty; }
    /// Whether its pixels and nodes are those of the document's present size and layout.
    [[nodiscard]] bool is_of(const Document& document) const;
    /// Whether it has stopped moving, and the document has not changed since.
    [[nodiscard]] bool rests_on(const Document& document) const;

    /// Of the last frames that were drawn while moving, the oldest first.
    [[nodiscard]] const std::deque<FrameStats>& history() const { return history_; }

private:
    void draw(Document& document);

    Phase phase_ = Phase::empty;
    float progress_ = 0;
    Settings drawn_;
    std::optional<Settings> last_good_;
    std::uint64_t revision_ = 0;
    std::uint64_t layouts_ = 0;
    Stopwatch since_change_;
    std::deque<FrameStats> history_;
};

/// The settings of the picture at rest: `still`, unless the user has asked for `plain`.
Settings resting_settings(Settings settings);

}  // namespace burnish::app
