// Moving the camera. It is kept in the settings' own terms, so that any view can be given on a command line.
#pragma once

#include <burnish/renderer.h>

namespace burnish::app {

class Orbit {
public:
    /// The orbit that shows what `viewpoint` does. It turns about the settings' target or, without one, about the point
    /// ahead that is level with the middle of the scene.
    Orbit(const Settings& settings, const Viewpoint& viewpoint, const Bounds& bounds);

    /// Drags are in heights of the picture, right and down.
    void turn(double right, double down);
    /// Turns the camera where it stands.
    void look(double right, double down);
    /// What is at the target follows the drag.
    void pan(double right, double down);
    /// Each step comes a seventh nearer.
    void zoom(double steps);
    /// Right, up and back, in distances to the target.
    void fly(const DVec3& step);

    void store(Settings& settings) const;

private:
    /// The world's direction for one that is right, up and back.
    [[nodiscard]] DVec3 to_world(const DVec3& direction) const;

    double theta_ = 0;  ///< Radians.
    double phi_ = 0;
    double radius_ = 1;
    DVec3 target_{};
    double yfov_;
};

/// Shows the whole scene, from the direction that `viewpoint` looks in.
void frame_scene(Settings& settings, const Viewpoint& viewpoint);

}  // namespace burnish::app
