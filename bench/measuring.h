// What the benchmarks share: choosing cases, and timing and recording one.
#pragma once

#include "common/console.h"
#include "common/json_values.h"
#include "common/session.h"

namespace burnish::app {

Option filter_option();
/// Whether `name` holds one of the words of --filter, in any letter case. Without a filter, all do.
bool selected(const std::string& name, const Arguments& arguments);

/// The operand, or the file of this name in it if it is a folder.
Path list_of_cases(const Arguments& arguments, const char* name);

/// Measures each selected case, and goes on after one that fails. Throws if none is selected.
template <class Case, class Measure>
ExitStatus measure_selected(const std::vector<Case>& cases, const Arguments& arguments, const Measure& measure) {
    std::optional<ExitStatus> status;
    for (const Case& each : cases) {
        if (!selected(each.name, arguments)) continue;
        try {
            measure(each);
            status = status.value_or(exit_done);
        } catch (const Error& error) {
            say(each.name + ": " + error.what());
            status = exit_failed;
        }
    }
    if (!status) throw usage_error("no case matches '{}'", arguments.text("filter"));
    return *status;
}

/// The options that Recorder reads, with `folder` as the default output.
std::vector<Option> timing_options(const std::string& folder);

/// Times cases, and keeps a picture of each, and all their figures in times.json.
class Recorder {
public:
    explicit Recorder(const Arguments& arguments);

    FrameTiming measure(const std::string& name, Renderer& renderer, const Settings& settings);
    /// For figures that were measured elsewhere.
    void record(const std::string& name, const Json& figures);

    [[nodiscard]] Path file(const std::string& name) const { return folder_ / name; }

private:
    Path folder_;
    TimingBudget budget_;
    Json json_;
};

/// The pass that takes longest, and its time.
std::string slowest_pass(const FrameTiming& timing);

/// At once, because a run is long and its output is often a pipe.
void print_line(const std::string& line);

}  // namespace burnish::app
