// Reads files on another thread.
#pragma once

#include <burnish/scene_draft.h>

#include <future>
#include <map>
#include <mutex>

#include "common/text.h"

namespace burnish::app {

inline constexpr Size map_thumbnail_size{64, 64};

bool names_panorama(const Path& path);
/// By its name: a model, a scene file, or an image.
bool can_be_opened(const Path& path);

/// What to load for a file or folder that a user has picked: an image stands for the texture set in its folder.
Path model_for(const Path& path);

/// What a user means by files that are dropped together, such as a model with its MTL file and its maps.
struct Dropped {
    std::vector<Path> models;  ///< If there are only images, one of them, which stands for their texture set.
    Path panorama;
};
Dropped sort_out(const std::vector<Path>& paths);

struct LoadRequest {
    std::optional<SceneDraft> draft;
    std::optional<std::string> env;
    bool env_from_scene = false;          ///< If the scene asks for one, that wins over `env`.
    std::shared_ptr<DraftReader> reader;  ///< For the draft.
    std::set<std::uint64_t> held;
};

struct Loaded {
    std::optional<DraftScene> scene;
    std::shared_ptr<DraftReader> reader;
    bool is_whole = true;  ///< Or else the scene lacks what was held.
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
    void start(LoadRequest request);
    /// For when what the running request holds is lost.
    void start_again_with_nothing_held();
    /// The result, once it is there.
    std::optional<Loaded> take();

    [[nodiscard]] bool busy() const { return running_.valid(); }
    /// The stage that is under way, and how much of it is done.
    [[nodiscard]] std::pair<std::string, float> progress() const;

private:
    Loaded load(const LoadRequest& request);

    LoadOptions options_;
    LoadRequest request_;
    mutable std::mutex mutex_;
    std::pair<std::string, float> progress_;
    std::future<Loaded> running_;  ///< Last, so that its thread ends before the rest goes.
};

}  // namespace burnish::app
