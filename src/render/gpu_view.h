// One camera's way of looking at a world: its still pictures, its moving one, and the newest of those.
#pragma once

#include "render/many_views.h"
#include "render/post/present.h"
#include "render/sequence.h"
#include "render/still.h"

namespace burnish::render {

/// See burnish::View for what each function promises.
class View {
public:
    explicit View(World& world) : world_(world) {}

    std::vector<PendingPicture> start(const Settings& settings, std::span<const Output> outputs,
                                      const ProgressCallback& progress = {});
    Image finish(const PendingPicture& picture);
    Image render(const Settings& settings, Encoding encoding = Encoding::srgb8, const ProgressCallback& progress = {}) {
        return finish(start(settings, std::array{Output{settings.show, encoding}}, progress).front());
    }
    PendingViews start(const Settings& settings, const ViewBatch& batch, const ViewDestination& destination,
                       const ProgressCallback& progress = {});
    Exposure meter(std::span<const Settings> views) { return Still::meter(world_, history().passes, views); }

    /// These two leave the graph's frame open, so that the caller can use the picture.
    Picture next_frame(const Settings& settings, Encoding encoding = Encoding::srgb8, WantedSurfaces wanted = {});
    float refine(const Settings& settings);

    /// The newest picture of those two.
    [[nodiscard]] ShownPicture shown();
    PixelInfo inspect(glm::uvec2 pixel);
    Image newest_picture();

    [[nodiscard]] float exposure() const { return exposure_; }
    [[nodiscard]] FrameStats stats();

private:
    class CpuTimer;

    /// All that goes when the world gets another scene.
    struct History {
        explicit History(World& world) : scene(world.scenes()), passes(world), sequence(world, passes) {}

        std::uint64_t scene;
        FramePasses passes;
        Sequence sequence;

        std::optional<Still> refining;
        Settings refined_settings;
        std::uint64_t refined_edits = 0;

        Picture newest;
        gpu::Texture surfaces;  ///< Of that picture, once inspect() is called.
    };

    History& history();
    void note(const Picture& picture);

    World& world_;
    std::optional<History> history_;
    float exposure_ = 0;
    Raster raster_ = Raster::compute;
    double cpu_ms_ = 0;
};

}  // namespace burnish::render
