#include "viewer/editing/loader.h"

#include <algorithm>
#include <utility>

#include "common/command_line.h"
#include "common/scene_facts.h"

namespace burnish::app {
namespace {

/// A model, a scene file or a baked file.
bool names_a_scene(const Path& path) {
    return has_extension(path, model_extensions) || has_extension(path, ".json|.burnish");
}

}  // namespace

bool can_be_opened(const Path& path) {
    return names_a_scene(path) || names_an_image(path);
}

bool names_panorama(const Path& path) {
    return has_extension(path, ".hdr|.exr");
}

Path model_for(const Path& path) {
    return names_an_image(path) ? absolute(path).parent_path() : path;
}

Dropped sort_out(const std::vector<Path>& paths) {
    const auto image =
        std::ranges::find_if(paths, [](const Path& path) { return names_an_image(path) && !names_panorama(path); });
    Dropped dropped;
    for (const Path& path : paths) {
        std::error_code unknown;
        if (names_a_scene(path) || is_directory(path, unknown)) dropped.models.push_back(path);
        // Beside other images, an EXR is one of the maps.
        const bool is_map = image != paths.end() && has_extension(path, ".exr");
        if (dropped.panorama.empty() && names_panorama(path) && !is_map) dropped.panorama = path;
    }
    const auto other = image != paths.end() ? image : std::ranges::find_if_not(paths, names_panorama);
    if (dropped.models.empty() && other != paths.end()) dropped.models.push_back(*other);
    return dropped;
}

void Loader::start(LoadRequest request) {
    progress_ = {"loading", 0};
    request_ = std::move(request);
    running_ = std::async(std::launch::async, [this] { return load(request_); });
}

void Loader::start_again_with_nothing_held() {
    if (!busy() || request_.held.empty()) return;
    running_.wait();
    request_.held.clear();
    start(request_);
}

std::optional<Loaded> Loader::take() {
    if (!busy() || running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    request_ = {};  // It may be the last to hold a reader, with all its models.
    return running_.get();
}

std::pair<std::string, float> Loader::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

Loaded Loader::load(const LoadRequest& request) {
    Loaded loaded{.reader = request.reader, .is_whole = request.held.empty()};
    LoadOptions options = options_;
    options.report = &loaded.report;
    options.on_warning = [&](std::string_view warning) { loaded.warnings.emplace_back(warning); };
    options.on_progress = [this](std::string_view stage, float fraction) {
        const std::scoped_lock lock(mutex_);
        progress_ = {std::string(stage), fraction};
    };
    try {
        std::optional<std::string> env = request.env;
        if (request.draft) {
            const Scene& scene =
                loaded.scene.emplace(request.reader->load(*request.draft, options, request.held)).scene;
            for (const Image& image : scene.images)
                loaded.thumbnails.push_back(image.data.empty() ? Image() : thumbnail_of(image, map_thumbnail_size));
            for (const auto& [name, text] : scene.settings) {
                if (name == "env" && request.env_from_scene) env = text;
            }
        }
        if (env) loaded.environment = load_environment(*env);
    } catch (const std::exception& error) {
        return {.error = describe(error)};
    }
    return loaded;
}

}  // namespace burnish::app
