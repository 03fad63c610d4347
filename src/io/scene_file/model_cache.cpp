#include "io/scene_file/model_cache.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mesh/parallel.h"
#include "mesh/preparation.h"
#include "scene/digest.h"
#include "scene/material_links.h"

namespace burnish::io {
namespace {

bool is_up_to_date(const LoadReport& report) {
    const auto same_file = [](const auto& entry) { return path_stamp(entry.first) == entry.second; };
    const auto same_folder = [](const auto& entry) { return folder_stamp(entry.first) == entry.second; };
    return std::ranges::all_of(report.consulted_paths, same_file) &&
           std::ranges::all_of(report.listed_folders, same_folder);
}

void add_stamps(const LoadReport& from, LoadReport& to) {
    to.consulted_paths.insert(from.consulted_paths.begin(), from.consulted_paths.end());
    to.listed_folders.insert(from.listed_folders.begin(), from.listed_folders.end());
}

/// All of a material that decides what finish_materials does to the faces that have it.
std::uint64_t effect_on_faces(const Material& material, const ImageQueue& images) {
    std::uint64_t facts = 0;
    const auto add = [&](bool fact) { facts = facts << 1U | (fact ? 1 : 0); };
    add(std::isnan(material.displacement_factor));
    add(material.double_sided);
    add(material.double_sided && (material.alpha_mode == AlphaMode::blend || material.transmission > 0));
    for (const TextureRef& map : material.textures) {
        add(map.image != no_index && material.double_sided);
        add(map.image != no_index && images.tiling(map.image) != Tiling::none);
    }
    return facts;
}

/// A primitive's materials, in terms that hold while other things come and go.
std::uint64_t digest_of_materials(const Primitive& primitive, const Scene& scene, const ModelCache::Ids& materials) {
    const auto id_of = [&](int material) { return material == no_index ? 0 : materials[material]; };
    ModelCache::Ids ids{id_of(primitive.material)};
    if (!primitive.variant_materials.empty()) ids.push_back(digest_of(scene.variants));
    for (const int material : primitive.variant_materials) ids.push_back(id_of(material));
    return digest_of(ids);
}

bool keeps_its_tangents(const Primitive& primitive) {
    const auto is_sound = [](const Vec4& tangent) {
        return std::ranges::all_of(tangent, is_usable) && (tangent[0] != 0 || tangent[1] != 0 || tangent[2] != 0);
    };
    return !primitive.tangents.empty() && std::ranges::all_of(primitive.tangents, is_sound);
}

/// Of all that the prepared mesh follows from. It borrows the primitives, since a copy would cost more than the hash.
std::uint64_t digest_of_mesh(Mesh& mesh, const Scene& scene, const ModelCache::Ids& materials) {
    ModelCache::Ids parts;
    for (Primitive& primitive : mesh.primitives) {
        parts.push_back(digest_of_materials(primitive, scene, materials));
        if (!keeps_its_tangents(primitive)) parts.push_back(digest_of(tangent_uv_set(primitive, scene.materials)));
        const int material = std::exchange(primitive.material, no_index);
        std::vector<int> variants = std::exchange(primitive.variant_materials, {});
        parts.push_back(digest_of(primitive));
        primitive.material = material;
        primitive.variant_materials = std::move(variants);
    }
    return digest_of(mesh.name, parts);
}

}  // namespace

void ModelCache::begin_load(ImageQueue& images) {
    uses_.clear();
    std::erase_if(models_, [&](const auto& entry) {
        const Model& model = *entry.second;
        if (model.last_load + 1 >= loads_) return false;
        images.forget(model.first_image, model.end_of_images);
        return true;
    });
    ++loads_;
}

std::shared_ptr<ModelCache::Model> ModelCache::read_model(const std::function<Scene()>& read, const Source& source) {
    auto model = std::make_shared<Model>();
    LoadReport& report = *source.load.options().report;
    LoadReport others = std::exchange(report, {});
    model->first_image = source.images.size();
    model->outline = read();
    model->end_of_images = source.images.size();
    model->report = std::exchange(report, std::move(others));
    report.files.insert(report.files.end(), model->report.files.begin(), model->report.files.end());

    model->meshes = std::exchange(model->outline.meshes, {});
    for (const Mesh& mesh : model->meshes) {
        Mesh& empty = model->outline.meshes.emplace_back(Mesh{mesh.name});
        for (const Primitive& primitive : mesh.primitives)
            empty.primitives.push_back(
                {.material = primitive.material, .variant_materials = primitive.variant_materials});
    }
    return model;
}

Scene ModelCache::outline(const std::string& name, const std::function<Scene()>& read, const Scene& scene,
                          const Source& source) {
    const auto known = models_.find(name);
    std::shared_ptr<Model> model = known != models_.end() ? known->second : nullptr;
    if (model && (model->last_load == loads_ || is_up_to_date(model->report))) {
        // The limits are for the whole scene, however much of it is read now.
        for (const Path& file : model->report.files) source.load.count_file(file);
        source.load.claim_whole(model->outline);
        for (const Mesh& mesh : model->meshes) {
            for (const Primitive& primitive : mesh.primitives) source.load.vertices.claim(primitive.positions.size());
        }
    } else {
        const std::shared_ptr<Model> stale = std::exchange(model, read_model(read, source));
        if (stale) source.images.forget(stale->first_image, stale->end_of_images);
        models_[name] = model;
    }
    add_stamps(model->report, *source.load.options().report);
    model->last_load = loads_;
    const std::int64_t earlier = std::ranges::count(uses_, model, &Use::model);
    uses_.push_back({model, digest_of(name, earlier), scene.meshes.size(), scene.materials.size()});
    return model->outline;
}

/// Of all that decides what becomes of a model's meshes, besides their own vertices.
std::uint64_t ModelCache::outcome_of(const Use& use, const Scene& scene, const ImageQueue& images,
                                     const Ids& materials) {
    Ids facts{use.id};
    for (const Mesh& mesh : std::span(scene.meshes).subspan(use.first_mesh, use.model->meshes.size())) {
        for (const Primitive& primitive : mesh.primitives) {
            facts.push_back(digest_of_materials(primitive, scene, materials));
            facts.push_back(tangent_uv_set(primitive, scene.materials).value_or(2));
            for_each_material(
                primitive, [&](int material) { facts.push_back(effect_on_faces(scene.materials[material], images)); });
        }
    }
    return digest_of(facts);
}

/// Then its faces decide whether another model's doubled ones need a copy of that material.
bool ModelCache::shares_two_sided_material(const Use& use, const Scene& scene) {
    const auto shares = [&](const Primitive& primitive) {
        return primitive.material != no_index && std::cmp_less(primitive.material, use.first_material) &&
               scene.materials[primitive.material].double_sided;
    };
    return std::ranges::any_of(std::span(scene.meshes).subspan(use.first_mesh, use.model->meshes.size()),
                               [&](const Mesh& mesh) { return std::ranges::any_of(mesh.primitives, shares); });
}

void ModelCache::fill_in(Scene& scene, const ImageQueue& images, const std::set<std::uint64_t>& held) {
    const Ids materials = ids_of_originals(scene);
    for (Use& use : uses_) {
        if (use.filled) continue;
        use.outcome = outcome_of(use, scene, images, materials);
        const auto known = use.model->mesh_ids.find(use.outcome);
        const auto is_held = [&](std::uint64_t id) { return held.contains(id); };
        if (known != use.model->mesh_ids.end() && std::ranges::all_of(known->second, is_held) &&
            !shares_two_sided_material(use, scene))
            continue;
        use.filled = true;
        for (std::size_t mesh = 0; mesh < use.model->meshes.size(); ++mesh) {
            auto whole = use.model->meshes[mesh].primitives.begin();
            for (Primitive& primitive : scene.meshes[use.first_mesh + mesh].primitives) {
                Primitive empty = std::exchange(primitive, *whole++);
                primitive.material = empty.material;
                primitive.variant_materials = std::move(empty.variant_materials);
            }
        }
    }
}

ModelCache::Ids ModelCache::ids_of_originals(const Scene& scene) const {
    Ids ids;
    for (const Material& material : scene.materials) ids.push_back(digest_of(material.name));  // The scene file's own.
    for (const Use& use : uses_) {
        for (std::uint64_t i = 0; i < use.model->outline.materials.size(); ++i)
            ids[use.first_material + i] = digest_of(use.id, i);
    }
    return ids;
}

ModelCache::Ids ModelCache::material_ids(const Scene& scene, const Load& load) const {
    Ids ids = ids_of_originals(scene);
    std::map<int, int> copies;
    for (const auto& [copy, original] : load.material_originals)
        ids[copy] = digest_of(ids[original], ++copies[original]);
    return ids;
}

ModelCache::Ids ModelCache::mesh_ids(Scene& scene, const ImageQueue& images, const Ids& materials) {
    Ids ids;
    for (const Use& use : uses_) {
        if (!use.filled) {
            std::ranges::copy(use.model->mesh_ids.at(use.outcome), std::back_inserter(ids));
            continue;
        }
        Ids own(use.model->meshes.size());
        parallel_for(own.size(), [&](std::uint64_t i) {
            own[i] = digest_of(use.id, i, digest_of_mesh(scene.meshes[use.first_mesh + i], scene, materials));
        });
        std::ranges::copy(own, std::back_inserter(ids));
        if (outcome_of(use, scene, images, materials) == use.outcome) use.model->mesh_ids[use.outcome] = std::move(own);
    }
    return ids;
}

}  // namespace burnish::io
