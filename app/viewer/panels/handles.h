// What is drawn over the picture: the selection's outline and gizmo, and marks for lights and cameras.
#pragma once

#include "viewer/editing/gizmo.h"
#include "viewer/editing/silhouette.h"
#include "viewer/panels/workspace.h"

namespace burnish::app {

class Handles {
public:
    /// `area` is where the picture is in the window, and the last item is the one that takes the mouse there. Returns
    /// whether a handle has the pointer.
    bool show(Workspace& workspace, const Area& area);
    /// The light or the camera whose mark was under the pointer.
    [[nodiscard]] int marked_node() const { return marked_node_; }

private:
    void show_outline(Document& document);
    void show_marks(Document& document, const Projector& projector);
    bool show_gizmo(Document& document, Tool tool, const Projector& projector);
    void draw_gizmo(const Gizmo& gizmo, Tool tool, std::optional<int> lit) const;
    /// The middle of the selection, in its own space.
    glm::dvec3 pivot(Document& document);

    [[nodiscard]] glm::dvec2 pointer() const;

    /// From the picture's pixels to the desktop's units.
    glm::dvec2 corner_{0};
    double scale_ = 1;

    Silhouette silhouette_;
    int marked_node_ = no_index;
    std::pair<int, std::uint64_t> pivot_of_{no_index, 0};  ///< A node, and Document::layouts.
    glm::dvec3 pivot_{0};

    struct Drag {
        Gizmo gizmo;  ///< As it was at the start.
        int handle;
        glm::dvec2 from;
        std::pair<int, std::uint64_t> of;
    };
    std::optional<Drag> drag_;
};

}  // namespace burnish::app
