// The passes of one frame, in order, and the caches that one view keeps for them.
#pragma once

#include "render/accumulation.h"
#include "render/gpu_world.h"
#include "render/lighting/lighting.h"
#include "render/post/channels.h"
#include "render/raster/visibility.h"
#include "render/tracing/wavefront.h"

namespace burnish::render {

/// What all the outputs of one sample of a view are drawn with.
struct SampleInputs {
    PreviousPose previous;

    /// The visibility buffers that have been drawn so far.
    struct Surfaces {
        glm::vec2 jitter;
        std::uint32_t samples;
        Show kind;
        Visibility visibility;
    };
    std::vector<Surfaces> surfaces;
};

/// Belongs to one view of one scene.
class FramePasses {
public:
    explicit FramePasses(World& world) : world_(world), feedback_(world.graph()) {}

    /// Returns premultiplied radiance, with a texel for each pixel.
    gpu::Texture draw(const Frame& frame, Accumulation& output, SampleInputs& inputs);
    /// Only the visibility buffer.
    Visibility find_surfaces(const Frame& frame, SampleInputs& inputs);

    /// How many of the frame's first views have room for their shadow maps.
    std::uint32_t views_that_fit(const Frame& frame) {
        return lighting_.views_that_fit(frame, world_.scene(), world_.environment());
    }

    /// Asks whether all that is recorded had the capacity that it needed.
    void request_feedback(std::size_t views = 1) { feedback_.request(world_.graph(), views > 1); }
    /// Waits for the answer. If it had not, there is more now, and it must be drawn again.
    bool overflowed();
    /// After that: whether it must be drawn again with fewer views, since there is no more.
    bool had_too_many_views();
    /// As overflowed(), for earlier frames, without waiting.
    void poll_feedback();

    [[nodiscard]] const Feedback& feedback() const { return feedback_; }
    [[nodiscard]] const ShadowAtlas& shadows() const { return lighting_.shadows(); }
    [[nodiscard]] PatchCounter& patch_counter() { return patch_counter_; }
    /// Those of the newest picture.
    [[nodiscard]] RayCounts& rays() { return rays_; }

private:
    void forget_drawing();
    TracedLight trace_light(const Frame& frame, Accumulation& output, const SampleInputs& inputs,
                            const Visibility& visibility, bool transparent);

    World& world_;
    Feedback feedback_;
    CullHistory occlusion_;
    Lighting lighting_;
    PatchCounter patch_counter_;
    RayCounts rays_;
};

}  // namespace burnish::render
