// A tessellated primitive's patches on the GPU, which all its poses and instances share.
#pragma once

#include <burnish/settings.h>

#include <optional>

#include "render/geometry/geometry.h"
#include "render/materials/materials.h"
#include "render/patches/copy_grid.h"

namespace burnish::render {

/// The settings that decide which primitives have patches.
struct PatchOptions {
    bool tessellate = true;
    bool smooth = false;
    bool operator==(const PatchOptions&) const = default;
};

PatchOptions patch_options(const Settings& settings);

/// Nothing, for a primitive that is drawn as it is. `material` is a material_number.
std::optional<PatchRecipe> patch_recipe(const Scene& scene, const Materials& materials, std::uint32_t material,
                                        const Primitive& primitive, PatchOptions options);

/// The corners and vertices of all patches, in a few buffers. They are apart from the scene's geometry, since a shader
/// cannot read the buffer that it writes.
class PatchPool {
public:
    [[nodiscard]] GeometryPool& vertices() { return vertices_; }
    Allocation add_corners(std::span<const hlsl::PatchCorner> corners);
    void flush(gpu::Graph& graph);
    /// What patch.hlsli reads them as. It replaces the scene's vertices.
    [[nodiscard]] gpu::Bindings bindings() const;

private:
    GeometryPool vertices_;
    gpu::RangeAllocator corner_space_;
    StagedBuffer<hlsl::PatchCorner> corners_{"patch corners"};
};

struct PatchSource {
    /// `loose` are the vertices of `patches`.
    PatchSource(PatchPool& pool, const PatchedPrimitive& patches, const ClusteredPrimitive& loose,
                const PatchBudget& budget);

    PatchMeasures measures;
    PatchBudget budget;
    Allocation corners;
    GeometryPool::Handle vertices;

    [[nodiscard]] CopyGrid copy_grid(std::uint64_t instances) const;
    /// Whether what was cut for `planned` instances will do for so many. A copy that is a little too coarse stays, or a
    /// number that wavers would cut it again and again.
    [[nodiscard]] bool suits(std::uint64_t instances, std::uint64_t planned) const;
};

}  // namespace burnish::render
