// Runs the jobs of a batch. This process only hands them out, publishes their files and keeps the report. All that
// touches the device is in a child (rendering_process.h), which is replaced if it crashes, hangs or loses the device.
#pragma once

#include "batch/job_inputs.h"
#include "batch/messages.h"

namespace burnish::app {

struct RunOptions {
    Path folder;                  ///< It must exist.
    bool overwrite = false;       ///< Also replace files that no batch wrote.
    bool prune = false;           ///< Delete the files that a job no longer makes.
    bool answers = false;         ///< Say on standard output how each job ends.
    std::uint64_t tar_bytes = 0;  ///< The size at which a tar file is closed. 0: loose files.
    PipelineSetup pipeline;       ///< Without its staging folder.
};

struct BatchSummary {
    std::size_t succeeded = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;            ///< Done by an earlier run.
    Times stage_ms;                     ///< Summed over the jobs that succeeded.
    std::uint64_t peak_host_bytes = 0;  ///< Of the rendering process.
    Path report;
};

/// With at least two digits that count.
std::string rate_text(double rate);

/// Does the list's share, and adds to the list what its stream brings. Throws only for what stops all jobs: no
/// device, or a folder, a tar file or a report that cannot be written.
BatchSummary run_jobs(JobList& list, JobInputs& inputs, const RunOptions& options);

}  // namespace burnish::app
