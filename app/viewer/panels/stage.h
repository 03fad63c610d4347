// The room that the picture is shown in, and what the mouse does there.
#pragma once

#include "viewer/panels/handles.h"

namespace burnish::app {

class Stage {
public:
    /// Fills the current window.
    void show(Workspace& workspace);

    /// Of the picture, in the window's pixels.
    [[nodiscard]] const Area& area() const { return area_; }
    /// About the pixel under the pointer, or empty.
    [[nodiscard]] const std::string& readout() const { return readout_; }
    [[nodiscard]] bool flying() const { return flying_; }

private:
    void move_camera(Workspace& workspace, bool may_drag, bool was_flying);
    void inspect(Workspace& workspace, bool may_click);

    Handles handles_;
    Area area_;
    std::string readout_;
    bool flying_ = false;
};

}  // namespace burnish::app
