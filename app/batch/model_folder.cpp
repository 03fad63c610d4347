#include "batch/model_folder.h"

#include <algorithm>
#include <set>

#include "common/outputs.h"
#include "common/scene_facts.h"

namespace burnish::app {
namespace {

bool names_a_model(const Path& path) {
    // macOS leaves "._NAME" beside every file on a foreign disk or in an archive.
    return has_extension(path, model_extensions) && !to_text(path.filename()).starts_with("._");
}

class FolderSearch {
public:
    explicit FolderSearch(Path root) : root_(std::move(root)) {
        for (Path above = real_path(root_); above.has_relative_path();) entered_.insert(above = above.parent_path());
    }

    FoundModels run() {
        // Links come last and in order, so a folder that has several names always gets the same one.
        for (folders_.insert({false, {}}); !folders_.empty();) enter(folders_.extract(folders_.begin()).value().second);
        std::ranges::sort(found_.models);
        return std::move(found_);
    }

private:
    void enter(const Path& folder) {
        if (!entered_.insert(real_path(root_ / folder)).second) {
            return pass_over(folder, "it leads to a folder that is searched already, or to one above");
        }
        std::error_code error;
        for (std::filesystem::directory_iterator entry(root_ / folder, error); entry != end(entry);
             entry.increment(error)) {
            take(*entry, folder / entry->path().filename());
        }
        if (error) found_.unreadable.emplace_back(folder, error.message());
    }

    void take(const std::filesystem::directory_entry& entry, const Path& name) {
        std::error_code error;
        std::error_code ignored;
        if (entry.is_directory(error)) {
            folders_.emplace(entry.is_symlink(ignored), name);
        } else if (names_a_model(name)) {
            found_.models.push_back(name);
        } else if (error) {
            pass_over(name, error.message());  // It may be a link to a disk that is not mounted.
        }
    }

    void pass_over(const Path& name, const std::string& why) {
        found_.warnings.push_back(fmt::format("{} is not searched for models: {}", to_text(root_ / name), why));
    }

    Path root_;
    std::set<std::pair<bool, Path>> folders_;  ///< Still to be entered: whether each is a link, and its name.
    std::set<Path> entered_;
    FoundModels found_;
};

}  // namespace

FoundModels find_models(const Path& folder) {
    return FolderSearch(folder).run();
}

}  // namespace burnish::app
