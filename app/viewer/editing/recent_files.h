// What the user has opened or saved lately, kept in a file between runs.
#pragma once

#include "common/text.h"

namespace burnish::app {

/// Several viewers may share the list. Failing to write it is only worth a warning.
class RecentFiles {
public:
    static constexpr std::size_t most_files = 16;

    /// Without a file, the list lasts only as long as this.
    explicit RecentFiles(Path file = {});

    /// The newest first.
    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }
    /// Also drops those that are gone.
    void add(const Path& path);
    void clear();

private:
    void read();
    void write() const;

    Path file_;
    std::vector<Path> paths_;
};

}  // namespace burnish::app
