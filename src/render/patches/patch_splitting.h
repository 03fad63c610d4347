// Splits coarse patches beforehand, so that the tessellator's greatest factor reaches every texel of a height map.
#pragma once

#include "render/patches/patch_net.h"

namespace burnish::render {

/// Leaves no vertex in the middle of another patch's edge. Returns true if the heights asked for any split.
bool split_patches(PatchNet& net, const PatchRecipe& recipe, std::size_t most_patches);

/// Quad or Bezier patches as plain triangles, for when nothing is tessellated.
Primitive triangulate_patches(const Primitive& primitive);

/// Gives the corners of each Bezier patch their normals.
void find_bezier_normals(PatchNet& net);

/// A control point of a Bezier patch as one corner sees it: `along` its edge, and `across` toward the corner before.
std::uint32_t bezier_control(const PatchNet& net, std::size_t patch, std::uint32_t corner, int along, int across);

}  // namespace burnish::render
