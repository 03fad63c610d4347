// The views that one frame draws together, as the tiles of an atlas.
#pragma once

#include "render/core/frame.h"

namespace burnish::render {

/// What a view does not share with the others.
struct ViewTile {
    Viewpoint viewpoint;     ///< With its planes filled in.
    Box bounds;              ///< As in Frame.
    std::uint32_t pose = 0;  ///< Which of the scene's ViewInstances it sees.
    float env_rotation = 0;
    float env_intensity = 1;
    std::optional<glm::mat4> flow_clip_from_world;
};

/// Calls `work` with 0 to count - 1, on all cores if there are enough of them to pay for that.
void for_each_view(std::size_t count, const std::function<void(std::size_t)>& work);

class ViewTiles {
public:
    ViewTiles() = default;
    /// The atlas has at most `most_rows` rows, and every row is full, so the last few tiles may be left out.
    ViewTiles(std::vector<ViewTile> tiles, std::uint32_t most_rows);
    /// Keeps at most the first `count`.
    void truncate(std::size_t count);

    /// Turns a frame of the first view into a frame of all the views. If its jitter or size is new, this replaces the
    /// cameras, so earlier frames must not be used any more.
    void spread(Frame& frame);

    [[nodiscard]] std::size_t size() const { return tiles_.size(); }
    [[nodiscard]] const ViewTile& operator[](std::size_t index) const { return tiles_[index]; }
    /// For each view of the last frame.
    [[nodiscard]] std::span<const hlsl::FrameConstants> cameras() const { return cameras_; }
    /// Identifies this set of tiles, for caches. No other set has the same.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }

private:
    void place_cameras(const Frame& frame);
    void set_layout(hlsl::FrameConstants& constants) const;

    std::vector<ViewTile> tiles_;
    std::uint32_t most_rows_ = 1;
    std::uint32_t column_shift_ = 0;
    std::uint64_t serial_ = 0;
    std::vector<hlsl::FrameConstants> cameras_;
    gpu::Buffer rows_;
};

}  // namespace burnish::render
