#include "render/tracing/emitters.h"

#include "render/core/fill.h"
#include "render/core/frame.h"
#include "render/raster/chunk_list.h"
#include "shaders/emitters.h"
#include "shared/path_types.h"

namespace burnish::render {
namespace {

/// The bins of the materials that emit and are drawn, by number.
std::map<std::uint32_t, const Bin*> emissive_bins(const GpuScene& scene) {
    std::map<std::uint32_t, const Bin*> bins;
    const Materials& materials = scene.materials();
    for (std::uint32_t number = 1; number <= scene.posed().scene().materials.size(); ++number) {
        const Material& material = materials[number];
        const bool emits = material.emissive != Vec3{0, 0, 0} && material.emissive_strength > 0 && !material.unlit;
        if (!materials.users(number).empty() && (emits || materials.bin_of(number).has(&ShaderTraits::emits)))
            bins.emplace(materials.bin_of(number).number, &materials.bin_of(number));
    }
    return bins;
}

/// Room for a sum tree. See sum_tree.hlsli.
gpu::Buffer new_sum_tree(gpu::Graph& graph, std::uint32_t leaves) {
    return scratch_floats(graph, "sum tree", std::bit_ceil(std::uint64_t{leaves} + leaves / 8 + 8));
}

void sum_levels(gpu::Graph& graph, const gpu::Buffer& tree, std::uint32_t leaves) {
    hlsl::EmitterConstants constants{.level_count = leaves};
    while (constants.level_count > 1) {
        const std::uint32_t parents = gpu::divide_up(constants.level_count, hlsl::SUM_TREE_WIDTH);
        graph.dispatch(shaders::emitters::sum_level(), {gpu::root_constants(constants), {"tree_output", tree}},
                       groups_in_rows(gpu::divide_up(parents, 64)));
        constants.level_first += std::exchange(constants.level_count, parents);
    }
}

}  // namespace

bool has_emitters(const GpuScene& scene) {
    return !scene.lights().areas().all().empty() || !emissive_bins(scene).empty();
}

gpu::Bindings spread_emitter_points(gpu::Graph& graph, const GpuScene& scene, std::uint32_t count, std::uint32_t seed) {
    graph.pass("emitters");
    const auto bins = emissive_bins(scene);
    const ChunkList chunks = bins.empty() ? ChunkList() : list_all_chunks(graph, scene);
    const std::uint32_t items = chunks.capacity;
    const auto lights = static_cast<std::uint32_t>(scene.lights().areas().all().size());
    hlsl::EmitterConstants constants{items, std::max(items + lights, 1U), count, seed};

    const auto rows = [&](std::string_view name, std::uint64_t each) {
        return scratch_rows(graph, name, count * each);
    };
    const gpu::Buffer by_factor = new_sum_tree(graph, constants.leaves);
    const gpu::Buffer by_radiance = new_sum_tree(graph, count);
    const gpu::Buffer candidates = rows("emitter candidates", 5);
    const gpu::Buffer texels = scratch_floats(graph, "emitter texels", std::uint64_t{count} * 3);
    const gpu::Buffer points = rows("emitter points", 2);
    const gpu::Buffer power = scratch_floats(graph, "emitted power", 1);
    const gpu::Bindings bindings =
        scene.bindings() + scene.lights().areas().bindings(graph) +
        gpu::Bindings{gpu::root_constants(constants),   {"chunks", chunks.chunks}, {"candidates", candidates},
                      {"candidate_output", candidates}, {"texels", texels},        {"texel_output", texels},
                      {"point_output", points},         {"power_output", power},   {"tree_output", by_radiance}};

    graph.dispatch(shaders::emitters::weigh(), bindings + gpu::Bindings{{"tree_output", by_factor}},
                   groups_in_rows(constants.leaves));
    sum_levels(graph, by_factor, constants.leaves);
    graph.dispatch(shaders::emitters::place(), bindings + gpu::Bindings{{"sum_tree", by_factor}}, {count / 64});
    const gpu::Shader* bound = nullptr;
    for (const auto& [number, bin] : bins) {
        if ((bin->slots & 1U << hlsl::SLOT_EMISSIVE) == 0 && bin->program == nullptr) continue;
        const gpu::Shader& shader = bin->shader(shaders::emitters::read_maps());
        if (&shader != std::exchange(bound, &shader)) graph.bind(shader, bindings);
        constants.bin = number;
        constants.slots = bin->slots;
        graph.set_root(gpu::root_constants(constants));
        graph.set_table(bin->table);
        graph.dispatch({count / 64});
    }
    sum_levels(graph, by_radiance, count);
    graph.dispatch(shaders::emitters::resample(), bindings + gpu::Bindings{{"sum_tree", by_radiance}}, {count / 64});
    return {{"emitter_points", points}, {"emitted_power", power}};
}

}  // namespace burnish::render
