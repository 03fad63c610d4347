// The rule for replacing files: a batch never replaces one that a job reads, and only with --overwrite one that no
// batch wrote.
#pragma once

#include "batch/earlier_runs.h"
#include "batch/job_inputs.h"
#include "batch/report.h"

namespace burnish::app {

/// For a file that no batch wrote: throws unless it is empty.
void check_nothing_is_lost(const Path& path);

struct Publisher {
    Path folder;
    Path real_folder;
    bool overwrite = false;
    bool prune = false;
    const EarlierRuns& earlier;
    JobInputs& inputs;

    /// Moves the files of a job that has succeeded from its waiting place to their own.
    /// Throws, with none of them moved, if the rule forbids one.
    void publish(const Path& waiting, const Job& job, const Outcome& outcome) const;

    /// For a job whose `files` are in place. With `prune`, deletes what earlier runs left in its set, unless a job
    /// reads it. Returns a warning if any such file stays, or else nothing.
    [[nodiscard]] std::optional<std::string> tidy(const Job& job, const Stamps& files) const;
};

}  // namespace burnish::app
