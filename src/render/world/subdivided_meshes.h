// Subdivides meshes on the CPU. Their displacement maps are only on the GPU by then, and are read there.
#pragma once

#include <mutex>

#include "render/materials/materials.h"

namespace burnish::render {

/// All that a subdivided mesh depends on, apart from its control mesh.
struct SubdivisionRecipe {
    struct Map {
        std::size_t primitive = 0;
        std::uint32_t material = 0;
        DisplacementKind kind = DisplacementKind::height;
        std::array<float, 7> numbers{};  ///< Its factor, its offset and its transform.
        std::uint32_t uv_set = 0;
        Sampler sampler;
        std::uint64_t texture = 0;
        std::uint64_t revision = 0;
        bool operator==(const Map&) const = default;
    };

    std::optional<std::uint32_t> levels;
    std::vector<Map> maps;
    bool operator==(const SubdivisionRecipe&) const = default;
};

class SubdividedMeshes {
public:
    SubdividedMeshes(gpu::Graph& graph, const Tuning& tuning, const Scene& scene, const Materials& materials)
        : graph_(graph), tuning_(tuning), scene_(scene), materials_(materials) {}

    /// Says that a texture has other texels.
    void invalidate(std::uint64_t serial) { ++revisions_[serial]; }

    /// Nothing if the material has no displacement map.
    [[nodiscard]] std::optional<SubdivisionRecipe::Map> map_of(std::size_t primitive, std::uint32_t material) const;

    /// The result is prepared. Several threads may call this at once, while nothing else uses the graph.
    Mesh make(const Mesh& mesh, const SubdivisionRecipe& recipe);

private:
    gpu::Graph& graph_;
    const Tuning& tuning_;
    const Scene& scene_;
    const Materials& materials_;
    std::map<std::uint64_t, std::uint64_t> revisions_;  ///< By the serial of a texture.
    std::mutex graph_mutex_;
};

}  // namespace burnish::render
