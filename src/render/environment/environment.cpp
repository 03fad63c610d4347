#include "render/environment/environment.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "render/core/camera.h"
#include "render/environment/background_blur.h"
#include "render/textures/textures.h"
#include "shaders/environment.h"

namespace burnish::render {
namespace {

/// Sums and squares of radiance must stay finite.
constexpr float greatest_radiance = 1e15F;

/// A copy in which NaNs and negative values are 0 and infinities finite, or nothing if the image has none of them.
/// One such texel would spread through every filtered map.
std::optional<Image> repaired_radiance(const Image& image) {
    std::optional<Image> repaired;
    for (std::size_t offset = 0; offset < image.data.size(); offset += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, &image.data[offset], sizeof(value));
        if (value >= 0 && value <= greatest_radiance) continue;
        if (!repaired) repaired = image;
        // Infinity is what a half float makes of anything past 65504.
        value = std::isinf(value) && value > 0 ? 65504 : (value > 0 ? greatest_radiance : 0);
        std::memcpy(&repaired->data[offset], &value, sizeof(value));
    }
    return repaired;
}

}  // namespace

glm::dvec3 world_from_environment(const Settings& settings, const glm::dvec3& direction) {
    const glm::dvec2 r = environment_rotation(settings.env_rotation);
    return {r.x * direction.x + r.y * direction.z, direction.y, r.x * direction.z - r.y * direction.x};
}

EnvironmentLight::EnvironmentLight(gpu::Device& device, const Tuning& tuning)
    : tuning_(tuning), compute_(device, gpu::QueueKind::compute) {}

void EnvironmentLight::set(gpu::Graph& direct, const Environment& environment) {
    const Image& given = environment.radiance;
    if (given.format != PixelFormat::rgba32f || given.data.empty() ||
        given.data.size() != image_bytes(given.format, given.width, given.height)) {
        throw Error(Error::Kind::input, "The environment \"" + environment.source + "\" must be one rgba32f image.");
    }
    const std::optional<Image> repaired = repaired_radiance(given);
    const Image& radiance = repaired ? *repaired : given;

    direct.pass("environment");
    if (!split_sum_) {
        constexpr std::uint32_t size = hlsl::SPLIT_SUM_SIZE;
        split_sum_ = direct.device().create_texture("split sum", {size, size, DXGI_FORMAT_R32G32B32A32_FLOAT});
        direct.dispatch(shaders::environment::tabulate_split_sum(), {{"target", split_sum_}}, gpu::tiles(size, size));
    }

    std::array<Lighting, 2> lightings{Lighting{upload_texture(direct, radiance, {})}};
    std::optional<RadianceGrid> grid;
    glm::vec4 everywhere(0);
    // The environment is uniform if each texel equals the one before it.
    if (std::equal(radiance.data.begin() + sizeof(glm::vec4), radiance.data.end(), radiance.data.begin())) {
        std::memcpy(&everywhere, radiance.data.data(), sizeof(everywhere));
        lightings[0].maps = uniform_maps(direct, everywhere);
    } else {
        grid.emplace(radiance);
        const std::span baked(environment.filtered);
        for (std::size_t i = 0; i < lightings.size() && (i + 1) * cubes_in_maps <= baked.size(); ++i) {
            lightings[i].maps = upload_maps(direct, baked.subspan(i * cubes_in_maps).first<cubes_in_maps>());
        }
    }
    background_ = sky_ = lightings[0].mirror;
    background_blur_ = 0;
    sun_ = grid ? grid->find_sun() : std::nullopt;
    grid_ = std::move(grid);
    everywhere_ = everywhere;
    lightings_ = std::move(lightings);
    ++version_;
}

const EnvironmentLight::Lighting& EnvironmentLight::lighting(gpu::Graph& direct, bool without_sun) const {
    const hlsl::SunCone* removed = without_sun && sun_ ? &sun_->cone : nullptr;
    Lighting& lighting = lightings_[removed != nullptr ? 1 : 0];
    if (grid_ && !lighting.maps.specular) {
        RadianceGrid grid = *grid_;
        if (removed != nullptr) grid.remove(*removed);
        lighting.maps = filter_environment(compute_, grid, tuning_.thorough_environment_filter);
        direct.wait_for(compute_);
        compute_.end_frame();
    }
    return lighting;
}

const gpu::Texture& EnvironmentLight::mirror(gpu::Graph& direct, bool without_sun) const {
    if (!without_sun || !sun_) return sky_;
    if (!lightings_[1].mirror) lightings_[1].mirror = sky_without_sun(direct, sun_->cone);
    return lightings_[1].mirror;
}

gpu::Texture EnvironmentLight::sky_without_sun(gpu::Graph& direct, const hlsl::SunCone& cone) const {
    gpu::Texture texture = direct.device().create_texture("sky without sun", sky_.desc());
    hlsl::SunCone constants = cone;
    constants.size = {sky_.desc().width, sky_.desc().height};
    direct.dispatch(shaders::environment::remove_sun(),
                    {gpu::root_constants(constants), {"source", sky_}, {"target", texture.mip(0)}},
                    gpu::tiles(constants.size.x, constants.size.y));
    generate_mips(direct, texture);
    return texture;
}

const gpu::Texture& EnvironmentLight::background(const Frame& frame) const {
    if (frame.settings.background_blur != background_blur_) {
        background_ = blurred_sky(frame.graph, sky_, frame.settings.background_blur);
        background_blur_ = frame.settings.background_blur;
    }
    return background_;
}

gpu::Bindings EnvironmentLight::sky_bindings(const Frame& frame, bool without_sun, glm::vec2 rotation,
                                             float intensity) const {
    const hlsl::EnvironmentConstants constants{rotation, intensity,
                                               static_cast<float>(sky_.desc().height) / std::numbers::pi_v<float>};
    return {{"environment", frame.graph.constants(constants)},
            {"background_map", background(frame)},
            {"sky_map", sky_},
            {"mirror_map", mirror(frame.graph, without_sun)},
            {"split_sum_table", split_sum_}};
}

gpu::Bindings EnvironmentLight::bindings(const Frame& frame, bool without_sun) const {
    const FilteredMaps& maps = lighting(frame.graph, without_sun).maps;
    const Settings& settings = frame.settings;
    return sky_bindings(frame, without_sun, environment_rotation(settings.env_rotation), settings.env_intensity) +
           gpu::Bindings{{"specular_map", maps.specular}, {"diffuse_map", maps.diffuse}};
}

gpu::Bindings EnvironmentLight::path_bindings(const Frame& frame, bool without_sun) const {
    const gpu::Bindings sampling = samples(frame.graph, without_sun).bindings();
    return sampling + sky_bindings(frame, without_sun, environment_rotation(0), 1);
}

const EnvironmentSamples& EnvironmentLight::samples(gpu::Graph& graph, bool without_sun) const {
    const bool removed = without_sun && sun_;
    EnvironmentSamples& samples = lightings_[removed ? 1 : 0].samples;
    if (!samples.cells) {
        std::optional<RadianceGrid> grid = grid_;
        if (grid && removed) grid->remove(sun_->cone);
        samples = make_environment_samples(graph, grid ? grid->radiances() : std::vector{everywhere_});
    }
    return samples;
}

std::optional<Sun> EnvironmentLight::sun(const Settings& settings) const {
    if (!sun_) return std::nullopt;
    return Sun{world_from_environment(settings, sun_->sun.direction), sun_->sun.illuminance * settings.env_intensity,
               sun_->sun.angular_radius};
}

std::vector<Image> EnvironmentLight::bake(gpu::Graph& direct) const {
    std::vector<Image> images;
    if (grid_) download_maps(direct, lighting(direct, false).maps, images);
    if (sun_) download_maps(direct, lighting(direct, true).maps, images);
    return images;
}

}  // namespace burnish::render
