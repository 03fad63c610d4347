// A line of JSON for each job that has ended. It is also how a later run knows what is done.
#pragma once

#include "batch/job.h"
#include "common/stopwatch.h"
#include "system/system.h"

namespace burnish::app {

struct Outcome {
    std::string error;  ///< Empty if the job succeeded.
    std::vector<std::string> warnings;
    std::vector<std::string> files;   ///< Relative to the output folder.
    std::vector<std::string> inputs;  ///< Absolute.
    Times stage_ms;
};

/// Takes out the jobs that a report in `folder` shows to be done: asked for in the same words, with the files that they
/// read and wrote unchanged since.
void remove_finished_jobs(std::vector<Job>& jobs, const Path& folder);

class Report {
public:
    /// Appends to report`suffix`.jsonl. Throws if another run is doing so.
    Report(const Path& folder, const std::string& suffix);

    /// Throws if the report cannot be written.
    void add(const Job& job, const Outcome& outcome);

    [[nodiscard]] const Path& path() const { return path_; }

private:
    void append(const std::string& text);

    Path folder_;
    Path path_;
    File file_;
};

}  // namespace burnish::app
