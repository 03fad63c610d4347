#include "render/world/instances.h"

#include <algorithm>
#include <cmath>

#include "scene/vertices.h"

namespace burnish::render {

Box place_instance(hlsl::Instance& instance, const glm::dmat4& m, const Box& box, const glm::dvec3& origin,
                   bool shown) {
    const glm::dvec3 center = (box.min + box.max) * 0.5;
    const glm::dvec3 half = (box.max - box.min) * 0.5;
    Box placed;
    double scale = 0;
    double extent = 0;
    for (int row = 0; row < 3; ++row) {
        const glm::dvec3 axes(m[0][row], m[1][row], m[2][row]);
        const double shift = m[3][row] - origin[row];
        instance.world_from_mesh[row] = glm::vec4(axes, shift);
        const glm::dvec3 sizes(std::abs(axes.x), std::abs(axes.y), std::abs(axes.z));
        const double middle = glm::dot(axes, center) + m[3][row];
        const double reach = glm::dot(sizes, half);
        placed.min[row] = middle - reach;
        placed.max[row] = middle + reach;
        scale += sizes.x + sizes.y + sizes.z;
        extent += std::abs(shift) + reach;
    }
    shown = shown && !box.empty() && static_cast<float>(scale) > 0 && is_usable(scale + extent);
    const bool mirrored = glm::dot(glm::dvec3(m[0]), glm::cross(glm::dvec3(m[1]), glm::dvec3(m[2]))) < 0;
    instance.flags = (instance.flags & ~(hlsl::INSTANCE_MIRRORED | hlsl::INSTANCE_HIDDEN)) |
                     (mirrored ? hlsl::INSTANCE_MIRRORED : 0) | (shown ? 0 : hlsl::INSTANCE_HIDDEN);
    return shown ? placed : Box();
}

Instances::Part Instances::part_of(const Record& record, std::size_t index) {
    const MeshPart& shared = record.mesh->parts[index];
    const OwnPart* own = record.own.empty() ? nullptr : &record.own[index];
    const Placement* deformed = own != nullptr && own->copy ? &own->copy->placement() : nullptr;
    PatchMesh* patch_mesh = (own != nullptr && own->patch_mesh ? own->patch_mesh : shared.patch_mesh).get();
    const GeometryPool::Entry& drawn = patch_mesh != nullptr ? *patch_mesh->copy
                                       : deformed != nullptr ? *own->copy
                                                             : *shared.geometry;
    return {shared, deformed, patch_mesh, drawn.placement(),
            record.first + static_cast<std::uint32_t>(index) * record.copies};
}

void Instances::make_own_parts(int node, Record& record) {
    GpuMesh& mesh = *record.mesh;
    const Scene& scene = scene_.scene();
    for (std::size_t index = 0; index < mesh.parts.size(); ++index) {
        MeshPart& part = mesh.parts[index];
        if (!part.deformation || !is_deformed(scene.nodes[node], scene.meshes[mesh.index].primitives[part.primitive])) {
            if (!part.patches) continue;
            const bool apart = part.recipe && part.recipe->for_each_node;
            if (apart) record.own.resize(mesh.parts.size());
            std::shared_ptr<PatchMesh>& patch_mesh = apart ? record.own[index].patch_mesh : part.patch_mesh;
            if (!patch_mesh) patch_mesh = patches_.add(part.patches, part.material, std::nullopt, mesh.planned_copies);
            continue;
        }
        record.own.resize(mesh.parts.size());
        OwnPart& own = record.own[index];
        own.copy = geometry_.add_deformed_copy(part.geometry->placement(), part.deformation->clusters,
                                               part.deformation->job.writes_extras != 0);
        if (part.patches)
            own.patch_mesh = patches_.add(part.patches, part.material, own.copy->placement(), mesh.planned_copies);
    }
}

std::uint32_t Instances::write_material(const Part& part, std::uint32_t copies) {
    const Material& material = materials_[part.shared.material];
    const bool patched = part.patch_mesh != nullptr && part.patch_mesh->patched;
    const std::uint32_t flags = part.drawn.flags | instance_flags(material) | (patched ? hlsl::INSTANCE_PATCHED : 0);
    for (std::uint32_t index = part.first; index < part.first + copies; ++index) {
        hlsl::Instance& instance = instances_.edit(index);
        instance.flags = flags | (instance.flags & (hlsl::INSTANCE_MIRRORED | hlsl::INSTANCE_HIDDEN));
        instance.material = part.shared.material;
        instance.bin = materials_.bin_of(part.shared.material).number;
        instance.extras_offset = part.drawn.extras_offset;
    }
    return bucket_of(flags, is_transparent(material));
}

void Instances::add(int node, GpuMesh& mesh, std::uint32_t birth) {
    const Node& source = scene_.scene().nodes[node];
    const std::uint32_t copies = copies_of(source);
    const std::optional<std::uint64_t> first = space_.allocate(mesh.parts.size() * copies);
    if (!first) throw Error(Error::Kind::input, "the scene draws more than 16,777,216 primitives: split it");
    records_.resize(scene_.scene().nodes.size());
    Record& record = records_[node] = {&mesh, static_cast<std::uint32_t>(*first), copies,
                                       static_cast<std::uint32_t>(mesh.nodes.size()), !source.instances.empty()};
    mesh.nodes.push_back(node);
    mesh.copies += copies;
    make_own_parts(node, record);

    if (runs_.size() < space_.end()) runs_.resize(space_.end());
    for (std::size_t index = 0; index < mesh.parts.size(); ++index) {
        const Part part = part_of(record, index);
        if (part.patch_mesh != nullptr) {
            if (part.patch_mesh->instances.empty()) patches_.read_material(*part.patch_mesh);
            patches_.add_instances(*part.patch_mesh, part.first, copies);
        }
        runs_[part.first] = cull_list_.add(write_material(part, copies), part.first, copies, part.drawn);
        for (std::uint32_t instance = part.first; instance < part.first + copies; ++instance) {
            nodes_.edit(instance) = node;
            births_.edit(instance) = birth;
        }
    }
}

GpuMesh* Instances::remove(int node) {
    if (!has(node)) return nullptr;
    const Record record = std::exchange(records_[node], {});
    GpuMesh& mesh = *record.mesh;
    for (std::size_t index = 0; index < mesh.parts.size(); ++index) {
        const Part part = part_of(record, index);
        cull_list_.remove(runs_[part.first], record.copies, part.drawn);
        if (part.patch_mesh != nullptr) patches_.remove_instances(*part.patch_mesh, part.first);
    }
    space_.free(record.first, mesh.parts.size() * record.copies);
    boxes_.set(node, {});
    mesh.copies -= record.copies;
    mesh.nodes[record.place] = mesh.nodes.back();
    records_[mesh.nodes.back()].place = record.place;
    mesh.nodes.pop_back();
    return &mesh;
}

bool Instances::update_materials(int node) {
    const Record& record = records_[node];
    bool reshaped = false;
    for (std::size_t index = 0; index < record.mesh->parts.size(); ++index) {
        const Part part = part_of(record, index);
        const hlsl::Instance last = all()[part.first];
        const bool other_bucket = write_material(part, record.copies) != runs_[part.first].bucket;
        const hlsl::Instance& next = all()[part.first];
        const bool other_mask = (next.flags & hlsl::INSTANCE_MASKED) != 0 && next.material != last.material;
        reshaped = reshaped || other_bucket || other_mask || next.flags != last.flags;
        relist_ = relist_ || other_bucket;
        if (part.patch_mesh != nullptr) part.patch_mesh->stale = true;  // Its table may hold another sampler now.
    }
    return reshaped;
}

bool Instances::pose(int node, const glm::dvec3& origin) {
    if (!has(node)) return false;
    const Record& record = records_[node];
    Box node_box;
    for (std::size_t index = 0; index < record.mesh->parts.size(); ++index) {
        const Part part = part_of(record, index);
        const auto place = [&](const glm::dmat4& world_from_mesh, Box box) {
            if (part.patch_mesh != nullptr)
                box = {box.min - part.patch_mesh->reach(), box.max + part.patch_mesh->reach()};
            const auto place_copy = [&](std::uint32_t copy, const glm::dmat4& matrix) {
                node_box.add(
                    place_instance(instances_.edit(part.first + copy), matrix, box, origin, scene_.shown(node)));
            };
            if (!record.has_matrices) return place_copy(0, world_from_mesh);
            for (std::uint32_t copy = 0; copy < record.copies; ++copy)
                place_copy(copy, world_from_mesh * to_glm(scene_.scene().nodes[node].instances[copy]));
        };
        if (part.shared.recipe && part.shared.recipe->for_each_node && part.patch_mesh != nullptr)
            part.patch_mesh->stale = true;
        if (part.deformed == nullptr || !part.shared.deformation) {
            place(scene_.world_from_node(node), part.drawn.box);
            continue;
        }
        const Deformation::Posed posed = deformation_.pose(scene_, node, *part.shared.deformation, *part.deformed);
        place(posed.world_from_mesh, posed.box);
        record.own[index].copy->mark_rewritten();
        if (part.patch_mesh != nullptr) part.patch_mesh->stale = true;
    }
    boxes_.set(node, node_box);
    return true;
}

std::vector<Instances::Drawn> Instances::drawn() const {
    std::vector<Drawn> parts;
    for (int node = 0; node < std::ssize(records_); ++node) {
        const Record& record = records_[node];
        for (std::size_t index = 0; has(node) && index < record.mesh->parts.size(); ++index) {
            const Part part = part_of(record, index);
            const bool skinned =
                part.deformed != nullptr && part.shared.deformation && part.shared.deformation->job.influences > 0;
            parts.push_back({node, part.first, record.copies, &part.drawn, skinned,
                             is_transparent(materials_[part.shared.material]),
                             part.patch_mesh != nullptr ? part.patch_mesh->reach() : 0});
        }
    }
    return parts;
}

std::optional<std::vector<RigidInstance>> Instances::rigid_instances(int node) const {
    std::vector<RigidInstance> rigid;
    if (!has(node)) return rigid;
    const Record& record = records_[node];
    for (std::size_t index = 0; index < record.mesh->parts.size(); ++index) {
        const Part part = part_of(record, index);
        if (part.deformed != nullptr || part.patch_mesh != nullptr) return std::nullopt;
        for (std::uint32_t copy = 0; copy < record.copies; ++copy) {
            const DMat4& matrix = record.has_matrices ? scene_.scene().nodes[node].instances[copy] : identity_matrix;
            rigid.push_back({part.first + copy, to_glm(matrix), part.drawn.box});
        }
    }
    return rigid;
}

void Instances::list_anew() {
    cull_list_ = {};
    for (const Record& record : records_) {
        for (std::size_t index = 0; record.mesh != nullptr && index < record.mesh->parts.size(); ++index) {
            const Part part = part_of(record, index);
            const std::uint32_t bucket =
                bucket_of(all()[part.first].flags, is_transparent(materials_[part.shared.material]));
            runs_[part.first] = cull_list_.add(bucket, part.first, record.copies, part.drawn);
        }
    }
}

void Instances::flush(gpu::Graph& graph) {
    for (const PatchMesh* mesh : patches_.arrange()) {
        for (const auto& [first, end] : mesh->instances) {
            for (std::uint32_t index = first; index < end; ++index) {
                std::uint32_t& flags = instances_.edit(index).flags;
                flags = (flags & ~hlsl::INSTANCE_PATCHED) | (mesh->patched ? hlsl::INSTANCE_PATCHED : 0);
            }
        }
    }
    if (std::exchange(relist_, false) || cull_list_.sparse()) list_anew();
    cull_list_.flush(graph);
    instances_.flush(graph);
    nodes_.flush(graph);
    births_.flush(graph);
}

}  // namespace burnish::render
