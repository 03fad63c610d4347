#include "render/gpu_view.h"

#include <chrono>
#include <cmath>

#include "render/frame_settings.h"
#include "render/pending_picture.h"
#include "render/post/pixel_probe.h"

namespace burnish::render {

/// Measures the CPU's own work, without its waits for the GPU.
class View::CpuTimer {
public:
    explicit CpuTimer(View& view) : view_(view), waited_(view.world_.graph().waited_ms()) {}
    CpuTimer(const CpuTimer&) = delete;
    CpuTimer& operator=(const CpuTimer&) = delete;
    ~CpuTimer() {
        const std::chrono::duration<double, std::milli> passed = std::chrono::steady_clock::now() - start_;
        view_.cpu_ms_ = passed.count() - (view_.world_.graph().waited_ms() - waited_);
    }

private:
    View& view_;
    double waited_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

View::History& View::history() {
    if (!history_ || history_->scene != world_.scenes()) history_.emplace(world_);
    return *history_;
}

void View::note(const Picture& picture) {
    if (is_exposed(picture.settings.show, picture.encoding)) exposure_ = picture.exposure;
    raster_ = rasterizer_of(picture.settings.raster);
}

std::vector<PendingPicture> View::start(const Settings& settings, std::span<const Output> outputs,
                                        const ProgressCallback& progress) {
    if (outputs.empty()) return {};
    const CpuTimer timer(*this);
    std::vector<PendingPicture> pictures;
    {
        Still still(world_, history().passes, settings, outputs);
        still.complete(progress);
        exposure_ = 0;
        for (std::size_t output = 0; output < outputs.size(); ++output) {
            const Picture picture = still.picture(output);
            note(picture);
            pictures.push_back(start_reading(world_.graph(), picture));
        }
    }
    world_.graph().end_frame();
    return pictures;
}

PendingViews View::start(const Settings& settings, const ViewBatch& batch, const ViewDestination& destination,
                         const ProgressCallback& progress) {
    const CpuTimer timer(*this);
    return draw_views(world_, history().passes, settings, batch, destination, progress);
}

Image View::finish(const PendingPicture& picture) {
    return finish_reading(world_.graph(), picture);
}

Picture View::next_frame(const Settings& settings, Encoding encoding, WantedSurfaces wanted) {
    const CpuTimer timer(*this);
    History& own = history();
    own.refining.reset();
    own.newest = {};  // Its textures can serve this frame.
    own.surfaces = {};
    own.newest = own.sequence.next_frame(settings, encoding, wanted);
    exposure_ = 0;
    note(own.newest);
    return own.newest;
}

float View::refine(const Settings& settings) {
    History& own = history();
    if (!own.refining || own.refined_settings != settings || own.refined_edits != world_.edits()) {
        own.refining.emplace(world_, own.passes, settings, std::array{Output{settings.show}});
        own.refined_settings = settings;
        own.sequence.release_exposure();
    }
    Still& still = *own.refining;
    if (still.done()) return 1;
    const bool first = still.progress() == 0;
    try {
        // A few steps of paths at a time keeps a window responsive, if it has an earlier picture to show meanwhile.
        do {
            still.step();
        } while (still.progress() == 0 && !own.newest.finished);
        if (still.progress() > 0) own.newest = still.picture(0);
    } catch (...) {
        own.refining.reset();  // It may hold half a sample.
        throw;
    }
    own.refined_edits = world_.edits();
    if (still.progress() == 0) return 0;
    if (first) own.surfaces = {};
    exposure_ = 0;
    note(own.newest);
    return still.progress();
}

ShownPicture View::shown() {
    const Picture& picture = history().newest;
    return {picture.finished, shows_radiance(picture.settings.show) ? picture.color : gpu::Texture(),
            std::exp2(picture.exposure)};
}

PixelInfo View::inspect(glm::uvec2 pixel) {
    History& own = history();
    const Size size = own.newest.settings.size;
    if (!own.newest.color || pixel.x >= size.width || pixel.y >= size.height) return {};
    Settings ids = own.newest.settings;
    ids.show = Show::id;
    ids.viewpoint = own.newest.viewpoint;
    ids = settle(ids, world_.graph().device());
    while (!own.surfaces) {
        world_.pose(ids);
        const Frame frame = world_.frame(ids, Outline());
        CullHistory everything;
        PatchCounter counter;
        const Visibility visibility =
            draw_visibility(frame, world_.scene(), own.passes.feedback(), everything, counter);
        const gpu::Texture surfaces = identify_surfaces(frame, world_.scene(), visibility);
        own.passes.request_feedback();
        if (!own.passes.overflowed()) own.surfaces = surfaces;
    }
    return read_pixel(world_.graph(), own.newest.color, own.surfaces, pixel);
}

Image View::newest_picture() {
    const Picture& newest = history().newest;
    if (!newest.color) return {};
    const Picture as_radiance{
        .finished = newest.color, .settings = {.size = newest.settings.size}, .encoding = Encoding::linear};
    return finish(start_reading(world_.graph(), as_radiance));
}

FrameStats View::stats() {
    (void)world_.assets();
    FramePasses& passes = history().passes;
    const Feedback& feedback = passes.feedback();
    const GpuScene& scene = world_.scene();
    const gpu::Timings& timings = world_.graph().timings();
    const PatchCounts patches = passes.patch_counter().counts(world_.graph());
    const std::uint32_t reserved = 1 + scene.patches().cluster_count();
    constexpr std::array raster_names{"auto", "hardware", "compute", "hybrid"};
    return {.gpu_ms = timings.total_ms,
            .cpu_ms = cpu_ms_,
            .passes = timings.passes,
            .triangles = scene.cull_items().triangles(),
            .counts = {{"bins", scene.materials().bins().size()},
                       {"visible_clusters", std::max(feedback.needed(hlsl::FEEDBACK_VISIBLE), reserved) - reserved},
                       {"patches", patches.patches},
                       {"tessellated_triangles", patches.triangles},
                       {"large_triangles", feedback.needed(hlsl::FEEDBACK_LARGE)},
                       {"large_triangle_tiles", feedback.needed(hlsl::FEEDBACK_TILES)},
                       {"small_triangles", feedback.needed(hlsl::FEEDBACK_SURVIVORS)},
                       {"hardware_triangles", feedback.needed(hlsl::FEEDBACK_INDEXED)},
                       {"shadow_maps", passes.shadows().map_count()},
                       {"shadow_maps_drawn", passes.shadows().maps_drawn()},
                       {"shadow_texels", passes.shadows().texel_count()},
                       {"bvh_builds", world_.bvh().counts().updates},
                       {"camera_rays", passes.rays().camera},
                       {"bounce_rays", passes.rays().bounce},
                       {"shadow_rays", passes.rays().shadow},
                       {"environment_filter_us", static_cast<std::uint64_t>(world_.environment().filter_ms() * 1000)},
                       {"transparent_layers", feedback.needed(hlsl::FEEDBACK_LAYERS)}},
            .peak_gpu_bytes = world_.graph().device().peak_bytes(),
            .texture_bytes = scene.materials().textures().bytes(),
            .raster = raster_names[static_cast<std::size_t>(raster_)]};
}

}  // namespace burnish::render
