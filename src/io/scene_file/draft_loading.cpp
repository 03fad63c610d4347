// From a file to a draft, and from a draft to a scene.
#include <algorithm>
#include <set>

#include "io/scene_file/draft_state.h"
#include "io/scene_file/model_cache.h"

namespace burnish::io {
namespace {

/// JsonTree would quietly keep one of two.
void check_all_keys_unique(Json json) {
    if (json.type() == JsonType::object) {
        check_unique_keys(json);
        for (const Json member : json.members()) check_all_keys_unique(member);
    } else if (json.type() == JsonType::array) {
        for (const Json item : json.items()) check_all_keys_unique(item);
    }
}

void name_models(SceneDraft::State& state) {
    JsonTree& tree = state.tree;
    if (!tree.contains("models")) return;
    std::map<std::string, int> uses;
    for (JsonTree& model : tree["models"]) ++uses[model.value("name", "")];
    std::set<std::string> taken;
    for (JsonTree& model : tree["models"]) {
        const std::string old = model.value("name", "");
        const std::string source = utf8(path_from_utf8(model.value("file", model.value("shape", ""))).filename());
        std::string wanted = !old.empty() ? old : source.empty() ? "model" : source;
        std::ranges::replace(wanted, '/', ' ');
        std::string name = wanted;
        while (taken.contains(name) || (name != old && uses.contains(name)))
            name = fmt::format("{} {}", wanted, ++uses[wanted]);
        model["name"] = *taken.insert(name).first;
        if (name != old && tree.contains("nodes") && tree["nodes"].contains(old)) {
            const JsonTree entry = tree["nodes"][old];
            tree["nodes"][name] = entry;
        }
    }
}

/// A thing of a model goes by the model's name and its own. Of models that share it, the first counts.
template <class T>
std::vector<std::string> lasting_keys(const std::vector<T>& list, const SceneLayout& layout,
                                      IndexRange PlacedModel::*range) {
    std::vector<std::string> keys(list.size());
    for (const PlacedModel& model : layout.models) {
        const auto [first, end] = model.*range;
        if (first == end || !keys[first].empty()) continue;
        int index = first;
        for (const std::string& key : keys_for(std::span(list).subspan(first, end - first)))
            keys[index++] = model.name + "/" + key;
    }
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (keys[i].empty()) keys[i] = list[i].name;
    }
    return keys;
}

/// Numbers across the whole scene would shift when a model comes or goes.
void replace_numbers(JsonTree& file, const char* section, const std::vector<std::string>& keys) {
    if (!file.contains(section)) return;
    const NameIndex numbers;
    JsonTree entries = JsonTree::object();
    for (const auto& entry : file[section].items()) {
        const std::vector<int> found = numbers.find(entry.key(), keys.size());
        entries[found.empty() ? entry.key() : keys[found.front()]].merge_patch(entry.value());
    }
    file[section] = std::move(entries);
}

SceneDraft::State::Names names_in(const Scene& scene, const SceneLayout& layout) {
    SceneDraft::State::Names names;
    for (const PlacedModel& model : layout.models) {
        const auto add = [&](const char* section, const auto& list, IndexRange range) {
            std::vector<std::string>& own = names[fmt::format("{}/{}", section, model.name)];
            for (int index = range.first; index < range.end; ++index) own.push_back(list[index].name);
        };
        add("materials", scene.materials, model.materials);
        add("lights", scene.lights, model.lights);
        add("nodes", scene.nodes, model.nodes);
    }
    return names;
}

/// When a model changes on disk, a number may pass to another thing. Returns the keys of the entries that it drops.
std::vector<std::string> drop_strays(const SceneDraft::State::Names& before, const SceneDraft::State::Names& now,
                                     JsonTree& file) {
    std::vector<std::string> dropped;
    for (const auto& [place, names] : now) {
        const auto old = before.find(place);
        const std::string section = place.substr(0, place.find('/'));
        if (old == before.end() || !file.contains(section) || !file[section].is_object()) continue;
        for (std::size_t i = 0; i < std::min(names.size(), old->second.size()); ++i) {
            if (names[i] == old->second[i]) continue;
            const std::string key = fmt::format("{}/#{}", place.substr(section.size() + 1), i);
            if (file[section].erase(key) > 0) dropped.push_back(key);
        }
    }
    return dropped;
}

void name_things(const SceneLayout& layout, const Load& load, JsonTree& file, DraftScene& result) {
    const Scene& scene = result.scene;
    result.materials = lasting_keys(scene.materials, layout, &PlacedModel::materials);
    for (const auto& [copy, original] : load.material_originals) result.materials[copy] = result.materials[original];
    result.lights = lasting_keys(scene.lights, layout, &PlacedModel::lights);
    const std::vector<std::string> nodes = lasting_keys(scene.nodes, layout, &PlacedModel::nodes);
    replace_numbers(file, "materials", result.materials);
    replace_numbers(file, "lights", result.lights);
    replace_numbers(file, "nodes", nodes);

    using Kind = DraftNode::Kind;
    for (const std::string& key : nodes) result.nodes.push_back({Kind::part, key});
    for (const PlacedModel& model : layout.models) result.nodes[model.root] = {Kind::model, model.name};
    for (const auto& [node, key] : layout.camera_nodes) result.nodes[node] = {Kind::camera, key};
    for (const auto& [node, key] : layout.light_nodes)
        result.nodes[node] = {Kind::light, file["lights"].contains(key) ? key : result.lights[scene.nodes[node].light]};
}

}  // namespace

void for_each_reference(JsonTree& file, const std::function<void(JsonTree&, Referent)>& visit) {
    const auto members_of = [](JsonTree& object, const char* key, const auto& each) {
        if (object.contains(key)) std::for_each(object[key].begin(), object[key].end(), each);
    };
    const auto visit_text = [&](JsonTree& object, const char* key, Referent kind) {
        if (object.contains(key) && object[key].is_string()) visit(object[key], kind);
    };
    members_of(file, "models", [&](JsonTree& model) {
        if (!is_builtin_scene(model.value("file", ""))) visit_text(model, "file", Referent::model);
    });
    const auto visit_shader = [&](JsonTree& owner) {
        visit_text(owner, "shader", Referent::shader);
        if (!owner.contains("parameters")) return;
        for (const auto& parameter : owner["parameters"].items()) {
            JsonTree& value = parameter.value();
            const std::string text = value.is_string() && parameter.key() != "comment" ? value.get<std::string>() : "";
            if (!text.empty() && !text.starts_with('#')) visit(value, Referent::map);
        }
    };
    members_of(file, "passes", visit_shader);
    members_of(file, "materials", [&](JsonTree& material) {
        visit_shader(material);
        visit_text(material, "texture_set", Referent::model);
        if (!material.contains("maps")) return;
        for (const auto& map : material["maps"].items()) {
            if (map.value().is_string() && map.key() != "comment") visit(map.value(), Referent::map);
            visit_text(map.value(), "file", Referent::map);
        }
    });
    if (!file.contains("settings") || !file["settings"].contains("env")) return;
    JsonTree& env = file["settings"]["env"];
    if (env.is_string() && names_environment_file(env.get<std::string>())) visit(env, Referent::environment);
}

}  // namespace burnish::io

namespace burnish {

io::AssetFolder SceneDraft::State::assets(const LoadOptions& options) const {
    io::AssetFolder result(folder, options);
    for (const Path& other : granted) result.grant(other);
    return result;
}

SceneDraft::SceneDraft() : state_(std::make_shared<State>()) {}

SceneDraft::SceneDraft(const Path& source, const LoadOptions& options) : SceneDraft() {
    io::within(io::utf8(source), [&] {
        if (io::extension_of(source) != ".json" || std::filesystem::is_directory(source)) return;
        const io::Bytes text = io::read_file(source);
        if (!io::is_scene_file(text)) return;
        io::check_all_keys_unique(io::JsonDocument(text).root());
        State state{.file = std::filesystem::canonical(source)};
        state.folder = std::filesystem::canonical(std::filesystem::absolute(source).parent_path());
        state.tree = io::JsonTree::parse(text);
        try {
            io::name_models(state);
        } catch (const io::JsonTree::type_error&) {  // load() names the place of the mistake.
            state.tree = io::JsonTree::parse(text);
        }
        state_ = std::make_shared<State>(std::move(state));
    });
    if (file().empty()) add_model(source, options.shape);
}

const SceneDraft::Path& SceneDraft::file() const {
    return state_->file;
}

std::vector<SceneDraft::Path> SceneDraft::foreign_folders(const LoadOptions& options) const {
    const io::AssetFolder assets = state_->assets(options);
    std::set<Path> folders;
    io::JsonTree tree = state_->tree;
    try {
        io::for_each_reference(tree, [&](const io::JsonTree& reference, io::Referent kind) {
            // The disk is not asked: nothing outside the root may be touched before the user agrees.
            const Path written = io::path_from_utf8(io::percent_decoded(reference.get<std::string>()));
            const Path path = (state_->folder / written).lexically_normal();
            if (!assets.allows(path, kind == io::Referent::map ? io::AssetKind::image : io::AssetKind::data))
                folders.insert(path.parent_path());
        });
    } catch (const io::JsonTree::type_error&) {  // load() names the place of the mistake.
        return {};
    }
    return {folders.begin(), folders.end()};
}

DraftScene SceneDraft::load(const LoadOptions& options) const {
    return DraftReader().load(*this, options);
}

/// Queued images refer to the load and to its report, so each load takes the place of the last.
struct DraftReader::Memory {
    LoadReport report;
    std::optional<io::Load> load{std::in_place, "", LoadOptions()};
    io::ImageQueue images{*load};
    io::ModelCache models;

    DraftScene read(const SceneDraft::State& state, const std::set<std::uint64_t>& held, io::SceneLayout& layout) {
        models.begin_load(images);
        images.forget_tiles();
        DraftScene result;
        Scene& scene = result.scene;
        load->timed("read", [&] {
            const std::string text = state.tree.dump();
            const io::JsonDocument json(io::text_bytes(text));
            io::AssetFolder assets = state.assets(load->options());
            const io::Path path = state.file.empty() ? assets.path() / "unsaved scene" : state.file;
            scene =
                io::read_scene_file(json.root(), {path, assets, images, *load, load->options().shape}, layout, &models);
            models.fill_in(scene, images, held);
            io::finish_materials(scene, images, *load);
            result.material_ids = models.material_ids(scene, *load);
            result.mesh_ids = models.mesh_ids(scene, images, result.material_ids);
        });
        for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
            if (held.contains(result.mesh_ids[mesh])) scene.meshes[mesh].primitives.clear();
        }
        io::finish_images_and_geometry(
            scene, *load, [&] { result.image_ids = images.finish_for_now(scene.materials, scene.images, held); });
        if (held.empty()) io::check_loaded(scene, *load);
        return result;
    }
};

DraftReader::DraftReader() : memory_(std::make_unique<Memory>()) {}
DraftReader::DraftReader(DraftReader&& other) noexcept = default;
DraftReader& DraftReader::operator=(DraftReader&& other) noexcept = default;
DraftReader::~DraftReader() = default;

DraftScene DraftReader::load(const SceneDraft& draft, const LoadOptions& options, const std::set<std::uint64_t>& held) {
    using State = SceneDraft::State;
    State state = *draft.state_;
    const std::string name = state.file.empty() ? "the scene" : io::utf8(state.file);
    LoadOptions reporting = options;
    reporting.report = &(memory_->report = {});
    io::Load& load = memory_->load.emplace(name, reporting);
    io::SceneLayout layout;
    DraftScene result;
    try {
        result = memory_->read(state, held, layout);
    } catch (const std::exception& error) {
        // A place in a file that was never written would mean nothing to the user.
        const std::string_view message = error.what();
        constexpr std::string_view place_end = "].file: ";
        const std::size_t place = message.find(place_end);
        if (state.file.empty() && message.starts_with("models[") && place != std::string_view::npos)
            io::fail("{}", message.substr(place + place_end.size()));
        io::rethrow_at(name);
    }
    state.names = std::make_shared<State::Names>(io::names_in(result.scene, layout));
    if (const auto strays = io::drop_strays(*draft.state_->names, *state.names, state.tree); !strays.empty()) {
        for (const std::string& key : strays)
            load.warn(fmt::format("the edit of {} is dropped, since another thing has its number now", io::quote(key)));
        result = {};
        result.draft.state_ = std::make_shared<State>(std::move(state));
        return this->load(result.draft, options, held);
    }
    if (options.report != nullptr) *options.report = memory_->report;
    io::name_things(layout, load, state.tree, result);
    // From now on the environment is the caller's, and its old file may go.
    if (state.tree.contains("settings") && state.tree["settings"].is_object()) state.tree["settings"].erase("env");
    result.draft.state_ = std::make_shared<State>(std::move(state));
    return result;
}

}  // namespace burnish
