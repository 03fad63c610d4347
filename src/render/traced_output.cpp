#include "render/traced_output.h"

#include "render/core/jitter.h"

namespace burnish::render {

TracedOutput::TracedOutput(World& world, FramePasses& passes, const Frame& frame, const Lens& lens)
    : world_(world), passes_(passes), lens_(lens), tracer_(traced_world(frame), lens) {}

TracedWorld TracedOutput::traced_world(const Frame& frame) {
    gpu::Bindings bvh = world_.bvh().bindings(frame.graph, world_.scene());
    return {frame,
            world_.scene(),
            world_.environment(),
            std::move(bvh),
            world_.bvh().has_top_level(),
            [this, &frame](std::uint32_t number, const auto& take) { rasterise(frame.settings, number, take); }};
}

void TracedOutput::rasterise(const Settings& settings, std::uint32_t number, const TracedWorld::TakeSurfaces& take) {
    constexpr std::uint32_t jitters = 64;
    const glm::vec2 jitter = picture_jitters(jitters)[number % jitters];
    Settings all_opaque = settings;
    all_opaque.show = Show::depth;
    std::vector<Frame> frames;
    for (const Settings* own : {&settings, &std::as_const(all_opaque)}) {
        frames.push_back(world_.frame(*own, world_.outline(*own), jitter, number, {}, lens_));
        if (!world_.scene().cull_items().any_transparent()) break;
    }
    while (rasterised_ != number) {
        surfaces_ = {};
        if (number == 0) passes_.patch_counter().forget();
        for (const Frame& frame : frames) passes_.find_surfaces(frame, surfaces_);
        if (number == 0) passes_.request_feedback();
        if (number > 0 || !passes_.overflowed()) rasterised_ = number;
    }
    for (const Frame& frame : frames) take(frame, passes_.find_surfaces(frame, surfaces_));
}

void TracedOutput::develop(const Frame& frame, Accumulation& output) {
    if (std::exchange(developed_rounds_, tracer_.rounds()) != tracer_.rounds()) {
        output.clear();
        tracer_.denoise(frame);
        LightMeter& meter = output.post.meter();
        if (const gpu::Buffer histogram = meter.begin(frame, output.encoding)) {
            tracer_.meter(frame, histogram);
            meter.end(frame, histogram);
        }
        const bool exposed = is_exposed(frame.settings.show, output.encoding);
        color_ = tracer_.develop(frame, exposed ? std::optional(output.post.exposure(frame)) : std::nullopt,
                                 meter.view_exposures());
    }
    output.color = color_;
}

}  // namespace burnish::render
