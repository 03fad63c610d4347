// Ends a child process that keeps its parent waiting for too long.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "system/process.h"

namespace burnish::app {

class Watchdog {
public:
    explicit Watchdog(const ChildProcess& process);

    /// Kills the process after that long, unless stop() comes first. Whoever waits for its pipe then wakes.
    void start(double seconds);
    /// Says whether it came to that.
    bool stop();

private:
    using Clock = std::chrono::steady_clock;

    void watch(const std::stop_token& ending);

    const ChildProcess& process_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Clock::time_point> deadline_;
    bool fired_ = false;
    std::jthread thread_;  // Last, because it uses the rest.
};

}  // namespace burnish::app
