#include "render/sequence.h"

#include "render/core/camera.h"
#include "render/core/jitter.h"
#include "render/frame_settings.h"
#include "render/still.h"
#include "render/user_passes.h"

namespace burnish::render {
namespace {

/// Whether the last frame's picture means the same as this one's would.
bool continues(const Accumulation& last, const Settings& next, Encoding encoding) {
    const Settings& settings = last.settings;
    return settings.size == next.size && settings.show == next.show && settings.aa == next.aa &&
           settings.indirect == next.indirect && settings.background == next.background &&
           settings.exposure.automatic == next.exposure.automatic && last.encoding == encoding;
}

}  // namespace

Frame Sequence::frame_for(const Settings& settings, glm::vec2 jitter, std::uint32_t index) {
    return world_.frame(settings, outline_ ? *outline_ : world_.outline(settings), jitter, index,
                        previous_clip_from_world_);
}

/// Only the first frame that needs the outline waits for it. Later ones take one that is a few frames old.
void Sequence::update_outline(const Settings& settings) {
    if (!world_.needs_outline(settings)) {
        outline_.reset();
    } else if (outline_ && frames_ > 0) {
        outline_->update(world_.graph(), world_.scene(), Outline::Age::recent);
    } else {
        outline_ = world_.outline(settings);
    }
}

/// Times this adapter on this scene, as it draws a single picture, and with its graphics pipeline for patches and
/// large triangles.
Raster Sequence::faster_rasterizer(Settings settings) {
    const auto milliseconds = [&](Raster raster) {
        settings.raster = raster;
        double best = std::numeric_limits<double>::infinity();
        for (int round = 0; round < 3; ++round) {
            CullHistory history;
            PatchCounter counter;
            draw_visibility(frame_for(settings), world_.scene(), passes_.feedback(), history, counter);
            world_.graph().wait();
            best = std::min(best, world_.graph().timings().total_ms);
        }
        return best;
    };
    return milliseconds(Raster::hybrid) < milliseconds(Raster::automatic) ? Raster::hybrid : Raster::automatic;
}

Picture Sequence::draw_one_sample(const Settings& settings, Encoding encoding, SampleInputs& inputs) {
    const std::uint32_t index = std::exchange(frames_, 0);  // A frame that throws leaves no history.
    output_.settings = settings;
    output_.encoding = encoding;
    output_.moving = true;
    output_.temporal = settings.aa == AntiAliasing::taa;
    output_.jitters = {output_.temporal ? temporal_jitter(index) : glm::vec2(0)};
    const Frame frame = frame_for(settings, output_.jitters.front(), index);
    do {
        if (index == 0) {
            output_.clear();
            passes_.patch_counter().forget();
        }
        inputs.surfaces.clear();
        output_.color = passes_.draw(frame, output_, inputs);
        if (index == 0) passes_.request_feedback();
    } while (index == 0 && passes_.overflowed());
    const FrameMaker maker = [&](const Settings& other) { return frame_for(other); };
    Picture picture = finish_picture(world_, passes_, output_, frame, maker, inputs.previous);
    passes_.poll_feedback();
    frames_ = index + 1;
    return picture;
}

/// A jittered or multisampled frame is rasterised once more for these, at the pixels' centres.
void Sequence::add_surfaces(Picture& picture, WantedSurfaces wanted, SampleInputs& inputs) {
    Settings settings = picture.settings;
    settings.aa = AntiAliasing::none;
    settings.viewpoint = picture.viewpoint;
    const Frame frame = frame_for(settings);
    const Visibility visibility = passes_.find_surfaces(frame, inputs);
    if (wanted.depth) picture.depth = visibility.target.depth_view();
    if (wanted.motion) picture.motion = find_motion(frame, world_.scene(), inputs.previous, visibility);
}

Picture Sequence::next_frame(const Settings& asked, Encoding encoding, WantedSurfaces wanted) {
    Settings settings = settle(asked, world_.graph().device());
    world_.prepare(settings);
    const bool one_sample = settings.samples == 1U && !is_path_traced(settings);
    if (!one_sample || !continues(output_, settings, encoding)) frames_ = 0;
    update_outline(settings);

    if (std::exchange(held_environment_, world_.environment().version()) != world_.environment().version())
        held_exposure_.reset();
    const bool holds = settings.exposure.is_default() && is_exposed(settings.show, encoding);
    if (holds) settings.exposure = held_exposure_.value_or(Exposure());
    if (settings.raster == Raster::automatic) {
        // A world that began empty is measured again as it fills.
        const std::uint64_t triangles = world_.scene().cull_items().triangles();
        if (!measured_raster_ || triangles > 16 * measured_triangles_) {
            measured_raster_ = faster_rasterizer(settings);
            measured_triangles_ = triangles;
        }
        settings.raster = *measured_raster_;
    }

    Picture picture;
    SampleInputs inputs{.previous = previous_pose_};
    if (one_sample) {
        picture = draw_one_sample(settings, encoding, inputs);
    } else {
        output_ = {};
        Still still(world_, passes_, settings, std::array{Output{settings.show, encoding}});
        still.complete();
        picture = still.picture(0);
    }
    if (holds && world_.scene().cull_items().triangles() > 0) held_exposure_ = Exposure::fixed(picture.exposure);
    if (wanted.depth || wanted.motion) add_surfaces(picture, wanted, inputs);

    previous_clip_from_world_ =
        camera_constants(picture.viewpoint, world_.scene().origin(), settings.size, {0, 0}).clip_from_world;
    if (output_.temporal || traces_in_real_time(settings) || settings.show == Show::motion ||
        settings.show == Show::flow || wanted.motion || has_user_passes(world_.scene(), settings)) {
        previous_pose_.remember(world_.graph(), world_.scene());
    } else {
        previous_pose_ = {};
    }
    return picture;
}

}  // namespace burnish::render
