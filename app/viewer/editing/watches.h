// Notices when files change.
#pragma once

#include <burnish/files.h>

#include <map>
#include <set>

#include "common/text.h"

namespace burnish::app {

class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(const std::vector<Path>& files);

    /// True once for each change, at the first call that finds the files at rest again: a program may still be writing.
    bool changed();
    [[nodiscard]] bool has(const Path& file) const { return times_.contains(file); }

private:
    std::map<Path, std::filesystem::file_time_type> times_;
    bool stirred_ = false;
};

/// Follows what a load has read, the folders of its texture sets, and the files that it has missed.
class LoadWatch {
public:
    LoadWatch() = default;
    LoadWatch(const LoadReport& report, const std::set<Path>& ignored);

    /// As FileWatch::changed.
    bool changed();

private:
    /// The files that have a missed path, in any letter case.
    [[nodiscard]] std::set<Path> namesakes() const;

    FileWatch read_;
    FileWatch searched_watch_;
    std::vector<Path> searched_;
    std::set<std::string> missed_;  ///< In lower case.
    std::set<Path> namesakes_;
};

}  // namespace burnish::app
