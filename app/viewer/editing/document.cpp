// The document's device and files. Its edits are in document_edits.cpp.
#include "viewer/editing/document.h"

#include <burnish/setting_table.h>

#include <algorithm>

#include "common/command_line.h"
#include "common/console.h"
#include "common/outputs.h"
#include "viewer/editing/orbit.h"
#include "viewer/editing/picture.h"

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

void Document::load(const LoadRequest& request, std::function<void()> then) {
    after_load_ = std::move(then);
    loader_.start(request);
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
        load({SceneDraft(scene_file_, options_.load)}, [this] { history_ = {}; });
    } else if (model_watch_.changed()) {
        load({loaded_.draft}, [this] { history_.forget_values(); });
    } else if (environment_watch_.changed()) {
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
    for (const std::string& warning : loaded.warnings) {
        if (loaded.scene && !loaded.scene->scene.nodes.empty()) tell(warning);  // That nothing is there, the user sees.
    }
    ++revision_;
    if (loaded.environment) {
        renderer_->set_environment(*loaded.environment);
        settings.env = loaded.environment->source;
        environment_watch_ = FileWatch({to_path(settings.env)});
    }
    if (loaded.scene) take_scene(loaded);
    if (after_load_) std::exchange(after_load_, {})();
}

void Document::take_scene(Loaded& loaded) {
    const bool had_view = !empty();
    const Viewpoint view = had_view ? renderer_->viewpoint(settings) : Viewpoint();
    const Bounds bounds = had_view ? renderer_->bounds(settings) : Bounds();

    DraftScene& next = *loaded.scene;
    Scene stored{.nodes = next.scene.nodes, .materials = next.scene.materials, .lights = next.scene.lights};
    for (Node& node : stored.nodes) node.instances = std::vector<DMat4>();
    renderer_->set_scene(std::exchange(next.scene, std::move(stored)));
    selected_node = find_again(selected_node, loaded_.nodes, next.nodes);
    if (selected_node != no_index && !next.scene.nodes[selected_node].in_scene) selected_node = no_index;
    selected_material = find_again(selected_material, loaded_.materials, next.materials);
    loaded_ = std::move(next);
    thumbnails_ = std::move(loaded.thumbnails);
    load_report_ = std::move(loaded.report);
    ++loads_;
    ++node_revision_;

    std::vector<Path> watched = load_report_.files;
    for (const auto& [path, stamp] : load_report_.consulted_paths) {
        if (std::error_code unknown; is_directory(path, unknown) && load_report_.listed_folders.contains(path))
            watched.push_back(path);  // A texture set may gain a map.
    }
    for (const SourceFile* file : shader_files(scene())) std::erase(watched, to_path(file->name));
    model_watch_ = FileWatch(watched);
    has_timed_shader_ = has_timed_shader(scene());
    if (had_view) keep_view(view, bounds);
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

void Document::open(const Path& source, bool trusted) {
    in_turn([=, this] {
        LoadRequest request{source.empty() ? SceneDraft() : SceneDraft(source, options_.load), {}, true};
        const std::vector<Path> folders = request.draft->foreign_folders(options_.load);
        if (!trusted && !folders.empty()) {
            distrusted = {source, folders};
            return;
        }
        for (const Path& folder : folders) request.draft->allow(folder);
        for (const auto& [name, text] : options_.from_user) {
            if (name == "env") request.env = text;
        }
        load(request, [=, this] {
            source_ = source;
            scene_file_ = loaded_.draft.file();
            scene_file_watch_ = FileWatch({scene_file_});
            history_ = {};
            selected_node = selected_material = no_index;
            recent_.add(source);
            adopt_settings();
        });
    });
}

void Document::open_any(const Path& path) {
    if (!names_panorama(path)) return open(model_for(path));
    const bool alone = empty() && !busy();
    if (alone) open("spheres");  // Something for it to light.
    set("env", to_text(path));
    if (alone) in_turn([this] { history_ = {}; });
}

/// A new scene keeps the user's way of showing things, but not the last scene's view or pose.
void Document::adopt_settings() {
    reset_view();
    for (const Scene::TextPairs& layer : {scene().settings, std::exchange(options_.from_user, {})}) {
        for (const auto& pair : layer) {
            if (pair.first == "camera") settings.orbit = settings.target = std::nullopt;
            if (pair.first != "env") attempt([&] { show_value(SettingValue{pair.first, pair.second}); });
        }
    }
}

std::vector<Path> Document::outsiders(const Path& path) const {
    return loaded_.draft.outsiders(path, load_report_.files, settings, options_.load);
}

bool Document::save(const Path& path, SceneDraft::Outsiders outsiders) {
    return attempt([&] {
        if (busy()) throw usage_error("The scene is still loading. Save it when it is there.");
        Settings saved = resting_settings(settings);
        if (fit_window) saved.size = {};
        loaded_.draft = loaded_.draft.save(path, outsiders, scene().settings, saved, options_.load);
        source_ = scene_file_ = loaded_.draft.file();
        scene_file_watch_ = FileWatch({scene_file_});
        history_.mark_saved();
        recent_.add(path);
        tell("Saved " + to_text(path));
        if (outsiders == SceneDraft::Outsiders::copy) load({loaded_.draft, saved.env});  // Now the copies count.
    });
}

void Document::reset_view() {
    const std::string_view view = find_setting("orbit")->group;
    for (const SettingInfo& info : setting_table()) {
        if (info.group == view) apply_setting(settings, info.name, format_setting({}, info.name));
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
