// The viewer's window on the desktop, and Dear ImGui in it.
#pragma once

#include <burnish/window.h>

#include <memory>
#include <set>

#include "common/text.h"

struct SDL_Window;

namespace burnish::app {

class Atlas;

struct ShellEvents {
    bool any = false;
    bool more = false;  ///< Later input is waiting already.
    char key = 0;       ///< A key that was pressed, as the lower-case letter or control character on it.
    bool control = false;
    bool shift = false;
    bool quit = false;
    std::vector<Path> dropped;
    Vec2 drop_place{};  ///< In the desktop's units.
};

class Shell {
public:
    /// A `scale` of 0 follows the display's density.
    Shell(Size size, float scale);
    ~Shell();
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;

    [[nodiscard]] NativeWindow native_window() const;
    /// Where the system lets the program keep files for this user, or empty.
    static Path user_folder();
    /// In pixels. ImGui counts in the desktop's units, of which each holds `pixels_per_unit`.
    [[nodiscard]] Size size() const;
    [[nodiscard]] static float pixels_per_unit();

    /// Hands input to ImGui, after waiting up to `wait_ms` for the first of it.
    ShellEvents take_events(int wait_ms);
    /// Where W, A, S, D, Q and E, or the keys in their places, ask to fly: right, up and back, each -1 to 1.
    [[nodiscard]] DVec3 flight() const;
    void begin_frame() const;
    [[nodiscard]] Overlay end_frame() const;

    /// Brings the window to the front, also if it is minimised.
    void raise();
    void set_title(const std::string& title);

private:
    void set_up_imgui(float scale);

    SDL_Window* window_ = nullptr;
    std::unique_ptr<Atlas> atlas_;
    std::string title_;
    std::uint16_t modifiers_ = 0;
    std::set<int> held_keys_;  ///< Scancodes. SDL's own state is ahead of the events that were taken.
    Vec2 pointer_{-1, -1};
    std::array<bool, 3> buttons_{};  ///< Left, right, middle.
};

}  // namespace burnish::app
