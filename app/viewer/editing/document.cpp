// The document's device and files. Its edits are in document_edits.cpp.
#include "viewer/editing/document.h"

#include <burnish/setting_table.h>

#include <algorithm>

#include "common/command_line.h"
#include "common/console.h"
#include "common/outputs.h"
#include "viewer/editing/orbit.h"
#include "viewer/editing/picture.h"
#include "viewer/editing/setting_labels.h"

namespace burnish::app {
namespace {

constexpr double watch_interval_ms = 250;

std::vector<Path> files_under(const Path& folder) {
    std::error_code unreadable;
    return {std::filesystem::recursive_directory_iterator(folder, unreadable), {}};
}

std::vector<const SourceFile*> shader_files(const Scene& scene) {
    std::vector<const SourceFile*> files;
    const auto add = [&](const auto& owners) {
        for (const auto& owner : owners) {
            for (const SourceFile& file : owner.shader_sources) files.push_back(&file);
        }
    };
    add(scene.materials);
    add(scene.passes);
    return files;
}

bool has_timed_shader(const Scene& scene) {
    return std::ranges::any_of(shader_files(scene),
                               [](const SourceFile* file) { return file->text.find(".time") != std::string::npos; });
}

std::set<int> materials_on_surfaces(const Scene& scene) {
    std::set<int> meshes;
    for (const Node& node : scene.nodes) {
        if (node.in_scene && node.mesh != no_index) meshes.insert(node.mesh);
    }
    std::set<int> materials;
    for (const int mesh : meshes) {
        for (const Primitive& primitive : scene.meshes[mesh].primitives) {
            materials.insert(primitive.material);
            materials.insert(primitive.variant_materials.begin(), primitive.variant_materials.end());
        }
    }
    materials.erase(no_index);
    return materials;
}

/// Whether a setting is one of the camera and the pose.
bool is_of_view(std::string_view name) {
    const SettingInfo* info = find_setting(name);
    return info != nullptr && info->group == find_setting("orbit")->group;
}

std::optional<std::string> last_value(const Scene::TextPairs& settings, std::string_view name) {
    std::optional<std::string> value;
    for (const auto& pair : settings) {
        if (pair.first == name) value = pair.second;
    }
    return value;
}

/// Where the thing that had this index is now.
template <class Key>
int find_again(int index, const std::vector<Key>& before, const std::vector<Key>& after) {
    const auto found = index == no_index ? after.end() : std::ranges::find(after, before.at(index));
    return found == after.end() ? no_index : static_cast<int>(found - after.begin());
}

}  // namespace

Document::Document(DocumentOptions options)
    : options_(std::move(options)),
      recent_(options_.recent_files),
      shader_watch_(files_under(options_.shaders)),
      loader_(options_.load) {}

std::vector<Path> Document::inputs() const {
    std::vector<Path> inputs = inputs_of(load_report_, settings.env);
    inputs.push_back(scene_file_);
    return inputs;
}

int Document::model_count() const {
    return static_cast<int>(std::ranges::count(loaded_.nodes, DraftNode::Kind::model, &DraftNode::kind));
}

void Document::drop_device() {
    window_.reset();
    side_view_.reset();
    renderer_.reset();
}

void Document::make_device(std::optional<NativeWindow> window) {
    native_window_ = std::move(window);
    drop_device();  // The old device must be gone, or Windows would hand it out again.
    side_view_.emplace(renderer_.emplace(options_.device).add_view());
    if (native_window_) window_.emplace(*renderer_, *native_window_);
    ++devices_;
}

/// The renderer keeps no texels, so everything is loaded again.
void Document::recover() {
    lost_ = false;
    make_device(native_window_);
    loaded_ = {.draft = loaded_.draft};
    mirror_ = {};
    loader_.start_again_with_nothing_held();
    materials_in_use_.clear();
    selected_node = selected_material = no_index;
    waiting_.push_front([this] { load({loaded_.draft, settings.env}); });
    tell("The graphics device was lost, and a new one has taken over.");
}

void Document::in_turn(std::function<void()> work) {
    if (busy() || lost_) {
        waiting_.push_back(std::move(work));
    } else {
        attempt(work);
    }
}

void Document::load(LoadRequest request, std::function<void()> then) {
    if (!request.reader) {
        request.reader = reader_;
        request.held = mirror_.held();
    }
    after_load_ = std::move(then);
    loader_.start(std::move(request));
}

bool Document::update() {
    if (lost_) recover();
    const std::uint64_t revision = revision_;
    const bool was_busy = busy();
    if (std::optional<Loaded> loaded = loader_.take()) {
        if (loaded->error.empty()) {
            attempt([&] { take_in(*loaded); });
        } else {
            tell(loaded->error, true);
        }
    }
    for (; !waiting_.empty() && !loader_.busy() && !lost_; waiting_.pop_front()) attempt(waiting_.front());
    const std::string told = message.text;
    if (!busy() && since_watching_.ms() >= watch_interval_ms) attempt([&] { watch_files(); });
    return was_busy || revision != revision_ || told != message.text;
}

void Document::watch_files() {
    since_watching_.lap();
    if (scene_file_watch_.changed()) {
        if (history_.modified()) return tell(to_text(scene_file_) + " has changed on disk. Saving will replace that.");
        read_scene_file_again();
    } else if (model_watch_.changed()) {
        load({loaded_.draft}, [this] { history_.forget_values(); });
    } else if (environment_watch_.has(to_path(settings.env)) && environment_watch_.changed()) {
        load({.env = settings.env});
    } else if (shader_watch_.changed()) {
        renderer_->reload_shaders(to_text(options_.shaders));
        ++revision_;
        tell("Reloaded the shaders.");
    } else {
        refresh_shaders();
    }
}

/// The scene's own, without loading it again.
void Document::refresh_shaders() {
    bool changed = true;  // Even if one fails, others may have been taken.
    const bool compiled = attempt([&] { changed = renderer_->refresh_shaders(); });
    if (!changed || lost_) return;
    for (std::size_t index = 0; index < loaded_.materials.size(); ++index) {
        if (loaded_.materials[index].empty()) continue;
        Material& stored = loaded_.scene.materials[index];
        const Material before = stored;
        stored.shader_sources = scene().materials[index].shader_sources;
        stored.parameters = scene().materials[index].parameters;
        if (stored.parameters.size() != before.parameters.size())
            loaded_.draft.set_material(loaded_.materials[index], before, stored);
    }
    has_timed_shader_ = has_timed_shader(scene());
    ++revision_;
    if (compiled && message.is_error) message = {};
}

void Document::take_in(Loaded& loaded) {
    if (message.is_error) message = {};
    // That nothing is there, the user sees. An edit that loads the scene again does not repeat its warnings.
    std::erase_if(loaded.warnings, [&](const std::string& warning) { return warnings_.contains(warning); });
    if (loaded.scene && !loaded.scene->scene.nodes.empty() && !loaded.warnings.empty()) {
        warnings_.insert(loaded.warnings.begin(), loaded.warnings.end());
        std::ranges::for_each(loaded.warnings, say);
        message = {first_few_lines(loaded.warnings)};
    }
    if (loaded.scene) take_scene(loaded);  // First, since a shader that does not compile must change nothing.
    if (loaded.environment) {
        renderer_->set_environment(*loaded.environment);
        settings.env = loaded.environment->source;
        environment_watch_ = FileWatch({to_path(settings.env)});
    }
    ++revision_;
    if (after_load_) std::exchange(after_load_, {})();
}

void Document::take_scene(Loaded& loaded) {
    std::optional<std::pair<Viewpoint, Bounds>> view;
    if (!empty()) view.emplace(renderer_->viewpoint(settings), renderer_->bounds(settings));
    DraftScene& next = *loaded.scene;
    if (loaded.is_whole) {
        mirror_.replace(*renderer_, next, std::move(loaded.thumbnails));
    } else {
        mirror_.follow(*renderer_, next, std::move(loaded.thumbnails));
    }
    reader_ = std::move(loaded.reader);
    selected_node = find_again(selected_node, loaded_.nodes, next.nodes);
    if (selected_node != no_index && !next.scene.nodes[selected_node].in_scene) selected_node = no_index;
    selected_material = find_again(selected_material, loaded_.materials, next.materials);
    loaded_ = std::move(next);
    load_report_ = std::move(loaded.report);

    std::set<Path> shaders;  // These are refreshed without a load.
    for (const SourceFile* file : shader_files(scene())) shaders.insert(to_path(file->name));
    model_watch_ = LoadWatch(load_report_, shaders);

    ++revision_;
    ++node_revision_;
    ++layouts_;
    materials_in_use_ = materials_on_surfaces(scene());
    has_timed_shader_ = has_timed_shader(scene());
    if (view) keep_view(view->first, view->second);
}

/// The scene may have lost the camera, the animation or the variant in use, or be framed otherwise.
void Document::keep_view(const Viewpoint& before, const Bounds& bounds) {
    const auto view_now = [&]() -> std::optional<DMat4> {
        try {
            return renderer_->viewpoint(settings).world_from_view;
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::usage) throw;
            return std::nullopt;
        }
    };
    if (std::ranges::count(scene().variants, settings.variant) == 0) settings.variant.clear();
    if (view_now() != before.world_from_view) Orbit(settings, before, bounds).store(settings);
    if (!view_now()) settings.animation.clear();
    if (empty()) reset_view();
}

/// A model that names no environment keeps the one in use. A scene file does not, since it leaves out what is the
/// default.
LoadRequest Document::request_for(SceneDraft draft, bool user_wins) const {
    const std::optional<std::string> users = last_value(options_.from_user, "env");
    const bool starts_afresh = user_wins || !draft.file().empty();
    LoadRequest request{std::move(draft), std::nullopt, !(user_wins && users)};
    if (starts_afresh && users.value_or("") != settings.env) request.env = users.value_or("");
    return request;
}

void Document::open(const Path& source, bool trusted) {
    in_turn([=, this] {
        SceneDraft draft = source.empty() ? SceneDraft() : SceneDraft(source, options_.load);
        const std::vector<Path> folders = draft.foreign_folders(options_.load);
        if (!trusted && !folders.empty()) {
            distrusted = {source, folders};
            return;
        }
        for (const Path& folder : folders) draft.allow(folder);
        warnings_.clear();
        LoadRequest request = request_for(draft, !has_opened_);
        request.reader = std::make_shared<DraftReader>();
        load(std::move(request), [=, this] {
            source_ = source;
            scene_file_ = loaded_.draft.file();
            scene_file_watch_ = FileWatch({scene_file_});
            trusted_folders_ = folders;
            user_wins_ = !std::exchange(has_opened_, true);
            history_ = {};
            selected_node = selected_material = no_index;
            recent_.add(source);
            reset_view();
            adopt_settings(true);
        });
    });
}

void Document::read_scene_file_again() {
    SceneDraft draft(scene_file_, options_.load);
    for (const Path& folder : trusted_folders_) draft.allow(folder);
    if (const std::vector<Path> folders = draft.foreign_folders(options_.load); !folders.empty()) {
        distrusted = {scene_file_, folders};
        return;
    }
    load(request_for(draft, user_wins_), [this] {
        history_ = {};
        adopt_settings(false);
    });
}

void Document::open_any(const Path& path) {
    if (!names_panorama(path)) return open(model_for(path));
    const bool alone = empty() && !busy();
    if (alone) open("spheres");  // Something for it to light.
    set("env", to_text(path));
    if (alone) in_turn([this] { history_ = {}; });
}

/// A model keeps the user's way of showing things, and a scene file looks as `burnish render` would show it.
void Document::adopt_settings(bool with_view) {
    const auto take = [&](const Scene::TextPairs& layer, bool also_view) {
        for (const auto& pair : layer) {
            if (pair.first == "env" || (!also_view && is_of_view(pair.first))) continue;
            if (pair.first == "camera") settings.orbit = settings.target = std::nullopt;
            attempt([&] { show_value(SettingValue{pair.first, pair.second}); });
        }
    };
    if (!scene_file_.empty()) {
        Scene::TextPairs defaults;
        for (const SettingInfo& info : setting_table()) {
            if (info.name != "size") defaults.emplace_back(info.name, format_setting(first_settings, info.name));
        }
        fit_window = true;
        take(defaults, false);
        take(options_.from_user, false);
    }
    take(scene().settings, with_view);
    if (user_wins_) take(options_.from_user, with_view);
}

std::vector<Path> Document::outsiders(const Path& path) const {
    return loaded_.draft.outsiders(path, load_report_.files, settings, options_.load);
}

bool Document::save(const Path& path, SceneDraft::Outsiders outsiders) {
    return attempt([&] {
        if (busy()) throw usage_error("The scene is still loading. Save it when it is there.");
        // `realtime` is only how the viewer draws while things move, unless the scene has asked for it.
        Settings saved = last_value(scene().settings, "quality") == "realtime" ? settings : resting_settings(settings);
        if (fit_window) saved.size = {};
        loaded_.draft = loaded_.draft.save(path, outsiders, scene().settings, saved, options_.load);
        source_ = scene_file_ = loaded_.draft.file();
        scene_file_watch_ = FileWatch({scene_file_});
        trusted_folders_ = SceneDraft(scene_file_, options_.load).foreign_folders(options_.load);
        user_wins_ = false;
        history_.mark_saved();
        recent_.add(path);
        tell("Saved " + to_text(path));
        if (outsiders == SceneDraft::Outsiders::copy)  // Now the copies count.
            load({.draft = loaded_.draft, .env = saved.env, .reader = std::make_shared<DraftReader>()});
    });
}

void Document::reset_view() {
    for (const SettingInfo& info : setting_table()) {
        if (is_of_view(info.name)) apply_setting(settings, info.name, format_setting({}, info.name));
    }
}

bool Document::through_camera() const {
    const auto has_camera = [](const Node& node) { return node.in_scene && node.camera != no_index; };
    return !settings.orbit && !settings.target && std::ranges::any_of(stored().nodes, has_camera);
}

bool Document::attempt(const std::function<void()>& action) {
    if (lost_) return false;
    try {
        action();
        return true;
    } catch (const Error& error) {
        lost_ = error.kind() == Error::Kind::device_lost;
        tell(error.what(), true);
    } catch (const std::exception& error) {  // Whatever it is, it must not cost the user their edits.
        tell(describe(error), true);
    }
    return false;
}

void Document::tell(const std::string& text, bool is_error) {
    if (text != message.text) say(text);
    message = {text, is_error};
}

}  // namespace burnish::app
