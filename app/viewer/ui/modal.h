// The one dialog that may be open over the window.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace burnish::app {

class Modal {
public:
    /// Draws the dialog, and returns whether it is done. It gets ShellEvents::key, and may open the next dialog.
    using Contents = std::function<bool(char key)>;

    struct Answer {
        std::string text;
        char key;
        std::function<void()> action;
    };

    /// Escape closes it.
    void open(std::string title, Contents contents);
    /// A button for each answer, and one to cancel.
    void ask(std::string title, std::string text, std::vector<Answer> answers);

    void show(char key);
    [[nodiscard]] bool is_open() const { return shown_ || next_; }

private:
    struct Dialog {
        std::string title;
        Contents contents;
    };
    std::optional<Dialog> shown_;
    std::optional<Dialog> next_;
    int opened_ = 0;
};

}  // namespace burnish::app
