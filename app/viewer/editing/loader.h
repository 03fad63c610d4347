// Reads files on another thread, and notices when they change.
#pragma once

#include <burnish/scene_draft.h>

#include <future>
#include <map>
#include <mutex>

#include "common/text.h"

namespace burnish::app {

inline constexpr Size map_thumbnail_size{64, 64};

bool names_panorama(const Path& path);

/// What to load for a file or folder that a user has picked: an image stands for the texture set in its folder.
Path model_for(const Path& path);

struct LoadRequest {
    std::optional<SceneDraft> draft;
    std::optional<std::string> env;
    bool env_from_scene = false;  ///< Without `env`, take the one that the scene asks for, if any.
};

struct Loaded {
    std::optional<DraftScene> scene;
    std::optional<Environment> environment;
    std::vector<Image> thumbnails;  ///< Of the scene's images, whose texels the renderer does not keep.
    LoadReport report;
    std::vector<std::string> warnings;
    std::string error;  ///< If there is one, nothing was loaded.
};

class Loader {
public:
    explicit Loader(LoadOptions options) : options_(std::move(options)) {}

    [[nodiscard]] const LoadOptions& options() const { return options_; }

    /// Only while it is not busy.
    void start(const LoadRequest& request);
    /// The result, once it is there.
    std::optional<Loaded> take();

    [[nodiscard]] bool busy() const { return running_.valid(); }
    /// The stage that is under way, and how much of it is done.
    [[nodiscard]] std::pair<std::string, float> progress() const;

private:
    Loaded load(const LoadRequest& request);

    LoadOptions options_;
    mutable std::mutex mutex_;
    std::pair<std::string, float> progress_;
    std::future<Loaded> running_;  ///< Last, so that its thread ends before the rest goes.
};

class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(const std::vector<Path>& files);

    /// True once for each change, at the first call that finds the files at rest again: a program may still be writing.
    bool changed();

private:
    std::map<Path, std::filesystem::file_time_type> times_;
    bool stirred_ = false;
};

}  // namespace burnish::app
