#include <glm/gtc/quaternion.hpp>

#include "io/models/models.h"
#include "io/scene_file/composition.h"
#include "io/scene_file/keys.h"
#include "io/scene_file/model_cache.h"
#include "io/scene_file/scene_file.h"
#include "io/texture_set.h"
#include "scene/builtin/builtin.h"

namespace burnish::io {

Transform read_placement(Json json) {
    Transform transform;
    json["translation"].read(transform.translation);
    read_scale(json["scale"], transform.scale);
    if (json["rotation"].items().size() == 4) {
        json["rotation"].read(transform.rotation);
    } else {
        DVec3 degrees{};  // About X, then Y, then Z, all fixed in the world.
        json["rotation"].read(degrees);
        const glm::dquat turn(glm::radians(to_glm(degrees)));
        transform.rotation = {turn.x, turn.y, turn.z, turn.w};
    }
    if (json["matrix"]) {
        if (json["translation"] || json["rotation"] || json["scale"]) {
            json["matrix"].reject("replaces translation, rotation and scale; remove it or them");
        }
        json["matrix"].read(transform.matrix.emplace());
    }
    return transform;
}

namespace {

std::vector<Transform> read_instance_list(Json json) {
    json.blame([&] { limits::instances.check(json.items().size()); });
    const Names keys{"translation", "rotation", "scale", "matrix"};
    std::vector<Transform> instances;
    instances.reserve(json.items().size());
    for (const Json item : json.items()) {
        if (item.type() == JsonType::array) {
            item.read(instances.emplace_back().translation);
        } else {
            check_keys(item, keys);
            instances.push_back(read_placement(item));
        }
    }
    return instances;
}

Scene read_placed_model(Json json, const Source& source) {
    constexpr std::array<std::string_view, 3> shapes{"sphere", "cube", "plane"};
    const std::string_view name = shapes.at(read_choice(json["shape"], shapes, 0));
    if (!json["file"]) {
        source.load.models.claim(1);
        Scene scene;
        add_object(scene, make_named_shape(name), plain_material(json["material"] ? "" : std::string(name)), {0, 0, 0})
            .name = name;
        json.blame([&] { source.load.claim_whole(scene); });
        return scene;
    }
    const Json file = json["file"];
    const std::string_view reference = file.text();
    return file.blame([&] {
        if (is_builtin_scene(reference)) {
            source.load.models.claim(100);  // They are generated, which takes far longer than reading a small file.
            Scene scene = builtin_scene(reference);
            source.load.claim_whole(scene);
            return with_images_queued(std::move(scene), source.images);
        }
        const Path path = source.folder.require(reference);
        if (path == std::filesystem::weakly_canonical(source.path)) fail("the scene file refers to itself");
        limits::scene_depth.check(source.depth + 1);
        const Source inner{path, source.folder, source.images, source.load, name, source.depth + 1};
        return within(reference, [&] { return read_any(inner); });
    });
}

/// All that read_placed_model depends on, however the file is spelt.
std::string name_in_cache(Json json, const Source& source) {
    const std::string file = json["file"].text("");
    const auto find = [&] { return utf8(source.folder.require(file)); };
    const std::string origin = !json["file"]            ? (json["material"] ? "painted" : "plain")
                               : is_builtin_scene(file) ? file
                                                        : json["file"].blame(find);
    return fmt::format("{} {}", json["shape"].text(""), origin);
}

}  // namespace

std::vector<PlacedModel> place_models(Json models, const MaterialLookup& find_material, const Source& source,
                                      ModelCache* cache, Scene& scene) {
    const Names keys{"file",      "shape",       "name",     "material", "visible",
                     "instances", "translation", "rotation", "scale",    "matrix"};
    Composition composition(scene, source.load);
    // A model that is placed again is read once.
    std::map<std::tuple<std::string, std::string, int>, std::pair<Scene, PlacedModel>> adopted;
    std::vector<PlacedModel> placed;
    const auto end_of = [](const auto& list) { return static_cast<int>(list.size()); };
    for (const Json json : models.items()) {
        check_keys(json, keys);
        if (!json["file"] && !json["shape"]) json.reject("needs a \"file\" or a \"shape\"");
        const int material = json["material"] ? find_material(json["material"]) : no_index;
        const auto [entry, is_new] = adopted.try_emplace({json["file"].text(""), json["shape"].text(""), material});
        const Scene& model = entry->second.first;
        PlacedModel& place = entry->second.second;
        if (is_new) {
            place = {.materials = {end_of(scene.materials)}, .lights = {end_of(scene.lights)}};
            const auto read = [&] { return read_placed_model(json, source); };
            entry->second.first = composition.adopt(
                cache != nullptr ? cache->outline(name_in_cache(json, source), read, scene, source) : read(), material);
            place.materials.end = end_of(scene.materials);
            place.lights.end = end_of(scene.lights);
        }

        const Node root{
            .name = json["name"].text(""), .transform = read_placement(json), .visible = json["visible"].boolean(true)};
        const std::vector<Transform> instances = read_instance_list(json["instances"]);
        if (json["instances"] && instances.empty()) continue;
        place.name = root.name;
        place.nodes.first = end_of(scene.nodes);
        json.blame([&] { composition.place(model, root, instances); });
        place.nodes.end = end_of(scene.nodes);
        place.root = instances.empty() ? place.nodes.end - 1 : place.nodes.first;
        placed.push_back(place);
    }
    composition.finish();
    return placed;
}

}  // namespace burnish::io
