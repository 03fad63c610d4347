// For the steps after reading that give some of a primitive's faces a material of their own.
#pragma once

#include <map>
#include <span>

#include "io/load.h"
#include "scene/material_links.h"

namespace burnish::io {

/// A primitive for each of the parts 0 to `count` - 1, with only the vertices that it uses; one may have none.
/// `parts` gives the part of each triangle, line, point or patch.
std::vector<Primitive> split_primitive(Primitive whole, std::span<const std::uint32_t> parts, std::size_t count);

/// Adds materials after a scene's own, so that those keep their numbers.
class MaterialCopies {
public:
    MaterialCopies(Scene& scene, Load& load) : scene_(scene), load_(load) {}

    /// Returns the number of the copy.
    int add(int original);

    /// Has each copy follow the animation of its original.
    void animate();

private:
    Scene& scene_;
    Load& load_;
    std::multimap<int, int> copies_;  ///< By their originals.
};

}  // namespace burnish::io
