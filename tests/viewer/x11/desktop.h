// A private X server, and programs on it.
#pragma once

#include <burnish/image.h>
#include <sys/types.h>

#include <functional>

#include "io/samples/samples.h"
#include "support/tested_program.h"

namespace burnish::test {

/// A shell command that runs in the background, and is ended with this.
class Background {
public:
    explicit Background(const std::string& command);
    ~Background();
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    void signal(int number) const;
    /// Its exit status, or -1 if it does not end by itself.
    int wait();

private:
    pid_t process_ = 0;
};

/// Asks again until the answer is yes, however busy the machine is. It gives up only so that a broken test ends:
/// after ten minutes, or soon if the test has failed already.
bool eventually(const std::function<bool()>& condition);

class Desktop {
public:
    Desktop();

    /// What runs a command on this desktop, in its folder.
    [[nodiscard]] std::string command(const std::string& words) const;
    /// Waits for a command, and returns what it printed.
    std::string run(const std::string& words) const;  // NOLINT(*-nodiscard)
    /// Drops a file of its folder on the window with this title, where the pointer is, as a file manager would.
    void drop(const std::string& title, const std::string& file) const;
    /// Part of the screen, as rgba8.
    [[nodiscard]] Image screenshot(std::uint32_t x, std::uint32_t y, std::uint32_t width, std::uint32_t height) const;

    // Without a window manager Wine does not see a window move, so there the screen is the window's size.
    const std::uint32_t screen_width = tests_windows_program() ? 640 : 900;
    const std::uint32_t screen_height = tests_windows_program() ? 480 : 600;
    samples::Folder folder;

private:
    Background server_;
    std::string display_;
};

}  // namespace burnish::test
