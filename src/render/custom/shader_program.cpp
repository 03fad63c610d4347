#include "render/custom/shader_program.h"

#include <burnish/escape.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <iomanip>

#include "gpu/failure.h"
#include "gpu/shader_cache.h"
#include "render/custom/library_sources.h"

namespace burnish::render {
namespace {

std::filesystem::path path_of(const std::string& name) {
    return std::u8string(name.begin(), name.end());
}

/// `replacement` must not contain `part`.
void replace_all(std::string& text, std::string_view part, std::string_view replacement) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;)
        text.replace(at, part.size(), replacement);
}

/// The first error among a compiler's messages, in the program's own names.
[[noreturn]] void throw_first_error(const std::string& file, const std::string& messages) {
    std::istringstream lines(messages);
    std::string line;
    const auto is_warning = [&] {
        return line.find(": W") != std::string::npos || line.find(": warning") != std::string::npos;
    };
    while (std::getline(lines, line) && (line.empty() || is_warning())) {
    }
    replace_all(line, user_prefix, "");
    for (const std::string type : {"Surface", "Material", "Pixel"}) replace_all(line, "User" + type, type);
    const bool has_place = line.find(".hlsl") != std::string::npos || line.starts_with(file);
    throw Error(Error::Kind::input, escape_controls(has_place ? line : file + ": " + line));
}

/// "FILE:LINE:1" for an offset, as a compiler would give it. Microsoft's preprocessor says in #line where its lines
/// came from.
std::string place_in(const std::string& source, std::size_t offset, std::string file) {
    std::istringstream lines(source.substr(0, offset + 1));
    int number = 0;
    for (std::string line; std::getline(lines, line); ++number) {
        if (line.starts_with("#line ") && std::istringstream(line.substr(6)) >> number >> std::quoted(file))
            number -= 2;
    }
    return gpu::text(file, ':', number, ":1");
}

/// All in one line, so that the lines of what follows keep their numbers.
std::string in_one_line(const std::string& text) {
    std::istringstream lines(text);
    std::string joined;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with('#')) joined += line + ' ';
    }
    return joined;
}

bool has_any(const std::set<std::string>& words, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(words, [&](const std::string& word) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
    });
}

ShaderTraits material_traits(const UserCode& code) {
    const std::set<std::string> shade = code.words_reached_from("shade");
    const std::set<std::string> displace = code.words_reached_from("displace");
    return {.cuts = shade.contains(".alpha"),
            .emits = shade.contains(".emissive"),
            .layered = has_any(shade, {".ior", ".specular", ".clearcoat", ".sheen", ".anisotropy", ".iridescence",
                                       ".transmission", ".thickness", ".dispersion", ".diffuse_transmission"}),
            .transmits = shade.contains(".transmission"),
            .shades_by_time = shade.contains(".time"),
            .reads_instance = shade.contains(".instance") || displace.contains(".instance"),
            .displaces = code.words.contains("displace"),
            .displaces_by_time = displace.contains(".time"),
            .displaces_by_place = has_any(displace, {".position", ".normal", ".geometric_normal", ".tangent",
                                                     ".bitangent", ".view", ".instance"})};
}

ShaderTraits pass_traits(const UserCode& code) {
    std::set<std::string> words = code.words_reached_from("before_tone_map");
    words.merge(code.words_reached_from("after_tone_map"));
    return {.before_tone_map = code.words.contains("before_tone_map"),
            .after_tone_map = code.words.contains("after_tone_map"),
            .reads_depth = words.contains("read_depth"),
            .reads_normal = words.contains("read_normal"),
            .reads_id = words.contains("read_id"),
            .reads_motion = words.contains("read_motion")};
}

const Parameter* find_value(const std::vector<Parameter>& given, const std::string& name) {
    const auto found =
        std::find_if(given.rbegin(), given.rend(), [&](const Parameter& own) { return own.name == name; });
    return found != given.rend() ? &*found : nullptr;
}

void check_values(const ShaderProgram& program, const std::string& shader, const std::vector<Parameter>& given) {
    for (const Parameter& parameter : given) {
        if (const std::string fault = program.fault_of(parameter); !fault.empty())
            throw Error(Error::Kind::input, escape_controls(gpu::text(shader, ": ", fault)));
    }
}

}  // namespace

ShaderProgram::ShaderProgram(gpu::Device& device, gpu::hlsl::Sources& library, const std::vector<SourceFile>& files,
                             bool is_pass, std::size_t number)
    : device_(device), library_(library), name_(files.front().name), number_(number) {
    std::map<std::filesystem::path, std::string_view> texts;
    for (const SourceFile& file : files) texts.emplace(path_of(file.name), file.text);
    const std::filesystem::path main = path_of(name_);
    gpu::hlsl::Sources sources(main.parent_path(), texts);
    std::string source;
    try {
        source = sources.preprocess(main, {});
    } catch (const std::runtime_error& error) {
        throw_first_error(name_, error.what());
    }
    try {
        read(source, is_pass);
    } catch (const UserCodeError& error) {
        throw_first_error(name_, sources.locate(place_in(source, error.offset, name_) + ": " + error.what(), main, {}));
    } catch (const std::runtime_error& error) {
        throw_first_error(name_, sources.locate(error.what(), main, {}));
    }
}

/// Compiles the code with little around it, so that a fault shows at once and no name of the renderer's is in reach.
void ShaderProgram::read(const std::string& source, bool is_pass) {
    code_ = read_user_code(source);
    traits_ = is_pass ? pass_traits(code_) : material_traits(code_);
    if (is_pass) {
        if (std::ranges::any_of(code_.parameters, &DeclaredParameter::is_map))
            throw std::runtime_error("a pass cannot have maps");
        if (!traits_.before_tone_map && !traits_.after_tone_map)
            throw std::runtime_error(
                "it has neither `float4 before_tone_map(Pixel)` nor `float4 after_tone_map(Pixel)`");
        if (traits_.before_tone_map) (void)compile("custom/pass.run AFTER=0", gpu::Stage::compute);
        if (traits_.after_tone_map) (void)compile("custom/pass.run AFTER=1", gpu::Stage::compute);
        return;
    }
    const bool shades = code_.words.contains("shade");
    if (!shades) code_.text += "void your_shade(UserSurface surface, inout UserMaterial material) {}\n";
    if (!traits_.displaces) code_.text += "float your_displace(UserSurface surface) { return 0; }\n";
    (void)compile("custom/trial.run", gpu::Stage::compute);
    if (!shades && !traits_.displaces)
        throw std::runtime_error("it has neither `void shade(Surface, inout Material)` nor `float displace(Surface)`");
}

const gpu::Shader& ShaderProgram::compile(std::string_view name, gpu::Stage stage) const {
    const std::string stem(name.substr(0, name.find('.')));
    std::istringstream words{std::string(name.substr(stem.size() + 1))};
    gpu::hlsl::EntryPoint entry{stage, stage == gpu::Stage::domain ? "ds" : "cs"};
    words >> entry.function;
    gpu::hlsl::Macros macros{{"USER_SHADER", "1"}};
    if (traits_.cuts) macros["USER_CUTS"] = "1";
    if (traits_.displaces) macros["USER_DISPLACES"] = "1";
    for (std::string word; words >> word;) macros[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);

    // The code goes in after the preprocessor, so that neither side sees the other's macros.
    const std::string around = library_.preprocess(stem + (stem.starts_with("custom/") ? ".hlsli" : ".hlsl"), macros);
    constexpr std::string_view marker = "USER_CODE";
    const std::size_t at = around.find(marker);
    const std::string before = in_one_line(around.substr(0, at)) + (code_.text.starts_with('#') ? "\n" : "");
    return device_.shader_cache().get(before + code_.text + around.substr(at + marker.size()), name_, entry);
}

const gpu::Shader& ShaderProgram::shader(std::string_view name, gpu::Stage stage) const try {
    if (const auto known = shaders_.find(name); known != shaders_.end()) return *known->second;
    return *shaders_.emplace(name, &compile(name, stage)).first->second;
} catch (const std::runtime_error& error) {
    throw_first_error(name_, error.what());
}

std::string ShaderProgram::fault_of(const Parameter& given) const {
    const auto declared = std::ranges::find(code_.parameters, given.name, &DeclaredParameter::name);
    if (declared == code_.parameters.end()) {
        std::string known;
        for (const DeclaredParameter& other : code_.parameters)
            known.append(known.empty() ? "" : ", ").append(other.name);
        return "it has no parameter '" + given.name + "', but " + (known.empty() ? "none at all" : known);
    }
    const std::size_t count = declared->defaults.size();
    if (declared->is_map()) return given.values.empty() ? "" : "its parameter '" + given.name + "' takes an image";
    // A colour may leave out its alpha.
    const bool fits =
        given.values.size() == count || given.values.size() == 1 || (given.values.size() == 3 && count == 4);
    if (fits && given.image == no_index && std::ranges::all_of(given.values, [](float x) { return std::isfinite(x); }))
        return "";
    return gpu::text("its parameter '", given.name, "' takes ", count, " finite number", count == 1 ? "" : "s");
}

ParameterRows ShaderProgram::pack(const std::vector<Parameter>& given) const {
    ParameterRows rows{};
    for (const DeclaredParameter& declared : code_.parameters) {
        const Parameter* own = find_value(given, declared.name);
        for (std::size_t i = 0; i < declared.defaults.size(); ++i) {
            float value = declared.defaults[i];
            if (own != nullptr && (own->values.size() == 1 || i < own->values.size()))
                value = own->values[i % own->values.size()];
            auto word = std::bit_cast<std::uint32_t>(value);
            if (declared.kind == ParameterInfo::Kind::flag) {
                word = value != 0 ? 1 : 0;
            } else if (declared.kind != ParameterInfo::Kind::number) {
                word = static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmin(std::fmax(value, -2e9F), 4e9F)));
            }
            rows[declared.place / 4][static_cast<int>(declared.place % 4 + i)] = word;
        }
    }
    return rows;
}

std::vector<ShaderProgram::Map> ShaderProgram::maps(const std::vector<Parameter>& given) const {
    std::vector<Map> list;
    for (const DeclaredParameter& declared : code_.parameters) {
        if (!declared.is_map()) continue;
        const Parameter* own = find_value(given, declared.name);
        list.push_back({own != nullptr ? own->image : no_index, declared.kind == ParameterInfo::Kind::color_map});
    }
    return list;
}

const ShaderProgram& ShaderPrograms::compile(const std::vector<SourceFile>& files, bool is_pass) {
    if (files.empty()) throw Error(Error::Kind::usage, "a shader's text has not been read");
    if (!library_) library_.emplace("", library_sources());
    std::string key = is_pass ? "pass" : "material";
    for (const SourceFile& file : files) key += '\0' + file.name + '\0' + file.text;
    return programs_.try_emplace(std::move(key), device_, *library_, files, is_pass, programs_.size() + 1)
        .first->second;
}

void ShaderPrograms::check(const Material& material) {
    if (material.shader.empty()) return;
    const ShaderProgram& program = compile(material);
    check_values(program, material.shader, material.parameters);
    if (!program.traits().displaces) return;
    const std::string name = escape_controls(material.shader);
    if (material.displacement_bound == 0 && warned_.insert(&program).second)
        device_.warn(name + " has `displace`, which moves nothing until its material has a displacement_bound");
    if (material.displacement_bound > 0 && material.texture(Slot::displacement).image != no_index) {
        throw Error(Error::Kind::input,
                    name + " displaces a material that has a displacement map: give it that map as a parameter");
    }
}

void ShaderPrograms::check(const PostPass& pass) {
    check_values(compile(pass), pass.shader, pass.parameters);
}

}  // namespace burnish::render
