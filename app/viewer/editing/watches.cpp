#include "viewer/editing/watches.h"

#include <utility>

namespace burnish::app {

FileWatch::FileWatch(const std::vector<Path>& files) {
    std::error_code missing;
    for (const Path& file : files) times_[file] = last_write_time(file, missing);
}

bool FileWatch::changed() {
    bool stirring = false;
    std::error_code missing;
    for (auto& [file, time] : times_) {
        const auto now = last_write_time(file, missing);
        stirring |= std::exchange(time, now) != now;
    }
    return std::exchange(stirred_, stirring) && !stirring;
}

LoadWatch::LoadWatch(const LoadReport& report, const std::set<Path>& ignored) {
    std::set<Path> searched;
    for (const auto& [path, stamp] : report.consulted_paths) {
        if (stamp != 0 || !report.listed_folders.contains(path.parent_path())) continue;
        missed_.insert(to_lower(to_text(path)));
        searched.insert(path.parent_path());
    }
    std::vector<Path> read = report.files;
    std::erase_if(read, [&](const Path& file) { return ignored.contains(file); });
    for (const auto& [folder, stamp] : report.listed_folders) {
        if (!searched.contains(folder)) read.push_back(folder);  // A texture set may gain a map.
    }
    read_ = FileWatch(read);
    searched_.assign(searched.begin(), searched.end());
    searched_watch_ = FileWatch(searched_);
    namesakes_ = namesakes();
}

std::set<Path> LoadWatch::namesakes() const {
    std::set<Path> found;
    for (const Path& folder : searched_) {
        std::error_code unreadable;
        for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end;
             entry.increment(unreadable)) {
            if (missed_.contains(to_lower(to_text(entry->path())))) found.insert(entry->path());
        }
    }
    return found;
}

bool LoadWatch::changed() {
    // Other files come and go in the folders that were searched, such as the viewer's own exports.
    const bool has_found = searched_watch_.changed() && namesakes() != namesakes_;
    return read_.changed() || has_found;
}

}  // namespace burnish::app
