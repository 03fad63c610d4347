#include "batch/schedule.h"

#include <algorithm>
#include <utility>

namespace burnish::app {

std::optional<std::size_t> Schedule::take() {
    std::deque<std::size_t>& source = suspects_.empty() ? waiting_ : suspects_;
    if (on_trial_ || source.empty()) return std::nullopt;
    const std::size_t job = source.front();
    if (!suspects_.empty()) on_trial_ = job;
    source.pop_front();
    under_way_[job] = false;
    return job;
}

void Schedule::ended(std::size_t job) {
    under_way_.erase(job);
    on_trial_.reset();
}

std::optional<std::size_t> Schedule::process_died() {
    const std::map<std::size_t, bool> jobs = std::exchange(under_way_, {});
    if (on_trial_) return std::exchange(on_trial_, std::nullopt);

    // With none on the device, it died while it loaded them, perhaps for lack of memory.
    const bool all_suspect = std::ranges::none_of(jobs, [](const auto& job) { return job.second; });
    for (auto job = jobs.rbegin(); job != jobs.rend(); ++job) {
        (job->second || all_suspect ? suspects_ : waiting_).push_front(job->first);
    }
    return std::nullopt;
}

}  // namespace burnish::app
