#include "batch/supervisor_link.h"

#include <cstdlib>

#include "system/process.h"

namespace burnish::app {

SupervisorLink::SupervisorLink() : events_(become_child("burnish-render").release()) {
    Wire(stdin, Wire::Direction::read)(setup_);
}

std::optional<Assignment> SupervisorLink::next_job() {
    tell({.kind = Event::Kind::wants_job});
    const std::scoped_lock lock(reading_);
    try {
        Assignment assignment;
        Wire(stdin, Wire::Direction::read)(assignment);
        return assignment;
    } catch (const WireClosed&) {
        return std::nullopt;
    }
}

void SupervisorLink::tell(Event event) {
    if (event.kind == Event::Kind::job_ended) event.peak_host_bytes = peak_host_bytes();
    const std::scoped_lock lock(writing_);
    try {
        Wire out(events_, Wire::Direction::write);
        out(event);
        out.flush();
    } catch (const WireClosed&) {
        std::_Exit(exit_failed);
    }
}

void SupervisorLink::give_up(const Error& error) {
    tell({.kind = Event::Kind::gave_up, .error = error.kind(), .text = error.what()});
    std::_Exit(exit_failed);
}

}  // namespace burnish::app
