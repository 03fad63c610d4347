#include "batch/watchdog.h"

namespace burnish::app {

Watchdog::Watchdog(const ChildProcess& process)
    : process_(process), thread_([this](const std::stop_token& ending) { watch(ending); }) {}

void Watchdog::start(double seconds) {
    const std::scoped_lock lock(mutex_);
    deadline_ = Clock::now() + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(seconds));
    changed_.notify_one();
}

bool Watchdog::stop() {
    const std::scoped_lock lock(mutex_);
    deadline_.reset();
    return fired_;
}

void Watchdog::watch(const std::stop_token& ending) {
    std::unique_lock lock(mutex_);
    while (!ending.stop_requested() && changed_.wait(lock, ending, [&] { return deadline_.has_value(); })) {
        const Clock::time_point deadline = deadline_.value_or(Clock::time_point::max());
        if (changed_.wait_until(lock, ending, deadline, [&] { return deadline_ != deadline; })) continue;
        if (ending.stop_requested()) return;
        fired_ = true;
        process_.kill();
        return;
    }
}

}  // namespace burnish::app
