// A dialog's contents that ask for a path: a field to type it in, and the folder that it leads to.
#pragma once

#include <functional>

#include "common/text.h"

namespace burnish::app {

class FileBrowser {
public:
    struct Request {
        const char* verb;  ///< On the button.
        Path start;        ///< A file, or a folder with a slash at its end.
        /// What it throws is shown, and the dialog stays.
        std::function<void(const Path&)> accept;
        std::string extension;                   ///< For a file to write: what a name without one gets.
        std::function<void()> options;           ///< Further controls.
        std::function<bool(const Path&)> lists;  ///< Which files the folder shows, if not all. Any can be typed.
    };

    explicit FileBrowser(Request request) : request_(std::move(request)), text_(to_text(request_.start)) {}

    /// As Modal::Contents.
    bool operator()(char key);

private:
    /// Returns whether the file to open was clicked a second time.
    bool show_folder();
    bool accept();

    Request request_;
    std::string text_;
    std::string to_replace_;  ///< A path that the user has been told exists.
    std::string complaint_;
    bool wants_focus_ = true;
    Path folder_;
    std::vector<std::pair<bool, std::string>> entries_;  ///< Of `folder_`: whether it is a file, and its name.
};

}  // namespace burnish::app
