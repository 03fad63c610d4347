#include "batch/supervisor.h"

#include "batch/publisher.h"
#include "batch/schedule.h"
#include "batch/tar_shelf.h"
#include "batch/watched_process.h"
#include "common/console.h"
#include "common/outputs.h"

namespace burnish::app {
namespace {

std::string shard_suffix(Shard shard) {
    return shard.count == 1 ? "" : fmt::format("-{}-of-{}", shard.index, shard.count);
}

/// The thread cannot be woken, so it is left behind if the run ends before its input does.
void post_standard_input(const std::shared_ptr<Inbox>& inbox) {
    std::thread([inbox] {
        for (bool more = true; more;) {
            const std::optional<std::string> text = read_standard_input();
            more = text && !text->empty();
            inbox->post(InputText{text.value_or(""), text ? "" : last_system_error()});
        }
    }).detach();
}

class Supervisor {
public:
    Supervisor(JobList& list, JobInputs& inputs, const RunOptions& options)
        : list_(list),
          options_(options),
          suffix_(shard_suffix(list.shard)),
          report_(options.folder, suffix_),
          earlier_(options.folder),
          publisher_{options.folder, real_path(options.folder), options.overwrite, options.prune, earlier_, inputs} {
        if (options.tar_bytes != 0) shelf_.emplace(options.folder, suffix_, options.overwrite, inputs, report_);
        summary_.report = report_.path();
    }

    BatchSummary run() {
        if (list_.stream) post_standard_input(inbox_);
        take_in_jobs();
        do {
            // Anew for each process, without the files that the last one left. The report's lock guards it too.
            const Staging staging(options_.folder, suffix_);
            while (schedule_.finished() && list_.stream) take_input(std::get<InputText>(inbox_->take().value()));
            if (!schedule_.finished()) recover(attend_to_process(staging));
        } while (!finished());
        close_tar();
        show_progress("", 1);
        return summary_;
    }

private:
    [[nodiscard]] bool finished() const { return schedule_.finished() && !list_.stream; }

    void take_input(const InputText& input) {
        if (!input.error.empty()) throw file_error(list_.source, "cannot be read: {}", input.error);
        list_.take_text(input.text);
        take_in_jobs();
    }

    /// Those that the list has gained.
    void take_in_jobs() {
        StampChecker disk;
        for (; taken_in_ < list_.share.size(); ++taken_in_) {
            const Job& job = list_.share[taken_in_];
            if (!job.error.empty()) {
                record(job, {.error = job.error});
            } else if (const std::optional<Receipt> receipt = earlier_.find(job, disk)) {
                ++summary_.skipped;
                if (const auto warning =
                        options_.prune && !shelf_ ? publisher_.tidy(job, receipt->files) : std::nullopt)
                    warn(*warning);
                if (options_.answers) write_to_stdout(answer_from_report(job, receipt->place));
            } else {
                schedule_.add(taken_in_);
            }
        }
    }

    /// Starts a rendering process and serves it until it ends. Returns its failure, if any.
    std::string attend_to_process(const Staging& staging) {
        PipelineSetup setup = options_.pipeline;
        setup.staging = to_text(staging.path());
        WatchedProcess process(setup, *inbox_);
        std::size_t jobs_wanted = 0;
        for (Inbox::Mail mail; mail = process.next_mail(), !std::holds_alternative<ProcessEnded>(mail);) {
            if (Event* event = std::get_if<Event>(&mail)) {
                jobs_wanted += event->kind == Event::Kind::wants_job ? 1 : 0;
                take_event(*event, staging);
            } else {
                take_input(std::get<InputText>(mail));
            }
            // Only on request: someone is then reading, so a full pipe cannot stop this process.
            for (; jobs_wanted > 0; --jobs_wanted) {
                const std::optional<std::size_t> number = schedule_.take();
                if (!number) break;
                process.send({*number, list_.share[*number]});
            }
            if (finished()) process.dismiss();
        }
        if (!process.has_device()) throw Error(Error::Kind::no_device, "no device was made: " + process.failure());
        return process.failure();
    }

    void take_event(Event& event, const Staging& staging) {
        summary_.peak_host_bytes = std::max(summary_.peak_host_bytes, event.peak_host_bytes);
        if (event.kind == Event::Kind::device_busy) schedule_.reached_device(event.job);
        if (event.kind == Event::Kind::job_ended) end_job(event.job, std::move(event.outcome), staging);
        if (event.kind == Event::Kind::warning) warn(event.text);
        if (event.kind == Event::Kind::job_progress) {
            shares_[event.job] = event.share;
            show_jobs_ended();
        }
    }

    void recover(const std::string& failure) {
        shares_.clear();
        if (failure.empty()) return;
        if (schedule_.finished()) return warn("after the last job, " + failure);
        if (const std::optional<std::size_t> guilty = schedule_.process_died()) {
            const Job& job = list_.share[*guilty];
            record(job, {.error = job.work.scene + ": " + failure});
        } else {
            warn(failure + "; trying the jobs that were under way one at a time");
        }
    }

    void end_job(std::size_t number, Outcome outcome, const Staging& staging) {
        const Job& job = list_.share[number];
        const Path place = waiting_place(staging.path(), number);
        try {
            if (outcome.error.empty()) shelf_ ? shelf_->check_job(job) : publisher_.publish(place, job, outcome);
            if (outcome.error.empty() && !shelf_) {
                if (const auto warning = publisher_.tidy(job, outcome.files)) outcome.warnings.push_back(*warning);
            }
        } catch (const std::exception& error) {
            outcome.error = job.work.scene + ": " + describe(error);
        }
        schedule_.ended(number);
        shares_.erase(number);
        const bool shelved = shelf_ && outcome.error.empty();
        if (shelved) shelf_->add(job, outcome, place);
        std::error_code ignored;
        remove_all(place, ignored);
        if (!shelved) record(job, outcome);
        if (shelved && shelf_->open_bytes() >= options_.tar_bytes) close_tar();
        show_jobs_ended();
    }

    void close_tar() {
        if (!shelf_) return;
        for (const auto& [job, outcome] : shelf_->close()) announce(*job, outcome);
    }

    void record(const Job& job, const Outcome& outcome) {
        if (!outcome.error.empty()) say(outcome.error);
        report_.add(job, outcome);
        announce(job, outcome);
    }

    /// For a job that is in the report, and whose files are in their places.
    void announce(const Job& job, const Outcome& outcome) {
        for (const std::string& warning : outcome.warnings) warn(warning);
        if (outcome.error.empty()) {
            ++summary_.succeeded;
            for (const auto& [stage, ms] : outcome.stage_ms) add_time(summary_.stage_ms, stage, ms);
        } else {
            ++summary_.failed;
        }
        if (options_.answers) write_to_stdout(answer(job, outcome));
    }

    void show_jobs_ended() const {
        const std::size_t all = taken_in_ - summary_.skipped;
        const auto ended = static_cast<double>(all - schedule_.size());
        double done = ended;
        for (const auto& [job, share] : shares_) done += share;
        show_progress(fmt::format("{} of {} jobs, {} failed, {} a second", ended, all, summary_.failed,
                                  rate_text(done * 1000 / since_start_.ms())),
                      static_cast<float>(done / static_cast<double>(all)));
    }

    JobList& list_;  ///< A job's number is its place in the share.
    const RunOptions& options_;
    std::string suffix_;
    Report report_;
    EarlierRuns earlier_;
    Publisher publisher_;
    std::optional<TarShelf> shelf_;
    std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
    std::size_t taken_in_ = 0;
    Schedule schedule_;
    std::map<std::size_t, float> shares_;  ///< Of the long jobs that are under way.
    Stopwatch since_start_;
    BatchSummary summary_;
};

}  // namespace

std::string rate_text(double rate) {
    return rate < 1 ? fmt::format("{:.2g}", rate) : fmt::format("{:.1f}", rate);
}

BatchSummary run_jobs(JobList& list, JobInputs& inputs, const RunOptions& options) {
    return Supervisor(list, inputs, options).run();
}

}  // namespace burnish::app
