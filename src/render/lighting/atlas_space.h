// Allocates squares of an atlas, whose sides are powers of two.
#pragma once

#include <burnish/settings.h>

#include <array>
#include <vector>

#include "scene/math.h"

namespace burnish::render {

/// The smallest atlas, square or twice as wide as high, that has this many texels. Squares that have no more in all
/// will fit it, if the larger ones are placed first.
Size atlas_size(std::uint64_t texels);

struct AtlasSquare {
    glm::uvec2 corner;
    std::uint32_t side;
};

/// A quadtree, of which only the free squares are kept.
class AtlasSpace {
public:
    /// `taken` are squares that an atlas of this size gave out before.
    AtlasSpace(Size size, std::vector<AtlasSquare> taken);

    /// The corner of a free square, if there is one.
    std::optional<glm::uvec2> take(std::uint32_t side);

private:
    using Squares = std::vector<AtlasSquare>::iterator;
    void free_around(AtlasSquare square, Squares first, Squares end);

    std::array<std::vector<glm::uvec2>, 32> free_;  ///< Corners, by the logarithm of the side.
};

}  // namespace burnish::render
