#include "render/frame_passes.h"

#include <algorithm>
#include <cmath>

#include "render/frame_settings.h"
#include "render/post/environment_view.h"
#include "render/shading/ambient_occlusion.h"
#include "render/shading/reflections.h"
#include "render/shading/shading_rate.h"
#include "render/shading/sky.h"
#include "render/shading/transparency.h"

namespace burnish::render {
namespace {

/// Views of one kind see the same surfaces. Only the finished picture looks through transparent ones or takes levels of
/// detail unasked, and only the views of tessellation draw patches otherwise.
Show kind_of_surfaces(const Settings& settings, const GpuScene& scene) {
    const Show show = settings.show;
    const bool layers = needs_of(show).composite && scene.cull_items().any_transparent();
    const bool coarser = settings.lod == Lod::automatic && scene.lod_error(settings) > 0;
    return layers || coarser || needs_of(show).patch_views ? show : Show::depth;
}

/// Whether the colour is final once the opaque surfaces are shaded and the sky is filled in.
bool ends_with_sky(const Shading& shading) {
    const Settings& settings = shading.frame.settings;
    return !shading.averaged && !shading.reflectors && !settings.vrs && !has_ground(settings) &&
           !shading.scene.cull_items().any_transparent() && shading.scene.posed().scene().passes.empty();
}

}  // namespace

void FramePasses::forget_drawing() {
    occlusion_ = {};
    lighting_ = {};
    world_.forget_shadow_maps();
}

bool FramePasses::overflowed() {
    if (!feedback_.receive(world_.graph())) return false;
    forget_drawing();
    patch_counter_.forget();
    return true;
}

bool FramePasses::had_too_many_views() {
    if (!feedback_.take_exhausted()) return false;
    forget_drawing();
    return true;
}

void FramePasses::poll_feedback() {
    if (feedback_.poll(world_.graph())) forget_drawing();
}

Visibility FramePasses::find_surfaces(const Frame& frame, SampleInputs& inputs) {
    const GpuScene& scene = world_.scene();
    const Show kind = kind_of_surfaces(frame.settings, scene);
    for (const SampleInputs::Surfaces& drawn : inputs.surfaces) {
        if (drawn.kind == kind && drawn.jitter == frame.constants.jitter && drawn.samples == frame.constants.samples)
            return drawn.visibility;
    }
    Visibility visibility = draw_visibility(frame, scene, feedback_, occlusion_, patch_counter_);
    inputs.surfaces.push_back({frame.constants.jitter, frame.constants.samples, kind, visibility});
    return visibility;
}

TracedLight FramePasses::trace_light(const Frame& frame, Accumulation& output, const SampleInputs& inputs,
                                     const Visibility& visibility, bool transparent) {
    const gpu::Bindings bvh = world_.bvh().bindings(frame.graph, world_.scene());
    const LitSurfaces surfaces{.frame = frame,
                               .scene = world_.scene(),
                               .environment = world_.environment(),
                               .bvh = bvh,
                               .top_level = world_.bvh().has_top_level(),
                               .edits = world_.edits(),
                               .visibility = visibility,
                               .transparent = transparent};
    IndirectLight& light = output.indirect[transparent ? 1 : 0];
    if (output.moving) return light.next_frame(surfaces, inputs.previous);
    // Paths through glass are several times as long, and a meter takes a mean over the picture.
    const std::uint32_t most_frames = output.only_metered ? 4 : transparent ? 12 : frame.tuning.settling_frames;
    return light.next_sample(surfaces, output.frames(), std::min(most_frames, frame.tuning.settling_frames));
}

gpu::Texture FramePasses::draw(const Frame& frame, Accumulation& output, SampleInputs& inputs) {
    const GpuScene& scene = world_.scene();
    const EnvironmentLight& environment = world_.environment();
    const Settings& settings = frame.settings;
    if (!frame.needs().scene) return show_environment(frame, environment, output.encoding);
    const Visibility visibility = find_surfaces(frame, inputs);
    const bool raw = output.encoding == Encoding::linear;
    if (!frame.needs().shaded) return draw_channel(frame, scene, visibility, inputs.previous, raw);

    Shading shading = lighting_.prepare(frame, scene, feedback_, environment);
    shading.raw = raw;
    shading.averaged = output.frames() > 1 || output.temporal;
    // The more samples a pixel has, the less each needs to blur its textures.
    if (shading.averaged)
        shading.footprint = std::clamp(1.2F / std::sqrt(static_cast<float>(output.frames())), 0.2F, 0.6F);
    TraceLayer trace_nearest;
    if (traces_in_real_time(settings)) {
        shading.traced = trace_light(frame, output, inputs, visibility, false);
        trace_nearest = [&](const Visibility& layer) { return trace_light(frame, output, inputs, layer, true); };
    }
    if (settings.ao == true) shading.openness = ambient_occlusion(frame, visibility.target.depth);
    if (settings.reflections == true) shading.reflectors = make_reflectors(frame, visibility);
    if (!shading.raw) shading.exposure = output.post.meter().known_exposure(settings.exposure);
    shading.light_histogram = output.post.meter().begin(frame, output.encoding);
    shading.view_exposures = output.view_exposures;
    if (ends_with_sky(shading)) shading.display = output.post.display_early(frame);

    gpu::Texture color = shade_opaque(shading, visibility, settings.vrs ? output.shading_rate : gpu::Texture());
    draw_sky(shading, visibility, color);
    world_.ground().draw(shading, visibility, color);
    if (shading.reflectors) trace_reflections(shading, visibility, color);
    if (settings.vrs && settings.show != Show::shading_rate) output.shading_rate = measure_shading_rate(frame, color);
    draw_transparency(shading, visibility, color, trace_nearest, patch_counter_);
    output.post.meter().end(frame, shading.light_histogram);

    color = output.post.resolve(frame, color);
    if (settings.show == Show::motion)
        return show_motion(frame, find_motion(frame, scene, inputs.previous, visibility));
    if (output.temporal)
        color = output.post.temporal(frame, color, visibility.target.depth,
                                     find_motion(frame, scene, inputs.previous, visibility));
    return color;
}

}  // namespace burnish::render
