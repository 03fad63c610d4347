#include "render/lighting/outline.h"

#include "render/core/fill.h"
#include "render/lighting/lighting.h"
#include "render/raster/chunk_list.h"
#include "shaders/outline.h"
#include "shared/outline_types.h"

namespace burnish::render {
namespace {

struct OutermostVertex {
    std::uint32_t reach;
    std::uint32_t item;  ///< 0 if the scene shows nothing.
    glm::vec3 position;
};

gpu::Readback search_outline(gpu::Graph& graph, const GpuScene& scene) {
    graph.pass("outline");
    const gpu::Buffer outline = scratch_words(graph, "outline", hlsl::OUTLINE_DIRECTIONS * sizeof(OutermostVertex) / 4);
    fill_with_zeros(graph, outline);
    const ChunkList all = list_all_chunks(graph, scene);
    const gpu::Bindings bindings = scene.bindings() + gpu::Bindings{{"chunks", all.chunks}, {"outline", outline}};
    const std::uint32_t items = all.capacity;
    if (items == 0) return graph.read_back(outline);

    const std::uint32_t seed_stride = gpu::divide_up(items, 1024);
    for (const hlsl::OutlineConstants& phase :
         {hlsl::OutlineConstants{hlsl::OUTLINE_SEED, items / seed_stride, seed_stride},
          {hlsl::OUTLINE_EXTEND, items, 1},
          {hlsl::OUTLINE_CLAIM, items, 1},
          {hlsl::OUTLINE_FETCH, 2, 0}}) {
        gpu::Groups groups = groups_in_rows(phase.items);
        groups.z = 3;
        graph.dispatch(shaders::outline::search(), bindings + gpu::Bindings{gpu::root_constants(phase)}, groups);
    }
    return graph.read_back(outline);
}

}  // namespace

void Outline::update(gpu::Graph& graph, const GpuScene& scene, Age age) {
    ++updates_;
    const bool waits = age == Age::current || !version_;
    if (version_ != scene.versions().triangles())
        pending_.push_back({search_outline(graph, scene), scene.origin(), updates_});
    version_ = scene.versions().triangles();
    while (!pending_.empty() && (waits || pending_.front().update + readback_lag <= updates_)) receive(graph);
}

void Outline::receive(gpu::Graph& graph) {
    std::array<OutermostVertex, hlsl::OUTLINE_DIRECTIONS> vertices{};
    std::memcpy(static_cast<void*>(vertices.data()), graph.read(pending_.front().result).data(), sizeof(vertices));
    points_.clear();
    for (const OutermostVertex& vertex : vertices) {
        if (vertex.item != 0) points_.push_back(pending_.front().origin + glm::dvec3(vertex.position));
    }
    bounds_ = box_around(points_);
    pending_.pop_front();
}

Subject Outline::subject(const GpuScene& scene, const EnvironmentLight& environment, const Settings& settings) const {
    if (!has_ground(settings)) return {points_};
    std::vector<glm::dvec3> suns;
    if (const std::optional<PlacedLight> sun = shadowed_sun(environment, settings)) suns.push_back(sun->direction);
    for (const std::uint32_t index : scene.lights().shadowed_suns())
        suns.push_back(scene.lights().all()[index].direction);
    return {points_, shadow_outline(points_, suns)};
}

}  // namespace burnish::render
