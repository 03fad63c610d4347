// What the reports in an output folder say: which jobs are done, and which files a batch wrote.
#pragma once

#include <set>
#include <unordered_map>

#include "batch/report.h"

namespace burnish::app {

class EarlierRuns {
public:
    explicit EarlierRuns(Path folder);

    /// The job's receipt, if this version of Burnish did it, asked in the same words, and all that it depended on and
    /// wrote is unchanged since.
    [[nodiscard]] std::optional<Receipt> find(const Job& job, StampChecker& disk) const;

    /// Whether the file, relative to the folder, is still as a batch left it.
    [[nodiscard]] bool wrote(const std::string& file) const;

    /// The files that earlier runs wrote for the job's set, which are not among `current` and are unchanged since.
    [[nodiscard]] std::set<std::string> leftovers(const Job& job, const Stamps& current) const;

private:
    Path folder_;
    /// By request. Only their places, since there may be many millions.
    std::unordered_multimap<std::uint64_t, ReportPlace> receipts_;
    /// Those of sets, by a hash of the path of their cameras.json.
    std::unordered_multimap<std::uint64_t, ReportPlace> sets_;
    /// A hash of each file's name, and a stamp that it had. Sorted.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> written_;
};

}  // namespace burnish::app
