// The rendering process's end of the pipes to its supervisor. Any thread may use it.
#pragma once

#include <mutex>

#include "batch/messages.h"

namespace burnish::app {

class SupervisorLink {
public:
    /// Makes this process a child, and takes over its standard input and output.
    SupervisorLink();

    [[nodiscard]] const PipelineSetup& setup() const { return setup_; }

    /// Waits for a job. Nothing once there are no more.
    std::optional<Assignment> next_job();
    /// Ends the process if the supervisor has gone.
    void tell(Event event);
    /// Ends the process without unwinding, which would report half-done jobs as done.
    [[noreturn]] void give_up(const Error& error);

private:
    std::FILE* events_;  ///< Never closed, so that the supervisor watches this process to its very end.
    PipelineSetup setup_;
    std::mutex reading_;
    std::mutex writing_;
};

}  // namespace burnish::app
