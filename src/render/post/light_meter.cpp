#include "render/post/light_meter.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "render/core/fill.h"
#include "shaders/exposure.h"

namespace burnish::render {
namespace {

/// How far automatic exposure moves toward each new frame's reading.
constexpr float exposure_adaptation = 0.05F;

/// See exposure_types.h.
std::optional<glm::vec4> read_histogram(const LightHistogram& histogram) {
    using hlsl::float4;
    const double total = std::accumulate(histogram.weights.begin(), histogram.weights.end(), 0.0);
    if (total == 0) return std::nullopt;
    const glm::dvec4 from = METER_FROM;
    const glm::dvec4 to = METER_TO;
    glm::dvec4 below(0);
    glm::dvec4 sum(0);
    for (std::size_t bin = 0; bin < histogram.weights.size(); ++bin) {
        const glm::dvec4 until = below + histogram.weights[bin] / total;
        const double light = std::exp2((static_cast<double>(bin) - hlsl::METER_BINS / 2.0) / hlsl::METER_BINS_PER_STOP);
        sum += light * (glm::clamp(until, from, to) - glm::clamp(below, from, to));
        below = until;
    }
    return glm::log2((to - from) / sum);
}

}  // namespace

LightHistogram& LightHistogram::operator+=(const LightHistogram& more) {
    std::ranges::transform(weights, more.weights, weights.begin(), std::plus());
    return *this;
}

std::optional<float> LightHistogram::reading() const {
    const std::optional<glm::vec4> stops = read_histogram(*this);
    return stops ? std::optional(hlsl::metered_exposure(*stops)) : std::nullopt;
}

float LightHistogram::exposure(const Exposure& asked) const {
    const glm::vec4 stops = read_histogram(*this).value_or(glm::vec4(0));
    return asked.automatic ? asked.ev + hlsl::metered_exposure(stops) : hlsl::default_exposure(stops);
}

std::vector<Settings> metered_views(std::span<const Settings> views, bool lamps) {
    // A lamp may light one side alone. The environment's light is much the same from any.
    const std::size_t count = std::min<std::size_t>(views.size(), lamps ? 8 : 1);
    std::vector<Settings> metered;
    for (std::size_t index = 0; index < count; ++index) {
        // The steps are uneven, or they could meet the same side of a turntable in each frame.
        const std::size_t stride = views.size() / count;
        Settings& view = metered.emplace_back(views[index * views.size() / count + index % stride]);
        const std::uint32_t shrink = gpu::divide_up(std::max(view.size.width, view.size.height), 64);
        if (view.viewpoint && view.viewpoint->camera.intrinsics)
            view.viewpoint->camera.intrinsics = intrinsics_of(view.viewpoint->camera, view.size);
        view.size = {gpu::divide_up(view.size.width, shrink), gpu::divide_up(view.size.height, shrink)};
        view.vrs = false;
    }
    return metered;
}

gpu::Buffer LightMeter::begin(const Frame& frame, Encoding encoding) const {
    const Exposure& asked = frame.settings.exposure;
    if (!is_exposed(frame.settings.show, encoding) || !is_metered(asked) || requested_ || (first_ && !asked.automatic))
        return {};
    frame.graph.pass("exposure");
    gpu::Buffer histogram =
        scratch_words(frame.graph, "light histogram", std::uint64_t{hlsl::METER_BINS} * frame.views);
    fill_with_zeros(frame.graph, histogram);
    return histogram;
}

void LightMeter::end(const Frame& frame, const gpu::Buffer& histogram) {
    if (!histogram) return;
    requested_ = true;
    if (frame.views == 1) return pending_.push_back(frame.graph.read_back(histogram));
    const Exposure& asked = frame.settings.exposure;
    frame.graph.pass("exposure");
    view_exposures_ = scratch_floats(frame.graph, "exposures", frame.views);
    frame.graph.dispatch(shaders::exposure::choose(),
                         {gpu::root_constants(hlsl::ExposureConstants{asked.ev, asked.automatic ? 1U : 0U}),
                          {"histograms", histogram},
                          {"exposures", view_exposures_}},
                         {frame.views});
}

LightHistogram LightMeter::receive(gpu::Graph& graph) {
    LightHistogram histogram;
    std::memcpy(histogram.weights.data(), graph.read(pending_.front()).data(), sizeof(histogram.weights));
    pending_.pop_front();
    return histogram;
}

const LightHistogram& LightMeter::first_reading(gpu::Graph& graph) {
    if (!first_) first_ = pending_.empty() ? LightHistogram() : receive(graph);
    return *first_;
}

float LightMeter::known_exposure(const Exposure& asked) const {
    if (!is_metered(asked) || !first_) return asked.ev;
    return asked.automatic && adapted_ ? asked.ev + *adapted_ : first_->exposure(asked);
}

float LightMeter::exposure(gpu::Graph& graph, const Exposure& asked) {
    if (view_exposures_) return 0;
    if (is_metered(asked)) first_reading(graph);
    return known_exposure(asked);
}

void LightMeter::adapt(gpu::Graph& graph) {
    requested_ = false;
    if (pending_.size() <= readback_lag) return;
    const float last = exposure(graph, {.automatic = true});
    adapted_ = std::lerp(last, receive(graph).reading().value_or(last), exposure_adaptation);
}

}  // namespace burnish::render
