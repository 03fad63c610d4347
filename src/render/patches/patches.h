// Cuts a primitive into patches, in the layout of shared/patch_types.h.
#pragma once

#include "render/patches/patch_budget.h"
#include "render/patches/patch_net.h"
#include "shared/patch_types.h"

namespace burnish::render {

/// What decides how a primitive's patches are drawn and copied.
struct PatchMeasures {
    std::uint32_t shape = hlsl::SHAPE_TRIANGLE;
    std::uint32_t count = 0;
    std::uint32_t strands = 0;  ///< 0 unless they are isolines.
    float longest_texels = 0;   ///< Of any edge.
    float greatest_bulge = 0;   ///< How far smoothing may move a point.
    bool was_split = false;
    bool moves = false;  ///< Its pose or its heights may change in every frame.
    bool only_copy = false;
    bool unlit = false;  ///< Lines that came without normals. Theirs only direct the displacement.
};

struct PatchedPrimitive {
    Primitive vertices;  ///< All that the corners refer to. It has no indices.
    std::vector<hlsl::PatchCorner> corners;
    PatchMeasures measures;
};

/// Splitting stops short of `most_patches`.
PatchedPrimitive make_patches(const Primitive& primitive, const PatchRecipe& recipe, const Surroundings& around,
                              std::size_t most_patches);

}  // namespace burnish::render
