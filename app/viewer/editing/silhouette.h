// The outline around the selection, found in a picture of node ids.
#pragma once

#include <burnish/overlay.h>

#include "viewer/editing/document.h"

namespace burnish::app {

/// The pixels within `width` of the chosen nodes' own, outside them, as runs within rows. `ids` is a linear Show::id.
std::vector<Area> outline_in(const Image& ids, const std::vector<bool>& chosen, int width);

class Silhouette {
public:
    /// In the picture's pixels. It is drawn again only if the view, a node or the selection has changed.
    const std::vector<Area>& of_selection(Document& document, int width);

private:
    Settings settings_;
    std::uint64_t revision_ = 0;
    int node_ = no_index;
    std::vector<Area> runs_;
};

}  // namespace burnish::app
