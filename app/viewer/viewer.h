// The viewer's loop and layout: menus above, a panel at the right, a bar below, and the picture in the rest.
#pragma once

#include "viewer/panels/stage.h"

namespace burnish::app {

class Viewer {
public:
    Viewer(Shell& shell, Document& document) : workspace_{shell, document} {}

    /// Returns when the user quits.
    void run();

private:
    void frame();
    void lay_out();
    void side_panel();
    void status_line();
    void present(const Overlay& overlay);
    [[nodiscard]] std::string title() const;

    Workspace workspace_;
    Stage stage_;
    /// The atlas' revision that the window has, and the device that it is on.
    std::pair<std::uint64_t, std::uint64_t> uploaded_;
};

}  // namespace burnish::app
