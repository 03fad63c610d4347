#include "batch/job_file.h"

#include <burnish/files.h>
#include <burnish/setting_table.h>

#include <algorithm>

#include "common/json_values.h"

namespace burnish::app {
namespace {

constexpr std::string_view json_space = " \t\r\n";

/// Copying and printing JSON recurse, so deep nesting is stopped as it is parsed.
void check_job_depth(int depth) {
    if (depth > 3) throw usage_error("this is nested more deeply than any job");
}

Json parse_nested(std::string_view text) {
    return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
        check_job_depth(depth);
        return true;
    });
}

Json parse_job(std::string_view text) try { return parse_nested(text); } catch (const Json::parse_error& error) {
    throw usage_error("this is not JSON at column {}; each job is one object, on a line of its own", error.byte);
}

[[noreturn]] void refuse_job_key(const std::string& key, const std::vector<Option>& options) {
    std::vector<std::string_view> names{"scene", "output"};
    for (const Option& option : options) names.emplace_back(option.name);
    for (const SettingInfo& info : setting_table()) names.push_back(info.name);
    const std::string hint = nearest_name_hint(key, names);
    throw usage_error(
        "a job has no key '{}'{}", key,
        hint.empty() ? "; it takes scene, output, and the options that may differ from job to job" : hint);
}

/// Paths are relative to `base`.
Job job_from_json(const Json& json, const Path& base, Arguments arguments) {
    const std::vector<Option> options = job_options();
    const auto rebased = [&](const std::string& path) { return path.empty() ? "" : to_text(base / to_path(path)); };
    if (!json.is_object()) throw usage_error(R"(a job is an object such as {{"scene": "a.glb", "output": "a.png"}})");
    std::string output;
    arguments.operand.clear();
    for (const auto& member : json.items()) {
        if (member.value().is_null()) continue;
        std::string key = member.key();
        std::ranges::replace(key, '_', '-');
        const std::string text = option_text(member.value());
        if (text.find('\0') != std::string::npos) throw usage_error("{} holds a null character", key);
        if (key == "scene") {
            arguments.operand = std::ranges::count(builtin_scene_names(), text) != 0 ? text : rebased(text);
        } else if (key == "output") {
            output = text;
        } else if (std::ranges::count(options, key, &Option::name) != 0) {
            const bool is_path = key == "asset-root" || (key == "views" && has_extension(to_path(text), ".json"));
            arguments.options[key] = is_path ? rebased(text) : text;
        } else if (find_setting(key) != nullptr) {
            Settings scratch;
            apply_setting(scratch, key, text);
            // A file called "studio" comes before the built-in environment.
            std::error_code missing;
            const bool is_path = key == "env" && (names_environment_file(text) ||
                                                  (text == "studio" && is_regular_file(base / text, missing)));
            arguments.settings.emplace_back(key, is_path ? rebased(text) : text);
        } else {
            refuse_job_key(member.key(), options);
        }
    }
    if (arguments.operand.empty()) throw usage_error(R"(the job has no "scene")");
    Job job = make_job(arguments);
    name_output(job.work, to_path(output));
    job.name = job.work.output;
    return job;
}

/// The job of the JSON that `read` gives, or else one that has failed at `place`, with its scene and output as written.
template <class Read>
Job job_or_failure(const std::string& place, std::size_t line, const Path& file, const Arguments& arguments,
                   const Read& read) {
    Json json;
    try {
        json = read();
        Job job = job_from_json(json, file.parent_path(), arguments);
        job.line = line;
        return job;
    } catch (const std::exception& error) {
        const auto written = [&](const char* key) {
            return json.contains(key) && json[key].is_string() ? option_text(json[key]) : "";
        };
        Job job{.name = describe(error), .error = place + ": " + describe(error), .line = line};
        job.work.scene = written("scene");
        job.work.output = written("output");
        return job;
    }
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

bool is_blank(std::string_view line) {
    return line.find_first_not_of(json_space) == std::string_view::npos;
}

Job job_from_line(std::string_view text, std::size_t line, const Path& file, const Arguments& arguments) {
    return job_or_failure(fmt::format("{}:{}", to_text(file), line), line, file, arguments,
                          [&] { return parse_job(text); });
}

std::vector<Job> jobs_from_lines(const std::vector<std::string>& lines, const Path& file, const Arguments& arguments) {
    std::vector<Job> jobs;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!is_blank(lines[i])) jobs.push_back(job_from_line(lines[i], i + 1, file, arguments));
    }
    return jobs;
}

/// Whether a text that starts with this line must be read whole: an array, a job on several lines, or no UTF-8.
bool starts_a_whole(std::string_view line) {
    if (line.find('\0') != std::string_view::npos || line[line.find_first_not_of(json_space)] == '[') return true;
    try {
        parse_nested(line);
        return false;
    } catch (const Json::parse_error& error) {
        return error.byte > line.size();  // It was right as far as it went.
    } catch (const std::exception&) {
        return false;
    }
}

std::vector<Job> jobs_from_array(std::string_view text, const Path& file, const Arguments& arguments) {
    std::vector<Job> jobs;
    // Each element is dropped once it is a job, since the parser takes quadratic time over those that it keeps.
    const auto take = [&](int depth, Json::parse_event_t event, const Json& element) {
        check_job_depth(depth - 1);
        const bool starts = event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start;
        if (depth != 1 || starts) return true;
        jobs.push_back(job_or_failure(fmt::format("{}: job {}", to_text(file), jobs.size() + 1), jobs.size() + 1, file,
                                      arguments, [&] { return element; }));
        return false;
    };
    try {
        const Json emptied = Json::parse(text, take);
    } catch (const Json::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte - 1);
        throw file_error(file, "this array of jobs is not JSON at line {}, column {}",
                         std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
    } catch (const std::exception& error) {
        throw file_error(file, "job {}: {}", jobs.size() + 1, describe(error));
    }
    return jobs;
}

}  // namespace

bool is_scene_file(const std::string& text) {
    bool has_version = false;
    const auto look = [&](int depth, Json::parse_event_t event, const Json& value) {
        has_version |= depth == 1 && event == Json::parse_event_t::key && value == "burnish";
        return depth == 0;
    };
    const Json emptied = Json::parse(text, look, false);
    return has_version;
}

std::vector<Job> jobs_from_text(std::string_view text, const Path& file, const Arguments& arguments) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw file_error(file, "this is UTF-16; save it as UTF-8");
    if (text.find('\0') != std::string_view::npos)
        throw file_error(file, "this is neither a list of jobs in UTF-8 nor a model that a batch knows by its name");
    text = without_byte_order_mark(text);
    const std::size_t first = text.find_first_not_of(json_space);
    std::vector<Job> jobs;
    if (first != std::string_view::npos && text[first] == '[') {
        jobs = jobs_from_array(text, file, arguments);
    } else {
        const bool one_job = Json::accept(text);  // It may then take several lines.
        jobs = jobs_from_lines(one_job ? std::vector{std::string(text)} : split(text, '\n'), file, arguments);
    }
    if (jobs.empty()) throw file_error(file, "there are no jobs in it");
    return jobs;
}

std::vector<Job> JobStream::take(std::string_view text) {
    std::vector<Job> jobs;
    std::size_t end = held_.size();
    held_ += text;
    for (; form_ != Form::whole && (end = held_.find('\n', end)) != std::string::npos; line_start_ = ++end) {
        const std::string_view line =
            without_byte_order_mark(std::string_view(held_).substr(line_start_, end - line_start_));
        ++lines_;
        if (is_blank(line)) continue;
        if (form_ == Form::unknown) form_ = starts_a_whole(line) ? Form::whole : Form::lines;
        if (form_ == Form::lines) jobs.push_back(job_from_line(line, lines_, file_, arguments_));
    }
    if (form_ == Form::lines) held_.erase(0, std::exchange(line_start_, 0));
    return jobs;
}

std::vector<Job> JobStream::finish() {
    return form_ == Form::lines ? take("\n") : jobs_from_text(held_, file_, arguments_);
}

}  // namespace burnish::app
