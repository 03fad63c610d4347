#include "render/still.h"

#include <algorithm>
#include <cstring>

#include "render/core/jitter.h"
#include "render/frame_settings.h"
#include "render/user_passes.h"

namespace burnish::render {
namespace {

std::uint32_t sample_count(const Settings& settings, const Tuning& tuning) {
    const bool large = std::uint64_t{settings.size.width} * settings.size.height > 1'500'000;
    const std::uint32_t samples = settings.samples.value_or(large ? tuning.large_still_samples : tuning.still_samples);
    // A single picture has no history, so it gets the mean of as many frames as MSAA has samples.
    return settings.aa == AntiAliasing::taa ? std::max(samples, 4U) : samples;
}

bool is_traced(const Accumulation& output) {
    return is_path_traced(output.settings);
}

}  // namespace

Still::Still(World& world, FramePasses& passes, const Settings& settings, std::span<const Output> outputs,
             ViewTiles* tiles, PreviousPose flow_pose)
    : world_(world), passes_(passes), tiles_(tiles), flow_pose_(std::move(flow_pose)) {
    for (const auto& [show, encoding] : outputs) {
        Settings own = settings;
        own.show = show;
        own = settle(own, world.graph().device());
        const std::uint32_t frames = is_path_traced(own) ? 0 : sample_count(own, world.tuning());
        outputs_.push_back({own, encoding, picture_jitters(frames)});
        all_samples_ = std::max(all_samples_, frames);
    }
    passes.rays() = {};
}

Frame Still::frame_for(const Settings& settings, glm::vec2 jitter, std::uint32_t index) {
    const bool blurred = settings.aperture && !is_path_traced(settings);
    Frame frame = world_.frame(settings, world_.outline(settings), jitter, index, {}, blurred ? lens_ : Lens());
    // A view with a lens is drawn alone, and needs no tile.
    if (tiles_ != nullptr && !settings.aperture) tiles_->spread(frame);
    return frame;
}

LightMeter& Still::meter_first_frame() {
    Accumulation& output = outputs_.front();
    output.settings.aperture.reset();
    output.only_metered = true;
    if (!is_traced(output)) {
        world_.prepare(output.settings);
        add_first_samples(1);
        return output.post.meter();
    }
    constexpr std::uint32_t metered_paths = 16;
    output.settings.samples = metered_paths;
    complete();
    picture(0);
    return output.post.meter();
}

Exposure Still::meter(World& world, FramePasses& passes, std::span<const Settings> views) {
    if (!is_metered(views.front().exposure)) return views.front().exposure;
    world.pose(views.front());
    LightHistogram histogram;
    for (const Settings& view : metered_views(views, !world.scene().lights().all().empty())) {
        Still small_copy(world, passes, view, std::array{Output{}});
        histogram += small_copy.meter_first_frame().first_reading(world.graph());
    }
    return Exposure::fixed(histogram.exposure(views.front().exposure));
}

/// A picture meters its own first frame. That is too late for glass that shows the background.
bool Still::needs_early_exposure(const Accumulation& output) const {
    const Settings& settings = output.settings;
    return is_exposed(settings.show, output.encoding) && is_metered(settings.exposure) && !is_traced(output) &&
           sees_through_glass(world_.scene(), settings);
}

void Still::expose_early() {
    const auto waits = [&](const Accumulation& output) { return needs_early_exposure(output); };
    const auto first = std::ranges::find_if(outputs_, waits);
    if (first == outputs_.end()) return;
    Still small_copy(world_, passes_, metered_views({&first->settings, 1}, false).front(), std::array{Output{}},
                     tiles_);
    LightMeter& meter = small_copy.meter_first_frame();
    const Exposure exposure = Exposure::fixed(meter.exposure(world_.graph(), first->settings.exposure));
    for (Accumulation& output : outputs_) {
        if (!waits(output)) continue;
        output.settings.exposure = exposure;
        output.view_exposures = meter.view_exposures();
    }
}

/// The distance of the surface that is nearest to the middle of the picture.
double Still::find_focus(Settings settings) {
    constexpr int side = 65;
    Viewpoint viewpoint = frame_for(settings).viewpoint;
    Intrinsics intrinsics = intrinsics_of(viewpoint.camera, settings.size);
    intrinsics.size = settings.size;
    viewpoint.camera.intrinsics = intrinsics;
    settings.viewpoint = viewpoint;
    settings.size = {side, side};
    Still depths(world_, passes_, settings, std::array{Output{Show::depth, Encoding::linear}});
    depths.complete();
    const std::vector<std::uint8_t> bytes = world_.graph().read(world_.graph().read_back(depths.picture(0).finished));

    std::pair nearest(side * side, 1e18F);
    for (int pixel = 0; pixel < side * side; ++pixel) {
        float depth = 0;
        std::memcpy(&depth, &bytes[pixel * bytes.size() / side / side], sizeof(depth));
        const glm::ivec2 offset = glm::ivec2(pixel % side, pixel / side) - side / 2;
        if (depth > 0) nearest = std::min(nearest, {offset.x * offset.x + offset.y * offset.y, depth});
    }
    return nearest.second;
}

void Still::begin() {
    expose_early();
    const auto blurred =
        std::ranges::find_if(outputs_, [](const Accumulation& output) { return output.settings.aperture.has_value(); });
    if (blurred != outputs_.end()) {
        const Settings& settings = blurred->settings;
        lens_ = thin_lens(frame_for(settings).viewpoint.camera, settings.size, *settings.aperture,
                          settings.focus ? *settings.focus : find_focus(settings));
    }
    world_.prepare(outputs_.front().settings);
    traced_.resize(outputs_.size());
    begun_ = true;
}

bool Still::step_paths() {
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        std::optional<TracedOutput>& traced = traced_[index];
        if (!is_traced(outputs_[index]) || (traced && traced->tracer().done())) continue;
        const Frame frame = frame_for(outputs_[index].settings);
        if (!traced) traced.emplace(world_, passes_, frame, lens_);
        traced->step(frame);
        passes_.rays() = traced->tracer().rays();
        return true;
    }
    return false;
}

/// Adds a frame to each output that takes so many.
void Still::add_sample(std::uint32_t sample) {
    SampleInputs inputs{flow_pose_};
    for (Accumulation& output : outputs_) {
        if (sample >= output.frames()) continue;
        if (sample == 0 && output.settings.vrs) {
            // The shading rate comes from the frame before.
            Settings before = output.settings;
            if (before.show == Show::shading_rate) before.show = Show::beauty;
            passes_.draw(frame_for(before), output, inputs);
        }
        const Frame frame = frame_for(output.settings, output.jitters[sample], sample);
        output.color = output.post.accumulate(frame, passes_.draw(frame, output, inputs), sample);
    }
}

/// Begins the outputs anew until their first sample has had all the capacity that it needs. The others are recorded
/// while the GPU draws that one, so that neither side waits for the answer.
void Still::add_first_samples(std::uint32_t count) {
    bool again = false;
    do {
        passes_.patch_counter().forget();
        const bool light_holds = std::exchange(again, true) && passes_.feedback().lacked_only_layers();
        for (Accumulation& output : outputs_) light_holds ? output.clear_samples() : output.clear();
        for (std::uint32_t sample = 0; sample < count; ++sample) {
            add_sample(sample);
            if (sample == 0) passes_.request_feedback(tiles_ != nullptr ? tiles_->size() : 1);
            world_.graph().submit();
        }
    } while (passes_.overflowed());
    samples_ = count;
}

void Still::step(std::uint32_t first_samples) {
    world_.prepare(outputs_.front().settings);
    if (!begun_) begin();
    if (step_paths()) return;
    if (samples_ == 0) return add_first_samples(std::min(first_samples, all_samples_));
    add_sample(samples_);
    ++samples_;
}

bool Still::is_one_frame() const {
    return all_samples_ == 1 && std::ranges::none_of(outputs_, [&](const Accumulation& output) {
               return output.settings.indirect == true || output.settings.aperture || needs_early_exposure(output) ||
                      has_user_passes(world_.scene(), output.settings);
           });
}

void Still::draw_unchecked() {
    for (Accumulation& output : outputs_) output.clear();
    add_sample(samples_++);
}

float Still::progress() const {
    if (!begun_) return 0;
    float sum = 0;
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        if (is_traced(outputs_[index])) {
            sum += traced_[index] ? traced_[index]->tracer().progress() : 0;
        } else {
            sum += static_cast<float>(samples_) / static_cast<float>(all_samples_);
        }
    }
    return sum / static_cast<float>(outputs_.size());
}

void Still::complete(const ProgressCallback& progress) {
    gpu::Graph& graph = world_.graph();
    gpu::Readback last_sample;
    for (std::uint32_t steps = 1; !done(); ++steps) {
        const std::uint32_t earlier_samples = samples_;
        step(progress ? 1 : 4);
        if (earlier_samples > 0) {
            // Waiting for the sample before keeps the GPU busy and the progress true.
            const gpu::Readback before = std::exchange(last_sample, graph.read_back(passes_.feedback().buffer()));
            graph.submit();
            if (before.state) graph.read(before);
        }
        // The steps are one frame of the graph, so that its timings hold them all, unless their constants would pile
        // up.
        const std::uint32_t steps_in_frame = samples_ > 0 ? 256 : 16384;
        if (steps % steps_in_frame == 0) graph.end_frame();
        if (progress && (samples_ == 0 || earlier_samples > 0)) progress("render", this->progress());
    }
}

Picture Still::picture(std::size_t output) {
    const Frame frame = frame_for(outputs_[output].settings);
    if (is_traced(outputs_[output])) traced_[output]->develop(frame, outputs_[output]);
    const FrameMaker maker = [&](const Settings& settings) { return frame_for(settings); };
    return finish_picture(world_, passes_, outputs_[output], frame, maker, flow_pose_);
}

}  // namespace burnish::render
