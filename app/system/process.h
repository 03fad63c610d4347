// A child process that is spoken to through its standard input and output.
#pragma once

#include "system/system.h"

namespace burnish::app {

/// The file that this process runs, good for starting another.
std::filesystem::path own_program();

class ChildProcess {
public:
    /// It shares this process's standard error. A program without a folder is looked for on the PATH.
    ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments);
    /// Ends the child, whatever it is doing.
    ~ChildProcess();

    [[nodiscard]] std::FILE* input() const { return input_.get(); }
    [[nodiscard]] std::FILE* output() const { return output_.get(); }

    /// The child then reads the end of its input.
    void close_input() { input_.reset(); }

    [[nodiscard]] bool running() const;
    /// May be called while another thread reads or writes, which then fails.
    void kill() const;

    struct Ending {
        bool success;
        std::string how;  ///< Such as "signal 11, Segmentation fault".
    };
    [[nodiscard]] Ending wait() const;

private:
    std::intptr_t process_ = 0;  ///< Its id or handle.
    File input_;
    File output_;
};

/// For the child: makes it end with the thread that started it, and returns a private copy of its standard output.
/// What a library prints there afterwards goes to standard error, where it cannot garble a reply.
/// Process listings show it as `name`, where the system allows.
File become_child(const char* name);

/// Lets other processes have the cores first.
void lower_priority();

}  // namespace burnish::app
