#include "system/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "common/text.h"

namespace burnish::app {
namespace {

struct Pipe {
    File reading;
    File writing;
};

Pipe open_pipe(const Path& program) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw file_error(program, "cannot be started: {}", last_system_error());
    return {File(fdopen(ends[0], "r")), File(fdopen(ends[1], "w"))};
}

/// Leaves the child's id reserved, so that kill() can never reach a stranger.
siginfo_t peek_at_child(std::intptr_t process, int options) {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(process), &info, WEXITED | WNOWAIT | options);
    return info;
}

}  // namespace

Path own_program() {
    return "/proc/self/exe";  // Still this version after an upgrade has replaced the file.
}

ChildProcess::ChildProcess(const Path& program, std::vector<std::string> arguments) {
    std::signal(SIGPIPE, SIG_IGN);  // Writing to a dead child must be an error, not the end.
    std::signal(SIGCHLD, SIG_DFL);  // If it were left ignored by our own parent, children could not be waited for.
    Pipe down = open_pipe(program);
    Pipe up = open_pipe(program);
    fcntl(fileno(up.reading.get()), F_SETPIPE_SZ, 1 << 20);  // Fewer switches between the two, where it is allowed.

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(down.reading.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(up.writing.get()), STDOUT_FILENO);
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    pid_t id = 0;
    const int error = posix_spawnp(&id, program.c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw file_error(program, "cannot be started: {}", std::generic_category().message(error));

    process_ = id;
    input_ = std::move(down.writing);
    output_ = std::move(up.reading);
}

ChildProcess::~ChildProcess() {
    kill();
    waitpid(static_cast<pid_t>(process_), nullptr, 0);
}

bool ChildProcess::running() const {
    return peek_at_child(process_, WNOHANG).si_pid == 0;
}

void ChildProcess::kill() const {
    ::kill(static_cast<pid_t>(process_), SIGKILL);
}

ChildProcess::Ending ChildProcess::wait() const {
    const siginfo_t info = peek_at_child(process_, 0);
    if (info.si_code == CLD_EXITED) return {info.si_status == 0, fmt::format("exit status {}", info.si_status)};
    return {false, fmt::format("signal {}, {}", info.si_status, strsignal(info.si_status))};
}

File become_child(const char* name) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, name);
    File replies(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"));  // Not for its own children.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return replies;
}

void lower_priority() {
    setpriority(PRIO_PROCESS, 0, 10);
}

}  // namespace burnish::app
