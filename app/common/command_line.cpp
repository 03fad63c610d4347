#include "common/command_line.h"

#include <burnish/setting_table.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "common/console.h"
#include "system/system.h"

namespace burnish::app {
namespace {

constexpr std::size_t help_column = 34;
constexpr std::size_t help_width = 120;

/// With its default, if it has one, and broken into lines that fit beside the options' names.
std::string help_text(std::string text, const std::string& fallback) {
    constexpr std::size_t room = help_width - help_column;
    if (!fallback.empty()) text += " (default: " + fallback + ")";
    for (std::size_t start = 0; text.size() - start > room;) {
        const std::size_t space = text.rfind(' ', start + room);
        if (space == std::string::npos || space < start) break;
        text[space] = '\n';
        start = space + 1;
    }
    return text;
}

/// Empty for a setting that follows the scene, whose help says what happens without it.
std::string default_of(const SettingInfo& info, const Program& program) {
    if (info.name == "quality") return program.default_quality;
    const auto at = [&](Quality quality) { return info.format(info, with_preset({.quality = quality})); };
    const std::string plain = at(Quality::plain);
    if (plain != at(Quality::realtime) || plain != at(Quality::still)) return "set by --quality";
    return info.optional && plain == "auto" ? "" : plain;
}

void declare_option(CLI::App& parser, const Option& option, Arguments& arguments) {
    std::string& value = arguments.options[option.name] = option.fallback;
    const std::string names = (option.name == "output" ? "-o,--" : "--") + option.name;
    if (option.form.empty()) {
        parser.add_flag_callback(
            names, [&value] { value = "on"; }, help_text(option.help, ""));
        return;
    }
    parser.add_option(names, value, help_text(option.help, option.fallback))
        ->type_name(option.form)
        ->required(option.required)
        ->take_last();
}

void declare_setting(CLI::App& parser, const Program& program, const SettingInfo& info, Arguments& arguments) {
    std::string help(info.help);
    std::string form = info.form;
    if (form.size() > 2 * help_column) {  // Too many choices for a column.
        for (const std::string_view choice : info.choices)
            help.append(choice == info.choices[0] ? ": " : ", ").append(choice);
        form = "NAME";
    }
    help = help_text(help, default_of(info, program));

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
        own.add_option(operand.name, arguments.operand, help_text(operand.help, operand.fallback))
            ->type_name("")
            ->required(operand.required);
    }
    for (const Option& option : command.options) declare_option(own, option, arguments);
    if (!command.takes_settings) return;
    for (const SettingInfo& info : setting_table()) declare_setting(own, program, info, arguments);
}

/// The form of the option that a word such as "--size" names. Nothing if the command has no such option.
std::optional<std::string> form_of(const Command& command, std::string_view word) {
    if (word == "-o") word = "--output";
    if (!word.starts_with("--")) return std::nullopt;
    word.remove_prefix(2);
    const auto own = std::ranges::find(command.options, word, &Option::name);
    if (own != command.options.end()) return own->form;
    const SettingInfo* info = command.takes_settings ? find_setting(word) : nullptr;
    return info != nullptr && info->name == word ? std::optional(info->form) : std::nullopt;
}

/// Writes out "on" for each off|on option that stands alone, and refuses any other option that lacks its value.
void complete_options(const Command& command, std::vector<std::string>& words) {
    for (std::size_t i = 1; i < words.size() && words[i] != "--"; ++i) {
        const std::string form = form_of(command, words[i]).value_or("");
        if (form.empty()) continue;
        const std::string next = i + 1 < words.size() ? words[i + 1] : "--";
        // A plain word is its value, so that a mistyped one is not taken for the scene.
        if ((form.ends_with("off|on") || form == "on|off") && next.find_first_of("-./\\") != std::string::npos) {
            words[i] += "=on";
        } else if (next == "--" || form_of(command, next.substr(0, next.find('=')))) {
            throw usage_error("{} needs a value: {}", words[i], form);
        } else {
            ++i;
        }
    }
}

/// Names the first word that the parser had no use for, and the likeliest meaning.
void refuse_leftovers(const CLI::App& parser, const Program& program) {
    const std::vector<std::string> leftovers = parser.remaining();
    const auto wrong = std::ranges::find_if(leftovers, [](const std::string& word) { return word != "--"; });
    if (wrong == leftovers.end()) return;

    const bool is_option = wrong->starts_with('-');
    const bool in_command = parser.get_parent() != nullptr;
    if (in_command && !is_option) throw usage_error("'{}' is one argument too many for {}", *wrong, parser.get_name());

    const std::string word = wrong->substr(0, wrong->find('='));
    std::vector<std::string_view> names;
    std::vector<std::string_view> takers;
    for (const Command& command : program.commands) {
        if (!is_option && !command.summary.empty()) names.emplace_back(command.name);
        if (form_of(command, word)) takers.emplace_back(command.name);
    }
    for (const CLI::Option* option : parser.get_options()) {
        if (is_option) names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
    }
    const std::string bare = word.substr(std::min(word.find_first_not_of('-'), word.size()));
    std::string hint = nearest_name_hint(bare, names, is_option ? "--" : "");
    if (!takers.empty()) hint = fmt::format("; it is an option of {}", fmt::join(takers, ", "));
    if (hint.empty()) hint = is_option ? "; see --help" : fmt::format("; the commands are {}", fmt::join(names, ", "));
    throw usage_error("{} has no {} '{}'{}", parser.get_name(), is_option ? "option" : "command", word, hint);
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
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    for (const Command& command : program.commands) {
        if (!words.empty() && words.front() == command.name) complete_options(command, words);
    }
    try {
        std::ranges::reverse(words);  // CLI11 takes them from the back.
        parser.parse(words);
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return exit_done;
    } catch (const CLI::ParseError& error) {
        // What is missing may be there, but mistyped.
        for (const CLI::App* own : parser.get_subcommands()) {
            const std::vector<std::string> rest = own->remaining();
            if (!rest.empty() && rest.front().starts_with('-')) refuse_leftovers(*own, program);
        }
        throw usage_error("{}; see --help", error.what());
    }

    refuse_leftovers(parser, program);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const CLI::App& own = *parser.get_subcommand(program.commands[i].name);
        if (!own.parsed()) continue;
        refuse_leftovers(own, program);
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
