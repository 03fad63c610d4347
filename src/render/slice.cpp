#include "render/slice.h"

#include <algorithm>

#include "render/core/camera.h"
#include "render/frame_settings.h"
#include "render/tracing/path_tracer.h"
#include "render/user_passes.h"
#include "scene/viewpoint.h"

namespace burnish::render {
namespace {

/// These bound the tables that have an entry for each view and light, and for each view and instance that it poses.
constexpr std::size_t most_view_lights = 1U << 20;
constexpr std::size_t most_view_instances = 1U << 20;

Settings settings_of_view(Settings settings, const BatchView& view) {
    settings.viewpoint = view.viewpoint;
    settings.env_rotation = view.env_rotation.value_or(settings.env_rotation);
    settings.env_intensity = view.env_intensity.value_or(settings.env_intensity);
    if (view.time) settings.time = view.time;
    return settings;
}

}  // namespace

Slice::Slice(World& world, FramePasses& passes, const Settings& settings, const ViewBatch& batch, std::size_t first,
             std::size_t most)
    : world_(world),
      shared_(settings),
      batch_(batch),
      first_(first),
      settings_(with_preset(settings_of_view(settings, batch.views[first]))) {
    world.prepare(settings_);
    const Needs needs = find_needs();
    try {
        tiles_ = {pose_world(needs, std::min(most, most_views(needs))), max_picture_side / tile_texels(needs).y};
        if (!needs.lit || tiles_.size() == 1) return;
        Frame frame = world.frame(*needs.lit, world.outline(*needs.lit));
        tiles_.spread(frame);
        const std::uint32_t fitting = passes.views_that_fit(frame);
        cut_by_shadows_ = fitting < tiles_.size();
        tiles_.truncate(fitting);
    } catch (...) {
        world.set_view_instances({});
        throw;
    }
}

Slice::Needs Slice::find_needs() const {
    const auto& bins = world_.scene().materials().bins();
    // The tessellator chooses its factors, and spends its budget, for one camera.
    Needs needs{.alone = std::ranges::any_of(bins, [](const auto& bin) { return bin.second.patch_meshes > 0; })};
    needs.same_pose = world_.scene().materials().any_shader(&ShaderTraits::reads_instance);
    for (const Output& output : batch_.outputs) {
        Settings own = settings_;
        own.show = output.show;
        own = settle(own, world_.graph().device());
        const ShowNeeds shown = needs_of(own.show);
        const bool sun = shown.lights && shadowed_sun(world_.environment(), own);
        const bool traced = is_path_traced(own);
        needs.traced |= traced;
        needs.alone |= own.vrs || own.aperture || (traced && needs_raster_hits(world_.scene())) || !shown.scene ||
                       own.show == Show::motion || has_user_passes(world_.scene(), own);
        needs.same_pose |= own.indirect == true || (shown.composite && has_ground(own));
        // Soft boxes are lights of the world, placed around its bounds.
        if (shown.lights && world_.has_soft_boxes())
            needs.same_rotation = needs.same_intensity = needs.same_pose = true;
        if (traced) continue;  // Paths need no shadow maps, and turn the sun for each view.
        needs.same_rotation |= sun;
        needs.same_intensity |= sun;
        if (traces_in_real_time(own))
            needs.cells = cells_in_finished_picture(world_.scene(), own.size, world_.tuning());
        needs.flow |= own.show == Show::flow;
        if (own.aa == AntiAliasing::msaa) needs.texels_across_pixel = 2;
        if (shown.lights) needs.lit = own;
    }
    return needs;
}

/// The most that a view takes of any texture.
glm::uvec2 Slice::tile_texels(const Needs& needs) const {
    const glm::uvec2 texels = glm::uvec2(settings_.size.width, settings_.size.height) * needs.texels_across_pixel;
    return needs.traced ? (texels + PATH_TILE - 1U) / PATH_TILE * PATH_TILE : glm::max(texels, needs.cells);
}

std::size_t Slice::most_views(const Needs& needs) const {
    if (needs.alone) return 1;
    const GpuScene& scene = world_.scene();
    const glm::uvec2 texels = tile_texels(needs);
    const std::size_t width = texels.x;
    const std::size_t height = texels.y;
    const std::size_t samples = world_.tuning().atlas_samples / (needs.traced ? 4 : 1);  // A film has many layers.
    const std::size_t most =
        std::min({samples / (width * height), std::bit_floor(max_picture_side / width) * (max_picture_side / height),
                  world_.tuning().path_slots / std::max<std::size_t>(std::size_t{needs.cells.x} * needs.cells.y, 1),
                  std::size_t{D3D12_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION},
                  views_in_a_run(scene.cull_items().span(0, BUCKET_COUNT - 1).clusters),
                  most_view_lights / (scene.lights().all().size() + 1)});
    return std::max<std::size_t>(most, 1);
}

std::optional<double> Slice::flow_time(std::size_t view) const {
    const BatchView& own = batch_.views[view];
    return own.flow_to.time ? own.flow_to.time : own.time ? own.time : shared_.time;
}

bool Slice::can_join(std::size_t view, const Needs& needs, bool own_poses) const {
    const BatchView& own = batch_.views[view];
    return (own.time ? own.time : shared_.time) == settings_.time &&
           (!needs.flow || flow_time(view) == flow_time(first_)) &&
           (!needs.same_rotation || own.env_rotation.value_or(shared_.env_rotation) == settings_.env_rotation) &&
           (!needs.same_intensity || own.env_intensity.value_or(shared_.env_intensity) == settings_.env_intensity) &&
           (own_poses || same_pose(batch_.poses, view, first_));
}

/// Poses the world as the views flow to it. With `own_poses`, `poses` has the first view of each.
void Slice::remember_flow_pose(bool own_poses, std::span<const std::size_t> poses) {
    Settings then = settings_;
    then.time = flow_time(first_);
    const NodePoses nodes = flow_poses(batch_.poses);
    std::optional<PinnedNodes> pins;
    if (!own_poses) pins.emplace(world_.posed(), nodes, first_);
    world_.pose(then);
    flow_pose_.remember(world_.graph(), world_.scene());
    if (!own_poses) return;
    // An animation may have moved what is below the nodes.
    const RigidPoses rigid = RigidPoses::find(world_.posed(), world_.scene(), nodes.nodes).value();
    flow_pose_.replace_instances(rigid.place(world_.graph(), world_.scene(), nodes, poses).instances.all);
}

/// Views with different poses get instances of their own if they can. Otherwise all have one pose, and the world
/// itself is given that.
std::vector<ViewTile> Slice::pose_world(const Needs& needs, std::size_t most) {
    const NodePoses& nodes = batch_.poses;
    most = std::min(most, batch_.views.size() - first_);
    std::optional<RigidPoses> rigid;
    if (most > 1 && !needs.same_pose && !nodes.nodes.empty())
        rigid = RigidPoses::find(world_.posed(), world_.scene(), nodes.nodes);
    const std::size_t room =
        std::min(most_view_instances, (1U << hlsl::INSTANCE_BITS) - world_.scene().instances().all().size());
    if (rigid && rigid->size() > room) rigid.reset();

    std::vector<ViewTile> tiles(1);
    tiles.reserve(most);
    std::vector<std::size_t> poses{first_};
    for (std::size_t view = first_ + 1; view < first_ + most && can_join(view, needs, rigid.has_value()); ++view) {
        if (rigid && !same_pose(nodes, view, poses.back())) {
            if ((poses.size() + 1) * rigid->size() > room) break;
            poses.push_back(view);
        }
        tiles.push_back({.pose = static_cast<std::uint32_t>(poses.size() - 1)});
    }
    if (poses.size() == 1) rigid.reset();

    if (needs.flow) remember_flow_pose(rigid.has_value(), poses);
    pins_.emplace(world_.posed(), nodes, rigid ? std::nullopt : std::optional(first_));
    world_.prepare(settings_);
    RigidPoses::Placed placed{.bounds = {Box()}};
    if (rigid) placed = rigid->place(world_.graph(), world_.scene(), nodes, poses);
    world_.set_view_instances(placed.instances);
    place_cameras(tiles, placed.bounds, needs.flow);
    return tiles;
}

void Slice::place_cameras(std::span<ViewTile> tiles, std::span<const Box> own_bounds, bool flow) const {
    const GpuScene& scene = world_.scene();
    const Size size = settings_.size;
    for_each_view(tiles.size(), [&](std::size_t index) {
        const BatchView& view = batch_.views[first_ + index];
        ViewTile& tile = tiles[index];
        Box bounds = scene.bounds();
        bounds.add(own_bounds[tile.pose]);
        tile.viewpoint = complete_viewpoint(view.viewpoint, bounds, size);
        tile.bounds = {bounds.min - scene.origin(), bounds.max - scene.origin()};
        tile.env_rotation = view.env_rotation.value_or(shared_.env_rotation);
        tile.env_intensity = view.env_intensity.value_or(shared_.env_intensity);
        if (!flow || !view.flow_to.viewpoint) return;
        const Viewpoint target = complete_viewpoint(*view.flow_to.viewpoint, bounds, size);
        tile.flow_clip_from_world = camera_constants(target, scene.origin(), size, {0, 0}).clip_from_world;
    });
}

}  // namespace burnish::render
