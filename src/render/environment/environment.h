// Image-based light.
#pragma once

#include <array>

#include "render/core/frame.h"
#include "render/environment/environment_filter.h"
#include "render/environment/environment_samples.h"

namespace burnish::render {

/// Turns a direction as Settings::env_rotation says.
glm::dvec3 world_from_environment(const Settings& settings, const glm::dvec3& direction);

/// An environment on the GPU in two versions: whole, and without its sun. Each is prefiltered when it is first asked
/// for, on the compute queue, and the graph that asked waits for that on the GPU.
class EnvironmentLight {
public:
    EnvironmentLight(gpu::Device& device, const Tuning& tuning);

    /// If this throws, the last environment stays.
    void set(gpu::Graph& direct, const Environment& environment);

    /// Grows with each set(), from 0.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// What environment.hlsli declares. `without_sun` leaves the light of sun() out of all but the sky.
    [[nodiscard]] gpu::Bindings bindings(const Frame& frame, bool without_sun) const;

    /// What path_environment.hlsli needs. It is neither turned nor scaled, and nothing is filtered for it.
    [[nodiscard]] gpu::Bindings path_bindings(const Frame& frame, bool without_sun) const;

    /// The same light, for paths to sample.
    [[nodiscard]] const EnvironmentSamples& samples(gpu::Graph& graph, bool without_sun) const;

    /// Turned and scaled as `settings` say. Empty if no small source gives much of the light.
    [[nodiscard]] std::optional<Sun> sun(const Settings& settings) const;

    /// The maps for Environment::filtered: those of the whole, and then any without the sun.
    [[nodiscard]] std::vector<Image> bake(gpu::Graph& direct) const;

    /// What the compute queue took for the maps that it filtered last. 0 until it has finished some.
    [[nodiscard]] double filter_ms() const { return compute_.timings().total_ms; }

private:
    struct Lighting {
        gpu::Texture mirror;
        FilteredMaps maps;
        EnvironmentSamples samples;
    };
    const Lighting& lighting(gpu::Graph& direct, bool without_sun) const;
    const gpu::Texture& mirror(gpu::Graph& direct, bool without_sun) const;
    const gpu::Texture& background(const Frame& frame) const;
    /// The maps that need no filtering, which rasterised and traced pictures both read.
    gpu::Bindings sky_bindings(const Frame& frame, bool without_sun, glm::vec2 rotation, float intensity) const;
    gpu::Texture sky_without_sun(gpu::Graph& direct, const hlsl::SunCone& cone) const;

    Tuning tuning_;
    mutable gpu::Graph compute_;
    std::uint64_t version_ = 0;
    gpu::Texture split_sum_;
    gpu::Texture sky_;
    mutable gpu::Texture background_;  ///< The sky, with the blur that was last asked for.
    mutable float background_blur_ = 0;
    glm::vec4 everywhere_{0};           ///< The radiance of a uniform environment.
    std::optional<RadianceGrid> grid_;  ///< A uniform environment has none.
    std::optional<RadianceGrid::FoundSun> sun_;
    mutable std::array<Lighting, 2> lightings_;  ///< Whole, and without the sun.
};

}  // namespace burnish::render
