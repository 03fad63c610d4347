#include "viewer/x11/desktop.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

namespace burnish::test {

Background::Background(const std::string& command) {
    const std::array<const char*, 4> words{"sh", "-c", command.c_str(), nullptr};
    if (posix_spawnp(&process_, "sh", nullptr, nullptr, const_cast<char* const*>(words.data()), environ) != 0) {
        throw std::runtime_error("cannot run " + command);
    }
}

Background::~Background() {
    if (process_ == 0) return;
    signal(SIGTERM);
    signal(SIGCONT);
    waitpid(process_, nullptr, 0);
}

void Background::signal(int number) const {
    if (process_ != 0) kill(process_, number);
}

int Background::wait() {
    int status = 0;
    if (!eventually([&] { return waitpid(process_, &status, WNOHANG) == process_; })) return -1;
    process_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::seconds(testing::Test::HasFailure() ? 5 : 600);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

// Xvfb takes the first free display, prints its number, and keeps the screen in a file. With -r, a key does not repeat
// when a busy machine is late to release it.
Desktop::Desktop()
    : server_(
          fmt::format("cd '{}' && exec Xvfb -displayfd 1 -screen 0 {}x{}x24 -fbdir . -nolisten tcp -nocursor -noreset "
                      "-r >display",
                      folder.write("display", "").parent_path().string(), screen_width, screen_height)) {
    if (!eventually([&] { return (display_ = folder.read("display")).ends_with('\n'); }))
        throw std::runtime_error("Xvfb did not start");
    display_.pop_back();
}

std::string Desktop::command(const std::string& words) const {
    // Without the real desktop's buses, through which SDL would reach its input method and its screen saver.
    return fmt::format(
        "cd '{}' && export DISPLAY=:{} SDL_VIDEODRIVER=x11 XDG_DATA_HOME=\"$PWD/.data\" "
        "DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: && {}",
        (folder / "").string(), display_, words);
}

std::string Desktop::run(const std::string& words) const {
    Background(command("{ " + words + "; } >output 2>&1")).wait();
    return folder.read("output");
}

Image Desktop::screenshot(std::uint32_t x, std::uint32_t y, std::uint32_t width, std::uint32_t height) const {
    // An XWD file: a header of big-endian words, a colour map of 12 bytes an entry, and rows of BGRX.
    const std::string file = folder.read("Xvfb_screen0");
    std::array<std::uint32_t, 20> header{};
    std::memcpy(header.data(), file.data(), sizeof(header));
    const std::size_t start = ntohl(header[0]) + std::size_t{ntohl(header[19])} * 12;
    const std::size_t pitch = ntohl(header[12]);

    Image image{.width = width, .height = height};
    for (std::size_t row = y; row < y + height; ++row) {
        for (std::size_t column = x; column < x + width; ++column) {
            for (const std::size_t channel : {2, 1, 0})
                image.data.push_back(file.at(start + row * pitch + column * 4 + channel));
            image.data.push_back(255);
        }
    }
    return image;
}

}  // namespace burnish::test
