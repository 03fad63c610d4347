#include "render/tracing/path_lights.h"

#include "render/core/rows.h"
#include "render/tracing/emitters.h"

namespace burnish::render {

PathLights::PathLights(const Frame& frame, const GpuScene& scene, const EnvironmentLight& environment,
                       hlsl::PathConstants& constants) {
    const Settings& settings = frame.settings;
    std::vector<std::uint32_t> suns;
    std::vector<std::uint32_t> lamps;
    // Each view turns and scales the environment for itself.
    if (const std::optional<Sun> sun = environment.sun({}); sun && settings.env_shadows == true) {
        without_sun_ = true;
        constants.sun_direction = sun->direction;
        constants.sun_radius = sun->angular_radius;
        constants.sun_illuminance = sun->illuminance;
        suns.push_back(hlsl::ENVIRONMENT_SUN | (settings.shadows == Shadows::off ? hlsl::CASTS_NO_SHADOW : 0));
    }
    const std::vector<PlacedLight>& lights = scene.lights().all();
    for (std::uint32_t index = 0; index < lights.size(); ++index) {
        const PlacedLight& light = lights[index];
        if (light.has_area() || light.intensity == glm::vec3(0)) continue;
        const bool sun = light.type == LightType::directional;
        const bool allowed = settings.shadows == Shadows::all || (settings.shadows == Shadows::sun && sun);
        (sun ? suns : lamps).push_back(index | (light.casts_shadow && allowed ? 0 : hlsl::CASTS_NO_SHADOW));
    }
    constants.suns = static_cast<std::uint32_t>(suns.size());
    constants.lamps = static_cast<std::uint32_t>(lamps.size());
    suns.insert(suns.end(), lamps.begin(), lamps.end());
    punctual_ = upload_scratch(frame.graph, "punctual lights", std::span(suns), DXGI_FORMAT_R32_UINT);

    if (has_emitters(scene)) emitter_points_ = frame.tuning.emitter_points;
    if (!scene.lights().areas().all().empty()) constants.flags |= hlsl::PATHS_AREA_LIGHTS;
    const bool uneven_sky = !environment.samples(frame.graph, without_sun_).even;
    constants.emitter_points = emitter_points_;
    constants.candidates = frame.tuning.light_candidates;
    constants.kinds =
        (constants.suns > 0 ? 1U << hlsl::KIND_SUNS : 0) | (constants.lamps > 0 ? 1U << hlsl::KIND_LAMPS : 0) |
        (uneven_sky ? 1U << hlsl::KIND_ENVIRONMENT : 0) | (emitter_points_ > 0 ? 1U << hlsl::KIND_EMITTERS : 0);
}

void PathLights::begin_round(gpu::Graph& graph, const GpuScene& scene, std::uint32_t round) {
    if (emitter_points_ == 0) return;
    emitters_ = {};  // Their memory serves again.
    emitters_ = spread_emitter_points(graph, scene, emitter_points_, round);
}

gpu::Bindings PathLights::bindings(const Frame& frame, const GpuScene& scene,
                                   const EnvironmentLight& environment) const {
    return environment.path_bindings(frame, without_sun_) + scene.lights().areas().bindings(frame.graph) + emitters_ +
           gpu::Bindings{{"light_rows", scene.lights().buffer()}, {"punctual_lights", punctual_}};
}

}  // namespace burnish::render
