// A job as the supervisor knows it.
#pragma once

#include <burnish/batch.h>

#include "common/command_line.h"

namespace burnish::app {

struct Job {
    std::string name;  ///< Decides its shard.
    BatchJob work;     ///< Its paths are absolute, but for the output, which starts at the output folder.
    double timeout_seconds = 0;
    double draw_timeout_seconds = 0;  ///< 0: as suits the adapter and the settings.

    /// Stands for all that was asked of it and decides its files. 0 if it could not be understood.
    std::uint64_t recipe = 0;
    /// If not empty, the job failed before it could start.
    std::string error;
    std::size_t line = 0;  ///< In a list of jobs, from 1. In an array, its place.
};

/// The options that a batch's command line and each of its jobs may give, beside the settings.
std::vector<Option> job_options();

/// Reads job_options and the settings, with the operand as the scene. The output is still to be named.
Job make_job(const Arguments& arguments);

/// Two jobs with the same key ask for the same files.
std::uint64_t request_key(const Job& job);
/// Two jobs with the same key load the same scene.
std::uint64_t source_key(const Job& job);

}  // namespace burnish::app
