// Commands describe their options as data. Only command_line.cpp knows the parser.
#pragma once

#include <burnish/scene.h>

#include <map>
#include <span>

#include "common/text.h"

namespace burnish::app {

enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_usage = 2, exit_no_device = 3 };

struct Option {
    std::string name;  ///< Without dashes. "output" is also -o.
    std::string form;  ///< Of its value, such as "FILE". Empty for a switch, which takes none.
    std::string help;
    std::string fallback;  ///< Its value when it is not given.
    bool required = false;
};

/// What a command was given. Settings have been checked; other values are checked as they are read.
struct Arguments {
    std::string operand;
    std::map<std::string, std::string, std::less<>> options;
    Scene::TextPairs settings;

    /// Empty if the option has no value. A switch that was given is "on".
    [[nodiscard]] std::string text(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const { return !text(name).empty(); }
    [[nodiscard]] Path path(std::string_view name) const { return to_path(text(name)); }
    [[nodiscard]] std::uint32_t whole_number(std::string_view name, std::uint32_t min, std::uint32_t max) const {
        return to_whole_number(name, text(name), min, max);
    }
};

struct Command {
    std::string name;
    std::string summary;  ///< Empty for one that only the program itself runs.
    Option operand;       ///< None if it has no name.
    std::vector<Option> options;
    bool takes_settings = false;
    std::vector<std::string> examples;  ///< What follows the command's name.
    ExitStatus (*run)(const Arguments&) = nullptr;
};

struct Program {
    std::string name;
    std::string summary;
    std::vector<Command> commands;
    std::string default_quality;  ///< In words, for the help.
};

/// Runs the command that the arguments name, and turns any failure into a message and an exit status.
ExitStatus run_program(const Program& program, int argc, char** argv);

/// What to tell the user about an exception.
std::string describe(const std::exception& error);

/// Both lists, one after the other.
std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second);

}  // namespace burnish::app
