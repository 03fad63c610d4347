#include "common/console.h"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <utility>

#include "common/stopwatch.h"
#include "common/text.h"
#include "system/system.h"

namespace burnish::app {
namespace {

struct Console {
    std::mutex mutex;
    const bool terminal = stderr_is_terminal();
    Stopwatch since_progress;
    std::size_t bar_length = 0;
    bool log_is_unfinished = false;  ///< Its last line of progress is short of 100%.

    /// Writes over the bar. A closed standard error is no reason to stop work, so failures are ignored.
    void write(const std::string& text) {
        const std::string erased = bar_length == 0 ? "" : "\r" + std::string(bar_length, ' ') + "\r";
        write_to_stderr(erased + text);
        bar_length = text.ends_with('\n') ? 0 : text.size();
    }
};

Console& console() {
    static Console instance;
    return instance;
}

}  // namespace

void say(std::string_view message) {
    const std::scoped_lock lock(console().mutex);
    console().write("burnish: " + plain_text(message) + "\n");
}

void warn(std::string_view message) {
    say("warning: " + std::string(message));
}

void show_progress(std::string_view stage, float fraction) {
    constexpr int bar_width = 24;
    Console& out = console();
    const std::scoped_lock lock(out.mutex);
    if (fraction >= 1) return out.write(std::exchange(out.log_is_unfinished, false) ? "burnish: 100%\n" : "");
    if (out.since_progress.ms() < (out.terminal ? 100 : 5000)) return;
    out.since_progress = {};
    out.log_is_unfinished = !out.terminal;
    const int percent = static_cast<int>(std::max(fraction, 0.0F) * 100);
    const std::string filled(percent * bar_width / 100, '#');
    out.write(out.terminal ? fmt::format("[{:<{}}] {:2}% {}", filled, bar_width, percent, plain_text(stage))
                           : fmt::format("burnish: {}% {}\n", percent, plain_text(stage)));
}

}  // namespace burnish::app
