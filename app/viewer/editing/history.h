// The edits that can be undone and redone, and whether they have been saved.
#pragma once

#include <burnish/scene_draft.h>

#include <deque>
#include <variant>

namespace burnish::app {

struct SettingValue {
    std::string name;
    std::string text;
};
struct MaterialValue {
    std::string key;
    Material material;
};
struct LightValue {
    std::string key;
    Light light;
};
struct NodeValue {
    DraftNode node;
    Transform transform;
    bool visible = true;
};

/// What one side of an edit looks like.
struct EditState {
    SceneDraft draft;
    /// What the renderer must be told to show that draft. Without a value, the draft is loaded.
    std::variant<std::monostate, SettingValue, MaterialValue, LightValue, NodeValue> value;
};

struct Edit {
    std::string label;
    EditState before;
    EditState after;
    /// What a deletion takes away besides, and undoing it brings back.
    std::optional<DraftNode> selected;
    std::string variant;
};

class History {
public:
    static constexpr std::size_t most_edits = 500;

    /// Until end_gesture(), further edits of a value with the same label join this one: a drag is undone at once.
    void record(Edit edit);
    void end_gesture() { in_gesture_ = false; }

    /// Null if there is none.
    [[nodiscard]] const Edit* to_undo() const { return done_ > 0 ? &edits_[done_ - 1] : nullptr; }
    [[nodiscard]] const Edit* to_redo() const { return done_ < edits_.size() ? &edits_[done_] : nullptr; }
    /// For when that edit has been undone or redone.
    void step(bool forward);

    void mark_saved();
    [[nodiscard]] bool modified() const { return saved_ != done_; }

    /// For when the scene's files have changed, and with them what the edits left alone.
    void forget_values();

private:
    std::deque<Edit> edits_;
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_ = 0;  ///< Empty if no undoing leads back to it.
    bool in_gesture_ = false;
};

}  // namespace burnish::app
