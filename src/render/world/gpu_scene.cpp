#include "render/world/gpu_scene.h"

#include <burnish/view_batch.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/viewpoint.h"

namespace burnish::render {
namespace {

/// In radii of the scene. Up to this far from the origin, floats lose at most 4 bits.
constexpr double farthest_origin = 16;

}  // namespace

GpuScene::GpuScene(gpu::Graph& graph, const Tuning& tuning, Assets& assets, Versions versions,
                   std::optional<glm::dvec3> origin)
    : graph_(graph),
      tuning_(tuning),
      assets_(assets),
      versions_{versions.shape + 1, versions.pose + 1, versions.coverage + 1, versions.appearance + 1},
      origin_(origin.value_or(glm::dvec3(0))),
      has_origin_(origin.has_value()) {
    posed_.mark_everything();
}

void GpuScene::remove_node(int node) {
    const GpuMesh* mesh = instances_.remove(node);
    if (mesh == nullptr) return;
    thinned_meshes_.insert(mesh->index);
    ++versions_.shape;
}

/// They get their instances again later in the update.
void GpuScene::take_nodes_off(GpuMesh& mesh) {
    while (!mesh.nodes.empty()) {
        to_add_.insert(mesh.nodes.back());
        remove_node(mesh.nodes.back());
    }
}

/// For a mesh whose vertices have changed.
void GpuScene::update_mesh(GpuMesh& mesh) {
    const auto moves = [](const MeshPart& part) {
        return part.geometry && (part.geometry->placement().flags & hlsl::INSTANCE_DEFORMED) != 0;
    };
    meshes_.set_edited(mesh.index, !mesh.nodes.empty());
    const bool moved_before = std::ranges::all_of(mesh.parts, moves);
    const bool rewritten = !mesh.nodes.empty() && meshes_.rewrite(mesh);
    // No view has kept the last positions of vertices that move for the first time, so their instances are born anew.
    if (!rewritten || !moved_before) take_nodes_off(mesh);
    if (!rewritten) return meshes_.remove(mesh);
    for (const int node : mesh.nodes) to_pose_.insert(node);
    if (meshes_.use_materials(mesh)) update_materials_of(mesh);
}

/// For a mesh that may have other materials, or whose materials are drawn in another way.
void GpuScene::update_materials_of(GpuMesh& mesh) {
    if (mesh.nodes.empty()) return;
    if (!meshes_.is_current(mesh, mesh.planned_copies)) {
        take_nodes_off(mesh);
        instances_.relist();
        return meshes_.remove(mesh);
    }
    meshes_.use_materials(mesh);
    for (const int node : mesh.nodes) {
        if (instances_.update_materials(node)) ++versions_.shape;
    }
    patches_.invalidate_bins();
}

/// Returns the meshes whose instances are out of date.
IndexSet<> GpuScene::update_materials(const std::vector<int>& changed) {
    IndexSet<> meshes;
    for (const int index : changed) {
        const std::uint32_t number = material_number(index);
        const Materials::Change change = materials_.update(number);
        const std::set<int>& users = materials_.users(number);
        ++versions_.appearance;
        if (change.coverage && !users.empty()) ++versions_.coverage;
        if (!change.instances) continue;
        for (const int mesh : users) meshes.insert(mesh);
    }
    return meshes;
}

/// Follows the changed materials that are displaced, or were. Adds the meshes that must be cut anew to `outdated`.
void GpuScene::update_displacement(const std::vector<int>& changed, IndexSet<>& outdated) {
    for (const int index : changed) {
        const std::uint32_t number = material_number(index);
        if (materials_[number].texture(Slot::displacement).image == no_index &&
            materials_.program_of(number) == nullptr)
            continue;
        const bool resized = patches_.read_material(number);
        for (const int user : materials_.users(number)) {
            const GpuMesh& mesh = *meshes_.find(user);
            if (!meshes_.is_current(mesh, mesh.planned_copies)) outdated.insert(user);
            for (const int node : resized ? std::span(mesh.nodes) : std::span<const int>()) to_pose_.insert(node);
        }
    }
}

void GpuScene::add_nodes() {
    const std::vector<Node>& all = posed_.scene().nodes;
    const auto draws = [&](int node) { return all[node].mesh != no_index && all[node].in_scene; };
    std::map<int, GpuMeshes::Wanted> new_copies;
    for (const int node : to_add_.list()) {
        if (!draws(node)) continue;
        GpuMeshes::Wanted& added = new_copies[all[node].mesh];
        added.copies += copies_of(all[node]);
        added.scale = std::max(added.scale, glm::length(posed_.world_from_node(node)[0]));
    }
    std::vector<GpuMeshes::Wanted> missing;
    for (const auto& [index, added] : new_copies) {
        GpuMesh* mesh = meshes_.find(index);
        const std::uint64_t copies = added.copies + (mesh != nullptr ? mesh->copies : 0);
        if (mesh != nullptr && meshes_.is_current(*mesh, copies)) continue;
        missing.push_back({index, copies, added.scale});
        if (mesh == nullptr) continue;
        take_nodes_off(*mesh);
        meshes_.remove(*mesh);
    }
    meshes_.add(missing);
    for (const auto& [index, added] : new_copies) meshes_.use_materials(*meshes_.find(index));

    std::vector<int> nodes = to_add_.take();
    if (!std::ranges::is_sorted(nodes)) std::ranges::sort(nodes);
    if (!new_copies.empty()) ++versions_.shape;
    for (const int node : nodes) {
        if (!draws(node)) continue;
        instances_.add(node, *meshes_.find(all[node].mesh), static_cast<std::uint32_t>(versions_.shape));
        to_pose_.insert(node);
    }
    for (const int index : thinned_meshes_.take()) {
        GpuMesh* mesh = meshes_.find(index);
        if (mesh != nullptr && mesh->nodes.empty()) meshes_.release_materials(*mesh);
    }
}

/// Makes anew those of these meshes, or of all, that need it, and gives waiting nodes their instances.
void GpuScene::update_meshes(IndexSet<> outdated, bool all) {
    for (int index = 0; all && index < std::ssize(posed_.scene().meshes); ++index) outdated.insert(index);
    for (const int index : outdated.list()) {
        if (GpuMesh* mesh = meshes_.find(index)) update_materials_of(*mesh);
    }
    add_nodes();
}

/// `reshaped` says that instances have come or gone. Only then can the origin move, so that no animation does it.
void GpuScene::pose_nodes(bool reshaped) {
    bool moved = false;
    for (const int node : to_pose_.list()) moved |= instances_.pose(node, origin_);
    to_pose_.clear();
    if (moved) ++versions_.pose;
    if (moved || reshaped) bounds_ = instances_.bounds();

    const bool strayed =
        reshaped && !bounds_.empty() && glm::distance(bounds_.center(), origin_) > farthest_origin * bounds_.radius();
    if (std::exchange(has_origin_, true) && !strayed) return;
    origin_ = bounds_.center();
    deformation_.cancel();
    for (int node = 0; node < std::ssize(posed_.scene().nodes); ++node) instances_.pose(node, origin_);
    bounds_ = instances_.bounds();
    ++versions_.pose;
}

void GpuScene::set_time(double time) {
    materials_.set_clock(origin_, time);
    if (std::exchange(time_, time) == time) return;
    if (materials_.any_shader(&ShaderTraits::shades_by_time)) ++versions_.appearance;
    const auto cuts_by_time = [](const Bin& bin) {
        return bin.has(&ShaderTraits::shades_by_time) && bin.has(&ShaderTraits::cuts);
    };
    if (materials_.any_bin(cuts_by_time)) ++versions_.coverage;
    patches_.invalidate_copies(&ShaderTraits::displaces_by_time);
}

const gpu::Buffer& GpuScene::instance_ids() const {
    if (instance_ids_ && numbered_shape_ == versions_.shape) return instance_ids_;
    const std::vector<std::uint32_t> first_ids = first_instance_ids(posed_.scene());
    std::vector<std::uint32_t> ids(instances_.all().size());
    for (const Instances::Drawn& part : instances_.drawn())
        std::iota(&ids[part.first], &ids[part.first] + part.copies, first_ids[part.node]);
    instance_ids_ = graph_.create_buffer("instance ids", ids, DXGI_FORMAT_R32_UINT);
    numbered_shape_ = versions_.shape;
    return instance_ids_;
}

void GpuScene::update(int variant, const MeshOptions& options, double time) {
    for (const std::uint64_t serial : assets_.take_changed_textures()) {
        patches_.invalidate(serial);
        meshes_.invalidate(serial);
        for (const std::uint32_t number : materials_.invalidate(serial)) posed_.mark_material(material_index(number));
    }
    const SceneChanges changes = posed_.update();
    const Versions before = versions_;
    if (changes.cameras) cameras_ = camera_nodes(posed_.scene());
    for (const int node : changes.nodes) to_pose_.insert(node);
    for (const int node : changes.replaced_nodes) {
        remove_node(node);
        to_add_.insert(node);
    }

    IndexSet<> outdated = update_materials(changes.materials);
    for (const int index : changes.meshes) {
        if (GpuMesh* mesh = meshes_.find(index)) update_mesh(*mesh);
    }
    update_displacement(changes.materials, outdated);
    const bool other_options = meshes_.choose(variant, options);
    const bool first_levels = meshes_.want_levels(cull_items().triangles());
    update_meshes(std::move(outdated), other_options || first_levels);
    if (meshes_.want_levels(cull_items().triangles())) update_meshes({}, true);  // The scene has grown.
    pose_nodes(versions_.shape != before.shape);
    set_time(time);

    if (versions_.triangles() != before.triangles()) graph_.pass("update");
    materials_.flush();
    geometry_.flush(graph_);
    instances_.flush(graph_);
    lights_.update(graph_, posed_, changes, origin_);
    deformation_.run(graph_, geometry());
    if (!assets_.programs().empty() && materials_.any_shader(&ShaderTraits::reads_instance)) (void)instance_ids();
    if (!patches_.empty() && patches_.update_copies(bindings())) ++versions_.pose;
}

void GpuScene::set_view_instances(ViewInstances instances) {
    if (instances.count + view_instances_.count > 0) ++versions_.pose;
    view_instances_ = std::move(instances);
}

float GpuScene::lod_error(const Settings& settings) const {
    // Depth, ids and the like stay exact unless levels are asked for.
    if (!meshes_.wants_levels() || (settings.lod != Lod::on && !shows_radiance(settings.show))) return 0;
    // More samples resolve more.
    return settings.lod_error / std::sqrt(static_cast<float>(settings.samples.value_or(1)));
}

gpu::Bindings GpuScene::bindings() const {
    return geometry().bindings() + materials_.bindings() +
           gpu::Bindings{{"instances", view_instances_.count > 0 ? view_instances_.all : instances_.buffer()},
                         {"instance_ids", instance_ids_},
                         {"instance_nodes", instances_.nodes()},
                         {"posed_slots", view_instances_.slots},
                         {"posed_sources", view_instances_.sources}};
}

}  // namespace burnish::render
