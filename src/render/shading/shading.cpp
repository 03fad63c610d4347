#include "render/shading/shading.h"

#include <algorithm>
#include <cmath>

#include "render/shading/binning.h"
#include "scene/srgb.h"
#include "shaders/area_shading.h"
#include "shaders/area_shading_views.h"
#include "shaders/shading.h"
#include "shaders/shading_views.h"
#include "shared/light_types.h"
#include "shared/shading_types.h"

namespace burnish::render {
namespace {

static_assert(static_cast<std::uint32_t>(Show::flow) == hlsl::SHOW_FLOW);

/// Null if the bin is not shaded in this pass.
const gpu::Shader* shader_for(const Shading& shading, const Bin& bin, bool layer) {
    const int patches = bin.patch_meshes > 0 ? 1 : 0;
    const bool many = shading.frame.many() != 0;
    if (many && shading.frame.settings.show != Show::beauty) return &shaders::shading_views::inspect();
    if (shading.frame.settings.show != Show::beauty) return &shaders::shading::inspect(patches);
    if (bin.transparent != layer) return nullptr;
    const int lights = shading.light_count > 0 ? 1 : 0;
    const auto level = static_cast<int>(layer ? std::max(bin.level, hlsl::MATERIAL_MAPS) : bin.level);
    if (many)
        return layer ? &shaders::shading_views::shade_layer(level, lights)
                     : &shaders::shading_views::shade(level, lights);
    return layer ? &shaders::shading::shade_layer(level, lights, patches)
                 : &shaders::shading::shade(level, lights, patches);
}

/// Mesa's lavapipe ends a thread's loops after 65,535 rounds in all. A light takes 6, or 21 with a shadow.
std::uint32_t light_groups_in_pass(const Shading& shading) {
    if (!shading.frame.tuning.limited_loops) return 1U << 16;
    return shading.shadow_maps > 512 ? 2 : 8;
}

hlsl::ShadeConstants shade_constants(const Shading& shading, std::uint32_t layer) {
    const Settings& settings = shading.frame.settings;
    return {.raw = shading.raw ? 1U : 0U,
            .layer = layer,
            .specular_aa = *settings.specular_aa ? 1U : 0U,
            .footprint = shading.footprint,
            .ambient_occlusion = shading.openness && layer == 0 ? 1U : 0U,
            .reflections = shading.reflectors ? 1U : 0U,
            .meter_stride = shading.light_histogram ? meter_stride(settings.size) : 0,
            .meters_emission = settings.exposure.automatic ? 1U : 0U,
            .backdrop =
                backdrop_radiance(settings.background, shading.raw ? std::nullopt : std::optional(shading.exposure)),
            .see_through = layer > 0 && sees_through_glass(shading.scene, settings) ? 1U : 0U,
            .exposure = shading.raw ? 0 : std::exp2(shading.exposure),
            .own_exposures = shading.view_exposures ? 1U : 0U,
            .displays = shading.display ? 1U : 0U,
            .traced = shading.traced.samples ? 1U : 0U};
}

const gpu::Shader& punctual_gatherer(const Frame& frame, const Bin& bin) {
    if (frame.many() != 0) return shaders::shading_views::gather_lights();
    return shaders::shading::gather_lights(bin.patch_meshes > 0 ? 1 : 0);
}

const gpu::Shader& area_gatherer(const Frame& frame, const Bin& bin) {
    const int level = bin.level >= hlsl::MATERIAL_LAYERS ? hlsl::MATERIAL_LAYER_MAPS : hlsl::MATERIAL_MAPS;
    if (frame.many() != 0) return shaders::area_shading_views::gather(level);
    return shaders::area_shading::gather(level, bin.patch_meshes > 0 ? 1 : 0);
}

/// Chooses the shader that only adds up some of a bin's light.
using Gatherer = const gpu::Shader& (*)(const Frame&, const Bin&);

/// Without `binned`, the one bin of this pass takes every pixel.
void dispatch_bins(const Shading& shading, const BinnedFragments& binned, hlsl::ShadeConstants constants,
                   const gpu::Bindings& bindings, Gatherer gatherer) {
    gpu::Graph& graph = shading.frame.graph;
    const Size size = shading.frame.atlas();
    const auto embedded_for = [&](const Bin& bin) {
        const gpu::Shader* shader = shader_for(shading, bin, constants.layer > 0);
        return shader != nullptr && gatherer != nullptr ? &gatherer(shading.frame, bin) : shader;
    };
    shading.scene.materials().prepare_variants(embedded_for);
    const gpu::Shader* bound = nullptr;
    for (const auto& [key, bin] : shading.scene.materials().bins()) {
        const gpu::Shader* shader = embedded_for(bin);
        if (shader == nullptr) continue;
        shader = &bin.shader(*shader);
        if (shader != std::exchange(bound, shader)) graph.bind(*shader, bindings, binned.ranges);
        constants.bin = bin.number;
        constants.slots = bin.slots;
        graph.set_root(gpu::root_constants(constants));
        graph.set_table(bin.table);
        if (binned.ranges) {
            graph.dispatch_indirect(std::uint64_t{bin.number} * hlsl::BIN_WORDS * sizeof(std::uint32_t));
        } else {
            graph.dispatch({gpu::divide_up(size.width, 8), gpu::divide_up(size.height, SHADE_GROUP / 8)});
        }
    }
}

void shade_bins(const Shading& shading, const Visibility& visibility, const BinnedFragments& binned,
                std::uint32_t layer, const gpu::Texture& behind, const gpu::Texture& color) {
    const Frame& frame = shading.frame;
    hlsl::ShadeConstants constants = shade_constants(shading, layer);
    constants.every_pixel = binned.ranges ? 0U : 1U;
    constants.behind_mips = behind ? behind.desc().mips : 0;
    gpu::Bindings bindings = frame.bindings + shading.scene.bindings() + shading.lighting + visibility.bindings() +
                             gpu::Bindings{gpu::root_constants(constants),
                                           {"bin_ranges", binned.ranges},
                                           {"fragments", binned.fragments},
                                           {"behind", behind},
                                           {"screen_openness", shading.openness},
                                           {"traced_lights", shading.traced.samples},
                                           {"view_levels", shading.traced.levels},
                                           {"reflectors", shading.reflectors},
                                           {"light_histogram", shading.light_histogram},
                                           {"view_exposures", shading.view_exposures},
                                           {"display", shading.display},
                                           {"earlier_light", gpu::View()}};
    const auto gather = [&](Gatherer gatherer, const gpu::Bindings& own, glm::uvec2 groups) {
        const gpu::Texture light = frame.graph.texture("earlier light", color.desc());
        constants.light_groups = groups;
        dispatch_bins(shading, binned, constants, bindings + own + gpu::Bindings{{"color", light}}, gatherer);
        bindings += {{"earlier_light", light}};
        constants.has_earlier_light = 1;
    };
    // A light with an area takes about 60 rounds of a thread's loops.
    const std::uint32_t area_groups = frame.tuning.limited_loops ? 1 : light_groups_in_pass(shading);
    for (glm::uvec2 groups(0, area_groups); groups.x < gpu::divide_up(shading.area_light_count, hlsl::LIGHTS_IN_GROUP);
         groups += area_groups)
        gather(area_gatherer, shading.area_lighting, groups);
    glm::uvec2 groups(0, light_groups_in_pass(shading));
    for (; groups.y < gpu::divide_up(shading.light_count, hlsl::LIGHTS_IN_GROUP);
         groups += light_groups_in_pass(shading))
        gather(punctual_gatherer, {}, groups);
    constants.light_groups = groups;
    bindings += {{"color", color}};
    dispatch_bins(shading, binned, constants, bindings, nullptr);
}

}  // namespace

std::uint32_t meter_stride(Size size) {
    return 1 + static_cast<std::uint32_t>(std::sqrt(static_cast<double>(size.width) * size.height) / 96);
}

glm::vec3 backdrop_radiance(const Background& background, std::optional<float> exposure) {
    glm::vec3 color(exposure ? 1 : 0);
    for (int channel = 0; channel < 3 && background.kind == Background::Kind::color; ++channel)
        color[channel] = linear_from_srgb(background.color[channel]);
    return color * std::exp2(-exposure.value_or(0));
}

bool sees_through_glass(const GpuScene& scene, const Settings& settings) {
    return settings.transparent_glass && settings.background.kind != Background::Kind::sky &&
           scene.materials().any_bin(&Bin::transmits);
}

gpu::Texture shade_opaque(const Shading& shading, const Visibility& visibility, const gpu::Texture& shading_rate) {
    const Frame& frame = shading.frame;
    const gpu::TextureDesc& size = visibility.target.identity.desc();
    gpu::Texture color = frame.graph.texture("scene colour", {size.width, size.height, DXGI_FORMAT_R32G32B32A32_FLOAT});

    const auto& bins = shading.scene.materials().bins();
    const auto opaque = [&](const auto& entry) { return shader_for(shading, entry.second, false) != nullptr; };
    const auto count = std::ranges::count_if(bins, opaque);
    BinnedFragments binned;
    if (count > 1 || (count == 1 && (frame.constants.samples > 1 || shading_rate))) {
        frame.graph.pass("bin");
        binned = bin_fragments(frame, shading.scene, shading.feedback, visibility, 0, shading_rate);
    } else if (count == 1 && frame.tuning.shade_only_covered_blocks) {
        frame.graph.pass("bin");
        binned = list_covered_blocks(frame, shading.scene, shading.feedback, visibility,
                                     std::ranges::find_if(bins, opaque)->second.number);
    }
    frame.graph.pass("shade");
    shade_bins(shading, visibility, binned, 0, {}, color);
    return color;
}

void shade_layer(const Shading& shading, const Visibility& visibility, std::uint32_t layer, const gpu::Texture& behind,
                 const gpu::Texture& color) {
    shade_bins(shading, visibility,
               bin_fragments(shading.frame, shading.scene, shading.feedback, visibility, layer, {}), layer, behind,
               color);
}

}  // namespace burnish::render
