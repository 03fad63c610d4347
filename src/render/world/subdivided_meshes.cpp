#include "render/world/subdivided_meshes.h"

#include "mesh/preparation.h"
#include "mesh/subdivision.h"
#include "render/core/frame.h"
#include "render/textures/textures.h"
#include "shaders/map_samples.h"
#include "shared/patch_types.h"

namespace burnish::render {
namespace {

std::vector<glm::vec4> sample_map(gpu::Graph& graph, const gpu::Texture& texture, std::span<const glm::vec2> uvs,
                                  const Sampler& sampler, float mip) {
    const gpu::Table table =
        graph.create_table(std::array{sampled_view(texture)}, std::array{sampler_desc(sampler, 1)});
    std::vector<glm::vec4> texels(uvs.size());
    constexpr std::size_t batch = 1U << 20;
    for (std::size_t first = 0; first < uvs.size(); first += batch) {
        const auto count = static_cast<std::uint32_t>(std::min(batch, uvs.size() - first));
        const gpu::Buffer output = graph.buffer("map samples", {count, 16, DXGI_FORMAT_R32G32B32A32_FLOAT});
        graph.bind(
            shaders::map_samples::read_map(),
            {gpu::root_constants(hlsl::MapSampleConstants{count, mip}),
             {"places", upload_scratch(graph, "map places", uvs.subspan(first, count), DXGI_FORMAT_R32G32_FLOAT)},
             {"texel_output", output}});
        graph.set_table(table);
        graph.dispatch({gpu::divide_up(count, 256)});
        graph.read(graph.read_back(output), std::as_writable_bytes(std::span(texels).subspan(first, count)));
    }
    return texels;
}

}  // namespace

std::optional<SubdivisionRecipe::Map> SubdividedMeshes::map_of(std::size_t primitive, std::uint32_t material) const {
    const Material& own = materials_[material];
    const SceneTexture* texture = materials_.textures().find(own, Slot::displacement);
    if (texture == nullptr) return std::nullopt;
    const TextureRef& map = own.texture(Slot::displacement);
    const auto revision = revisions_.find(texture->serial);
    return SubdivisionRecipe::Map{primitive,
                                  material,
                                  own.displacement_kind,
                                  {own.displacement_factor, own.displacement_offset, map.offset[0], map.offset[1],
                                   map.scale[0], map.scale[1], map.rotation},
                                  map.uv_set,
                                  map.sampler,
                                  texture->serial,
                                  revision != revisions_.end() ? revision->second : 0};
}

Mesh SubdividedMeshes::make(const Mesh& mesh, const SubdivisionRecipe& recipe) {
    SubdivisionJob job{recipe.levels, tuning_.subdivided_triangles};
    job.maps.resize(mesh.primitives.size());
    for (const SubdivisionRecipe::Map& map : recipe.maps) {
        const Material& material = materials_[map.material];
        const gpu::Texture& texture = materials_.textures().find(material, Slot::displacement)->texture;
        job.maps[map.primitive] =
            DisplacementMap{map.kind,
                            material.displacement_factor,
                            material.displacement_offset,
                            material.texture(Slot::displacement),
                            glm::vec2(texture.desc().width, texture.desc().height),
                            [this, &texture](std::span<const glm::vec2> uvs, const Sampler& sampler, float mip) {
                                const std::scoped_lock lock(graph_mutex_);
                                return sample_map(graph_, texture, uvs, sampler, mip);
                            }};
    }
    Mesh result = subdivide(mesh, job);
    prepare_meshes({&result, 1}, scene_.materials, {.weld = false});
    return result;
}

}  // namespace burnish::render
