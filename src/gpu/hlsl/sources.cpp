#include "gpu/hlsl/sources.h"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "gpu/hlsl/compiler_api.h"

namespace burnish::gpu::hlsl {
namespace {

/// Starts each line that is not part of a directive with the string literal "FILE:LINE".
std::string with_marked_lines(const std::filesystem::path& file, const std::string& text) {
    std::istringstream lines(text);
    std::string marked;
    bool directive = false;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        const std::size_t first = line.find_first_not_of(" \t");
        directive |= first != std::string::npos && line[first] == '#';
        marked += (directive ? "" : '"' + path_text(file) + ":" + std::to_string(number) + "\" ") + line + "\n";
        directive &= line.ends_with('\\') || line.ends_with("\\\r");
    }
    return marked;
}

/// Editors on Windows write one, and no compiler takes it.
std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace

class Sources::Includes final : public ID3DInclude {
public:
    Includes(Sources& sources, const std::string& main) : sources_(sources), main_(main) {}

    HRESULT STDMETHODCALLTYPE Open(D3D_INCLUDE_TYPE /*type*/, const char* name, const void* includer, const void** data,
                                   UINT* size) noexcept override {
        // vkd3d would follow files that include each other until its memory ran out.
        constexpr int most_depth = 32;
        constexpr int most_includes = 10000;
        if (depth_ == most_depth || ++opened_ > most_includes) return E_FAIL;
        try {
            const std::string& text = sources_.read(find(name, includer ? includer : main_.data()));
            *data = text.data();
            *size = static_cast<UINT>(text.size());
            ++depth_;
            return S_OK;
        } catch (const std::exception&) {  // The preprocessor then says which file it is.
            return E_FAIL;
        }
    }
    HRESULT STDMETHODCALLTYPE Close(const void* /*data*/) noexcept override {
        --depth_;
        return S_OK;
    }

private:
    [[nodiscard]] std::filesystem::path find(std::string_view name, const void* includer) const {
        std::u8string written(name.begin(), name.end());
        std::ranges::replace(written, u8'\\', u8'/');
        const std::filesystem::path wanted(written);
        for (const auto& [file, text] : sources_.files_) {
            if (text.data() != includer) continue;
            std::filesystem::path beside = (file.parent_path() / wanted).lexically_normal();
            if (sources_.in_memory_ ? sources_.files_.contains(beside) : exists(beside)) return beside;
        }
        return sources_.include_folder_ / wanted;
    }

    Sources& sources_;
    const std::string& main_;
    int depth_ = 0;
    int opened_ = 0;
};

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Sources::Sources(std::filesystem::path include_folder, const std::map<std::filesystem::path, std::string_view>& files)
    : include_folder_(std::move(include_folder)), in_memory_(true) {
    for (const auto& [name, text] : files) files_.emplace(name.lexically_normal(), without_byte_order_mark(text));
}

const std::string& Sources::read(const std::filesystem::path& file) {
    const std::filesystem::path key = file.lexically_normal();
    if (const auto known = files_.find(key); known != files_.end()) return known->second;
    std::ifstream stream;
    if (!in_memory_) stream.open(file, std::ios::binary);
    if (!stream.is_open()) throw std::runtime_error("cannot read " + path_text(file));
    std::ostringstream text;
    text << stream.rdbuf();
    return files_[key] = without_byte_order_mark(text.view());
}

std::string Sources::preprocess(const std::filesystem::path& file, const Macros& macros) {
    std::vector<D3D_SHADER_MACRO> definitions;
    for (const auto& [name, value] : macros) definitions.push_back({name.c_str(), value.c_str()});
    definitions.push_back({});

    const std::string& source = read(file);
    Includes includes(*this, source);
    Com<ID3DBlob> output;
    Com<ID3DBlob> messages;
    if (FAILED(D3DPreprocess(source.data(), source.size(), path_text(file).c_str(), definitions.data(), &includes,
                             output.put(), messages.put()))) {
        throw std::runtime_error("\n" + text_of(messages));
    }
    return text_of(output);
}

std::string Sources::locate(const std::string& messages, const std::filesystem::path& file,
                            const Macros& macros) const {
    // Microsoft's preprocessor writes #line. vkd3d's, which is also Wine's, does not. So the sources are preprocessed
    // again with each line's place written at its start.
    if (messages.empty()) return messages;
    Sources marked = *this;
    for (auto& [name, text] : marked.files_) text = with_marked_lines(name, text);
    const std::string expanded = marked.preprocess(file, macros);
    if (expanded.starts_with("#line")) return messages;
    std::vector<std::string> places;
    std::istringstream code(expanded);
    for (std::string line; std::getline(code, line);) std::istringstream(line) >> std::quoted(places.emplace_back());

    const std::string prefix = path_text(file) + ":";
    std::string result;
    std::istringstream lines(messages);
    for (std::string line; std::getline(lines, line); result += line + "\n") {
        std::size_t number = 0;
        if (line.starts_with(prefix)) std::istringstream(line.substr(prefix.size())) >> number;
        if (number > 0 && number <= places.size()) line.replace(0, line.find(": ", prefix.size()), places[number - 1]);
    }
    return result;
}

}  // namespace burnish::gpu::hlsl
