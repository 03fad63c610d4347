#include <algorithm>
#include <fstream>
#include <thread>

#include "batch/import_worker.h"
#include "batch/publisher.h"
#include "batch/rendering_process.h"
#include "batch/supervisor.h"
#include "commands.h"
#include "common/console.h"
#include "common/json_values.h"
#include "common/outputs.h"
#include "common/session.h"

namespace burnish::app {
namespace {

void report_summary(const BatchSummary& summary, double seconds, const Arguments& arguments) {
    const auto succeeded = static_cast<double>(summary.succeeded);
    Times means = summary.stage_ms;
    std::string stages;
    for (auto& [stage, ms] : means) {
        ms /= succeeded;
        stages += fmt::format(", {} {:.1f}", stage, ms);
    }
    if (!means.empty()) say(fmt::format("{} jobs a second; ms for each{}", rate_text(succeeded / seconds), stages));
    say(fmt::format("{} done, {} failed, {} done before, in {:.1f} s; see {}", summary.succeeded, summary.failed,
                    summary.skipped, seconds, to_text(summary.report)));
    if (!arguments.has("stats")) return;
    const Json json{{"succeeded", summary.succeeded},
                    {"failed", summary.failed},
                    {"skipped", summary.skipped},
                    {"seconds", seconds},
                    {"jobs_per_second", succeeded / seconds},
                    {"mean_ms", json_object(means)},
                    {"peak_host_bytes", summary.peak_host_bytes}};
    save_text(json_text(json, 2), arguments.path("stats"));
}

bool holds_batch_stats(const Path& path) {
    const auto keys_only = [](int depth, Json::parse_event_t, const Json&) { return depth < 2; };
    return Json::parse(std::ifstream(path, std::ios::binary), keys_only, false).contains("jobs_per_second");
}

void check_stats_file(const Path& path, const JobList& list, JobInputs& inputs, bool overwrite) {
    if (list.claims.covers(path)) throw usage_error("--stats names {}, which the batch itself writes", to_text(path));
    check_writable(path);
    if (!exists(path) || holds_batch_stats(path)) return;
    inputs.check_unread(path);
    if (!overwrite) check_nothing_is_lost(path);
}

ExitStatus run_batch(const Arguments& arguments) {
    const Stopwatch watch;
    if (!arguments.has("output")) throw usage_error("--output needs a folder's name");
    const Shard shard = parse_shard(arguments.text("shard"));
    const std::uint64_t tar_bytes = std::uint64_t{arguments.whole_number("tar-size", 1, 1U << 20U)} << 20U;
    const RunOptions options{
        .folder = arguments.path("output"),
        .overwrite = arguments.has("overwrite"),
        .prune = arguments.has("prune"),
        .answers = arguments.operand == "-",
        .tar_bytes = arguments.has("webdataset") ? tar_bytes : 0,
        .pipeline = {.adapter = arguments.text("adapter"),
                     .validate = arguments.has("validate"),
                     .workers = arguments.has("workers") ? arguments.whole_number("workers", 1, 256)
                                                         : std::clamp(std::thread::hardware_concurrency(), 2U, 32U),
                     .devices = arguments.has("devices") ? arguments.whole_number("devices", 1, 16) : 0,
                     .queue_bytes = std::size_t{arguments.whole_number("memory", 1, 1U << 20U)} << 20U}};
    JobList list = list_jobs(arguments, options.folder, shard);
    std::ranges::for_each(list.warnings, warn);
    if (has_extension(options.folder, picture_extensions) && !exists(options.folder))
        warn(to_text(options.folder) + " will be a folder; for one picture of that name, use burnish render");
    make_folder(options.folder);
    ImportWorker worker(own_program());
    JobInputs inputs(list, options.folder, [&](const Job& job) { return worker.dependencies_of(job); });
    if (arguments.has("stats")) check_stats_file(arguments.path("stats"), list, inputs, options.overwrite);

    const BatchSummary summary = run_jobs(list, inputs, options);
    // Jobs may have come in since.
    if (arguments.has("stats")) check_stats_file(arguments.path("stats"), list, inputs, options.overwrite);
    report_summary(summary, watch.ms() / 1000, arguments);
    return summary.failed == 0 ? exit_done : exit_failed;
}

}  // namespace

Command batch_command() {
    const std::vector<Option> own{
        {.name = "output", .form = "DIR", .help = "The folder for the pictures and the report", .required = true},
        {"overwrite", "", "Also replace existing files that no batch wrote. A file that a job reads is never replaced"},
        {"prune", "",
         "Delete files that an earlier run of a job wrote and that the job no longer makes, unless they have changed "
         "since"},
        {"webdataset", "", "Pack the results into WebDataset tar files, with one sample for each view"},
        {"tar-size", "MIB", "With --webdataset, start a new tar file once one has reached this size", "1024"},
        {"shard", "I/N", "Split the jobs into N parts and render only part I, to share them among GPUs or machines",
         "0/1"},
        {"workers", "N",
         "How many files are read, and how many pictures encoded, at once; by default one for each core, from 2 to 32"},
        {"devices", "N",
         "How many scenes the GPU works on at once; by default 1 to 3, as its memory and --workers allow"},
        {"memory", "MIB", "The most RAM for scenes that wait to be drawn and pictures that wait to be saved", "1024"},
        {"stats", "FILE", "Write the jobs per second, the mean time of each stage and peak memory as JSON"}};
    return {
        .name = "batch",
        .summary = "Render many scenes or views in one run, by default at --quality still",
        .operand = {.name = "JOBS",
                    .help = "A model, a folder of models, or a file of jobs, which is standard input if given as -. "
                            "Each line of it is a JSON "
                            R"(object, such as {"scene": "a.glb", "output": "a.png"}, whose other keys are options)",
                    .required = true},
        .options = own + job_options() + device_options(),
        .takes_settings = true,
        .examples = {"models -o thumbnails --size 512x512 --background transparent",
                     "models -o data --views sphere:24 --channels beauty,depth,normal,id --unit-box on",
                     "jobs.jsonl -o pictures --shard 0/4"},
        .run = run_batch};
}

Command pipeline_command() {
    return {.name = pipeline_name, .run = [](const Arguments&) {
                serve_pipeline();
                return exit_done;
            }};
}

Command import_worker_command() {
    return {.name = import_worker_name, .run = [](const Arguments&) {
                serve_imports();
                return exit_done;
            }};
}

}  // namespace burnish::app
