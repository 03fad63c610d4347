// As many neighbouring views of a batch as one frame can draw together, and the world as they need it.
#pragma once

#include "render/core/view_tiles.h"
#include "render/frame_passes.h"
#include "render/world/view_poses.h"

namespace burnish::render {

/// While this lives, the world is posed for its views.
class Slice {
public:
    /// Takes at least the view `first`, and at most `most` from there on.
    Slice(World& world, FramePasses& passes, const Settings& settings, const ViewBatch& batch, std::size_t first,
          std::size_t most);
    ~Slice() { world_.set_view_instances({}); }
    Slice(const Slice&) = delete;
    Slice& operator=(const Slice&) = delete;

    /// Those of its first view.
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] ViewTiles& tiles() { return tiles_; }
    [[nodiscard]] const PreviousPose& flow_pose() const { return flow_pose_; }
    /// Whether it would have had more views, but for the size of their shadow maps.
    [[nodiscard]] bool cut_by_shadows() const { return cut_by_shadows_; }

private:
    /// What the outputs need the views to have in common.
    struct Needs {
        bool alone = false;
        bool same_pose = false;
        bool same_rotation = false;
        bool same_intensity = false;
        glm::uvec2 cells{0};  ///< Of real-time global illumination, in whole tiles.
        bool flow = false;
        bool traced = false;
        std::optional<Settings> lit;  ///< Of an output that has shadows.
        std::uint32_t texels_across_pixel = 1;
    };

    [[nodiscard]] Needs find_needs() const;
    [[nodiscard]] glm::uvec2 tile_texels(const Needs& needs) const;
    [[nodiscard]] std::size_t most_views(const Needs& needs) const;
    [[nodiscard]] bool can_join(std::size_t view, const Needs& needs, bool own_poses) const;
    [[nodiscard]] std::optional<double> flow_time(std::size_t view) const;
    std::vector<ViewTile> pose_world(const Needs& needs, std::size_t most);
    void remember_flow_pose(bool own_poses, std::span<const std::size_t> poses);
    void place_cameras(std::span<ViewTile> tiles, std::span<const Box> own_bounds, bool flow) const;

    World& world_;
    const Settings& shared_;
    const ViewBatch& batch_;
    std::size_t first_;
    Settings settings_;
    PreviousPose flow_pose_;
    std::optional<PinnedNodes> pins_;
    ViewTiles tiles_;
    bool cut_by_shadows_ = false;
};

}  // namespace burnish::render
