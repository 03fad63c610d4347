#include "render/core/view_tiles.h"

#include <atomic>

#include "mesh/parallel.h"
#include "render/core/camera.h"
#include "render/core/rows.h"

namespace burnish::render {
namespace {

static_assert(sizeof(hlsl::FrameConstants) == hlsl::FRAME_ROWS * sizeof(glm::uvec4));

std::uint64_t next_tiles_serial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

}  // namespace

void for_each_view(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::uint32_t in_task = 32;
    parallel_for(gpu::divide_up(count, in_task), [&](std::size_t task) {
        for (std::size_t index = task * in_task; index < std::min(count, (task + 1) * in_task); ++index) work(index);
    });
}

Frame Frame::view(std::size_t index) const {
    if (tiles == nullptr) return {graph, tuning, settings, viewpoint, origin, bounds, tight_bounds, constants};
    const ViewTile& tile = (*tiles)[index];
    return {graph, tuning, settings, tile.viewpoint, origin, tile.bounds, tight_bounds, tiles->cameras()[index]};
}

ViewTiles::ViewTiles(std::vector<ViewTile> tiles, std::uint32_t most_rows)
    : tiles_(std::move(tiles)), most_rows_(most_rows), serial_(next_tiles_serial()) {
    truncate(tiles_.size());
}

/// Takes as few columns as possible, because the views that do not fill a last row are left out.
void ViewTiles::truncate(std::size_t count) {
    count = std::min(count, tiles_.size());
    for (column_shift_ = 0; count >> column_shift_ > most_rows_;) ++column_shift_;
    tiles_.resize(count >> column_shift_ << column_shift_);
    if (cameras_.size() != tiles_.size()) cameras_.clear();
}

void ViewTiles::set_layout(hlsl::FrameConstants& constants) const {
    constants.atlas_size = constants.size * glm::uvec2(1U << column_shift_, tiles_.size() >> column_shift_);
    constants.column_shift = column_shift_;
}

void ViewTiles::place_cameras(const Frame& frame) {
    cameras_.resize(tiles_.size());
    for_each_view(tiles_.size(), [&](std::size_t index) {
        const ViewTile& tile = tiles_[index];
        hlsl::FrameConstants& camera = cameras_[index];
        camera = camera_constants(tile.viewpoint, frame.origin, frame.settings.size, frame.constants.jitter);
        camera.previous_clip_from_world = tile.flow_clip_from_world.value_or(camera.steady_clip_from_world);
        camera.scene_radius = static_cast<float>(tile.bounds.radius());
        camera.env_rotation = environment_rotation(tile.env_rotation);
        camera.env_intensity = tile.env_intensity;
        set_layout(camera);
    });
    if (tiles_.size() == 1) return;
    frame.graph.pass("cameras");
    rows_ = upload_scratch(frame.graph, "cameras", std::as_bytes(std::span(cameras_)), sizeof(glm::uvec4),
                           DXGI_FORMAT_R32G32B32A32_UINT);
}

void ViewTiles::spread(Frame& frame) {
    const hlsl::FrameConstants shared = frame.constants;
    if (cameras_.empty() || cameras_.front().jitter != shared.jitter || cameras_.front().size != shared.size)
        place_cameras(frame);
    frame.constants = cameras_.front();
    frame.constants.samples = shared.samples;
    frame.constants.index = shared.index;
    frame.constants.show = shared.show;
    frame.viewpoint = tiles_.front().viewpoint;
    frame.bounds = tiles_.front().bounds;
    frame.bindings = {{"frame", frame.graph.constants(frame.constants)}, {"view_rows", rows_}};
    frame.tiles = this;
    frame.views = static_cast<std::uint32_t>(tiles_.size());
}

}  // namespace burnish::render
