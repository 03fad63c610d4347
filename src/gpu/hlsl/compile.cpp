#include "gpu/hlsl/compile.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "gpu/hlsl/reflect.h"

namespace burnish::gpu::hlsl {
namespace {

/// The compiler numbers each stage's registers afresh, but all stages share one set of root constants.
std::string pin_root_constants(std::string source) {
    constexpr std::string_view declaration = "> root;";
    for (std::size_t at = 0; (at = source.find(declaration, at)) != std::string::npos;) {
        source.replace(at, declaration.size(), "> root : register(b0, space2);");
    }
    return source;
}

/// Turns a local `Type name = value;` into `Type name; name = value;`. vkd3d initialises a structure by copying the
/// whole value once for each of its numbers, which made large shaders take minutes. It assigns in one step.
std::string assign_structures(const std::string& source) {
    std::string result;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line); result += line + "\n") {
        std::string type;
        std::string name;
        std::string sign;
        char value = '{';
        std::istringstream(line) >> type >> name >> sign >> value;
        const auto letter = [](unsigned char c) { return std::isalnum(c) != 0; };
        if (line.starts_with(' ') && sign == "=" && value != '{' && std::ranges::all_of(type, letter) &&
            std::isupper(static_cast<unsigned char>(type[0])) != 0 && !name.ends_with(']')) {
            line.insert(line.find(" ="), "; " + name);
        }
    }
    return result;
}

class Includes final : public ID3DInclude {
public:
    Includes(Sources& sources, const std::string& main) : sources_(sources), main_(main) {}

    HRESULT STDMETHODCALLTYPE Open(D3D_INCLUDE_TYPE /*type*/, const char* name, const void* includer, const void** data,
                                   UINT* size) noexcept override {
        const std::string* text = sources_.include(name, includer ? includer : main_.data());
        if (!text) return E_FAIL;
        *data = text->data();
        *size = static_cast<UINT>(text->size());
        return S_OK;
    }
    HRESULT STDMETHODCALLTYPE Close(const void* /*data*/) noexcept override { return S_OK; }

private:
    Sources& sources_;
    const std::string& main_;
};

#ifndef _WIN32
/// vkd3d numbers the lines of the preprocessed text, and ignores #line. So the sources are preprocessed again with
/// each line's place written at its start, and the messages take their places from there.
std::string with_true_places(const std::string& messages, Sources sources, const std::filesystem::path& file,
                             const D3D_SHADER_MACRO* macros) {
    sources.mark_lines();
    const std::string& source = sources.read(file);
    Includes includes(sources, source);
    Com<ID3DBlob> output;
    D3DPreprocess(source.data(), source.size(), file.c_str(), macros, &includes, output.put(), nullptr);
    std::vector<std::string> places;
    std::istringstream marked(contents_of(output));
    for (std::string line; std::getline(marked, line);) std::istringstream(line) >> std::quoted(places.emplace_back());

    const std::string prefix = file.string() + ":";
    std::string result;
    std::istringstream lines(messages);
    for (std::string line; std::getline(lines, line); result += line + "\n") {
        std::size_t number = 0;
        if (line.starts_with(prefix)) std::istringstream(line.substr(prefix.size())) >> number;
        if (number > 0 && number <= places.size()) line.replace(0, line.find(": ", prefix.size()), places[number - 1]);
    }
    return result;
}
#endif

}  // namespace

void Sources::mark_lines() {
    for (auto& [file, text] : files_) {
        std::istringstream lines(std::exchange(text, ""));
        bool directive = false;
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            const std::size_t first = line.find_first_not_of(" \t");
            directive |= first != std::string::npos && line[first] == '#';
            text += (directive ? "" : '"' + file.string() + ":" + std::to_string(number) + "\" ") + line + "\n";
            directive &= line.ends_with('\\');
        }
    }
}

const std::string& Sources::read(const std::filesystem::path& file) {
    const auto [place, added] = files_.try_emplace(file.lexically_normal());
    if (added) {
        std::ostringstream text;
        text << std::ifstream(file, std::ios::binary).rdbuf();
        place->second = assign_structures(pin_root_constants(text.str()));
    }
    return place->second;
}

const std::string* Sources::include(const std::string& name, const void* includer) {
    for (const auto& [file, text] : files_) {
        if (text.data() == includer && exists(file.parent_path() / name)) return &read(file.parent_path() / name);
    }
    return exists(include_folder_ / name) ? &read(include_folder_ / name) : nullptr;
}

Compiled compile(Sources& sources, const std::filesystem::path& file, const EntryPoint& entry,
                 const std::vector<int>& values, bool debug) {
    Compiled shader;
    std::vector<D3D_SHADER_MACRO> macros;
    for (std::size_t i = 0; i < values.size(); ++i) {
        macros.push_back({entry.macros[i].c_str(), shader.names.emplace_back(std::to_string(values[i])).c_str()});
    }
    macros.push_back({});

    const std::string& source = sources.read(file);
    Includes includes(sources, source);
    const UINT flags = debug ? D3DCOMPILE_DEBUG | D3DCOMPILE_SKIP_OPTIMIZATION : D3DCOMPILE_OPTIMIZATION_LEVEL3;
    Com<ID3DBlob> code;
    Com<ID3DBlob> messages;
    const HRESULT result =
        D3DCompile(source.data(), source.size(), file.string().c_str(), macros.data(), &includes,
                   entry.function.c_str(), (entry.profile + "_5_1").c_str(), flags, 0, code.put(), messages.put());
    shader.warnings = contents_of(messages);
#ifndef _WIN32
    if (messages) shader.warnings = with_true_places(shader.warnings, sources, file, macros.data());
#endif
    if (FAILED(result)) throw std::runtime_error("\n" + shader.warnings);

    shader.code.resize(code->GetBufferSize() / 4);
    std::memcpy(shader.code.data(), code->GetBufferPointer(), shader.code.size() * 4);
    Com<ID3D12ShaderReflection> reflection;
    if (FAILED(D3DReflect(code->GetBufferPointer(), code->GetBufferSize(), IID_ID3D12ShaderReflection,
                          reflection.put_void()))) {
        throw std::runtime_error("the byte code cannot be reflected");
    }
    reflect(*reflection.get(), shader);
    return shader;
}

}  // namespace burnish::gpu::hlsl
