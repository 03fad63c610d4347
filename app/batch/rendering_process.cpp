#include "batch/rendering_process.h"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "batch/import_worker.h"
#include "batch/messages.h"
#include "batch/staged_job.h"

namespace burnish::app {
namespace {

/// This process's end of the pipes to its supervisor.
class SupervisorLink : public BatchHost {
public:
    /// Makes this process a child, and takes over its standard input and output.
    SupervisorLink() : events_(become_child("burnish-render").release()) { receive_message(stdin, setup_); }

    [[nodiscard]] BatchOptions options() {
        const auto warn = [this](std::string_view text) {
            tell({.kind = Event::Kind::warning, .text = std::string(text)});
        };
        return {{setup_.adapter, setup_.validate, warn}, setup_.workers, setup_.devices, setup_.queue_bytes};
    }

    std::optional<NumberedJob> next_job() override {
        tell({.kind = Event::Kind::wants_job});
        Assignment assignment;
        try {
            const std::scoped_lock lock(reading_);
            receive_message(stdin, assignment);
        } catch (const PipeClosed&) {
            const std::scoped_lock lock(listing_);
            workers_.erase(std::this_thread::get_id());
            return std::nullopt;
        }
        const std::scoped_lock lock(listing_);
        under_way_.try_emplace(assignment.number, assignment, to_path(setup_.staging));
        return NumberedJob{assignment.number, std::move(assignment.job.work)};
    }

    Imported import(const NumberedJob& job, const ImportRequest& request) override {
        std::unique_lock lock(listing_);
        ImportWorker& worker = workers_.try_emplace(std::this_thread::get_id(), own_program()).first->second;
        lock.unlock();
        return worker.read(request, staged(job).job().timeout_seconds);
    }

    void store(const NumberedJob& job, std::size_t part, std::vector<EncodedFile> files) override {
        staged(job).store(part, std::move(files));
    }

    void job_ended(const NumberedJob& job, JobResult result) override {
        Outcome outcome = staged(job).finish(std::move(result));
        {
            const std::scoped_lock lock(listing_);
            under_way_.erase(job.number);
        }
        tell({.kind = Event::Kind::job_ended,
              .job = job.number,
              .outcome = std::move(outcome),
              .peak_host_bytes = peak_host_bytes()});
    }

    void job_progress(const NumberedJob& job, float share) override {
        tell({.kind = Event::Kind::job_progress, .job = job.number, .share = share});
    }

    /// Far more than an honest step takes, since its only aim is that a batch ends.
    double time_limit(const NumberedJob& job, const Settings& settings, const AdapterInfo& gpu) override {
        if (const double given = staged(job).job().draw_timeout_seconds; given > 0) return given;
        constexpr double usual_samples = 32;
        return (gpu.software ? 7200 : 600) * std::max(settings.samples.value_or(1) / usual_samples, 1.0);
    }

    void device_ready() override { tell({.kind = Event::Kind::device_ready}); }
    void device_busy(const NumberedJob& job, double seconds) override {
        tell({.kind = Event::Kind::device_busy, .job = job.number, .seconds = seconds});
    }
    void device_idle(const NumberedJob& job) override { tell({.kind = Event::Kind::device_idle, .job = job.number}); }

    /// Without unwinding, in which a driver that has lost its device may hang.
    void device_failed(const Error& error) override {
        tell({.kind = Event::Kind::gave_up, .error = error.kind(), .text = error.what()});
        std::_Exit(exit_failed);
    }

private:
    StagedJob& staged(const NumberedJob& job) {
        const std::scoped_lock lock(listing_);
        return under_way_.at(job.number);
    }

    void tell(const Event& event) {
        const std::scoped_lock lock(writing_);
        try {
            send_message(events_, event);
        } catch (const PipeClosed&) {
            std::_Exit(exit_failed);
        }
    }

    std::FILE* events_;  ///< Never closed, so that the supervisor watches this process to its very end.
    PipelineSetup setup_;
    std::mutex reading_;
    std::mutex writing_;
    std::mutex listing_;
    std::map<std::size_t, StagedJob> under_way_;
    std::map<std::thread::id, ImportWorker> workers_;  ///< One for each loading thread.
};

}  // namespace

void serve_pipeline() {
    reuse_freed_memory();
    SupervisorLink supervisor;
    Batch(supervisor.options()).run(supervisor);
}

}  // namespace burnish::app
