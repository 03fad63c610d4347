#include "viewer/editing/recent_files.h"

#include <burnish/files.h>

#include <fstream>

#include "common/console.h"
#include "common/outputs.h"

namespace burnish::app {

RecentFiles::RecentFiles(Path file) : file_(std::move(file)) {
    read();
}

void RecentFiles::read() {
    if (file_.empty()) return;
    paths_.clear();
    std::ifstream lines(file_, std::ios::binary);
    for (std::string line; paths_.size() < most_files && std::getline(lines, line);) {
        if (std::error_code gone; exists(to_path(line), gone)) paths_.push_back(to_path(line));
    }
}

void RecentFiles::write() const {
    std::string text;
    for (const Path& path : paths_) text += to_text(path) + '\n';
    try {
        if (!file_.empty()) save_text(text, file_);
    } catch (const Error& error) {
        warn(error.what());
    }
}

void RecentFiles::add(const Path& path) {
    if (std::error_code builtin; !exists(path, builtin)) return;
    read();
    const Path real = real_path(path);
    std::erase(paths_, real);
    paths_.insert(paths_.begin(), real);
    if (paths_.size() > most_files) paths_.pop_back();
    write();
}

void RecentFiles::clear() {
    paths_.clear();
    write();
}

}  // namespace burnish::app
