#include "common/command_line.h"

#include <burnish/setting_table.h>

#include <CLI/CLI.hpp>

#include "common/console.h"
#include "system/system.h"

namespace burnish::app {
namespace {

constexpr std::size_t help_column = 34;

void declare_option(CLI::App& parser, const Option& option, Arguments& arguments) {
    std::string& value = arguments.options[option.name] = option.fallback;
    const std::string names = (option.name == "output" ? "-o,--" : "--") + option.name;
    if (option.form.empty()) {
        parser.add_flag_callback(
            names, [&value] { value = "on"; }, option.help);
        return;
    }
    const std::string fallback = option.fallback.empty() ? "" : " (" + option.fallback + ")";
    parser.add_option(names, value, option.help + fallback)
        ->type_name(option.form)
        ->required(option.required)
        ->take_last();
}

void declare_setting(CLI::App& parser, const SettingInfo& info, Arguments& arguments) {
    std::string help(info.help);
    std::string form = info.form;
    if (form.size() > 2 * help_column) {  // Too many choices for a column.
        for (const std::string_view choice : info.choices)
            help.append(choice == info.choices[0] ? ": " : ", ").append(choice);
        form = "NAME";
    }
    // Each command has its own default quality.
    const std::string fallback = info.format(info, {});
    if (!info.optional && !fallback.empty() && info.name != "quality") help += " (" + fallback + ")";

    const auto take = [&info, &arguments](const std::string& text) {
        Settings scratch;
        apply_setting(scratch, info.name, text);
        arguments.settings.emplace_back(info.name, text);
    };
    parser.add_option_function<std::string>("--" + std::string(info.name), take, help)
        ->type_name(form)
        ->group(std::string(info.group))
        ->take_last();
}

std::string examples_of(const Program& program, const Command& command, std::size_t most) {
    std::string text;
    for (const std::string& example : std::span(command.examples).first(std::min(most, command.examples.size()))) {
        text += fmt::format("\n  {} {}{}{}", program.name, command.name, example.empty() ? "" : " ", example);
    }
    return text;
}

void declare_command(CLI::App& parser, const Program& program, const Command& command, Arguments& arguments) {
    CLI::App& own = *parser.add_subcommand(command.name, command.summary);
    own.group(command.summary.empty() ? "" : "Commands");
    own.footer("Examples:" + examples_of(program, command, command.examples.size()));
    const Option& operand = command.operand;
    arguments.operand = operand.fallback;
    if (!operand.name.empty()) {
        own.add_option(operand.name, arguments.operand, operand.help)->type_name("")->required(operand.required);
    }
    for (const Option& option : command.options) declare_option(own, option, arguments);
    if (!command.takes_settings) return;
    for (const SettingInfo& info : setting_table()) declare_setting(own, info, arguments);
}

/// Names the first word that the parser had no use for, and the likeliest meaning.
void refuse_leftovers(const CLI::App& parser) {
    const std::vector<std::string> leftovers = parser.remaining();
    const auto wrong = std::ranges::find_if(leftovers, [](const std::string& word) { return word != "--"; });
    if (wrong == leftovers.end()) return;

    const bool is_option = wrong->starts_with('-');
    std::vector<std::string> known;
    if (is_option) {
        for (const CLI::Option* option : parser.get_options()) known.push_back(option->get_name());
    } else {
        for (const CLI::App* command : parser.get_subcommands({})) {
            if (!command->get_group().empty()) known.push_back(command->get_name());
        }
    }
    if (known.empty()) throw usage_error("'{}' is one argument too many for {}", *wrong, parser.get_name());
    const std::string word = wrong->substr(0, wrong->find('='));
    throw usage_error("{} has no {} '{}'; the nearest is '{}'", parser.get_name(), is_option ? "option" : "command",
                      word, nearest_name(word, std::vector<std::string_view>(known.begin(), known.end())));
}

ExitStatus parse_and_run(const Program& program, std::vector<std::string> words) {
    CLI::App parser(program.summary, program.name);
    parser.set_version_flag("--version", program.name + " " BURNISH_VERSION);
    parser.allow_extras()->allow_windows_style_options(false)->require_subcommand(0, 1);
    parser.get_formatter()->column_width(help_column);
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");

    std::vector<Arguments> arguments(program.commands.size());
    std::string examples;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        declare_command(parser, program, program.commands[i], arguments[i]);
        examples += examples_of(program, program.commands[i], 1);
    }
    parser.footer(
        fmt::format("Examples:{}\n\n`{} COMMAND --help` lists a command's options.\n"
                    "Exit status: 0 done, 1 a file or job failed, 2 wrong usage, 3 no usable device.",
                    examples, program.name));
    try {
        std::ranges::reverse(words);  // CLI11 takes them from the back.
        parser.parse(words);
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return exit_done;
    } catch (const CLI::ParseError& error) {
        throw usage_error("{}; see --help", error.what());
    }

    refuse_leftovers(parser);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const CLI::App& own = *parser.get_subcommand(program.commands[i].name);
        if (!own.parsed()) continue;
        refuse_leftovers(own);
        return program.commands[i].run(arguments[i]);
    }
    std::fputs(parser.help().c_str(), stderr);
    return exit_usage;
}

}  // namespace

std::string Arguments::text(std::string_view name) const {
    const auto found = options.find(name);
    return found == options.end() ? "" : found->second;
}

std::string describe(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

ExitStatus run_program(const Program& program, int argc, char** argv) {
    fill_closed_streams();
    try {
        return parse_and_run(program, program_arguments(argc, argv));
    } catch (const Error& error) {
        say(error.what());
        if (error.kind() == Error::Kind::usage) return exit_usage;
        if (error.kind() == Error::Kind::no_device) return exit_no_device;
    } catch (const std::exception& error) {
        say(describe(error));
    }
    return exit_failed;
}

}  // namespace burnish::app
