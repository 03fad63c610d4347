// The text of HLSL files, and their preprocessing.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace burnish::gpu::hlsl {

/// Each macro's name and value.
using Macros = std::map<std::string, std::string>;

/// Reads each file once, and so knows what a shader depends on. An include is looked for beside the file that names
/// it, and then in the include folder.
class Sources {
public:
    explicit Sources(std::filesystem::path include_folder) : include_folder_(std::move(include_folder)) {}
    /// Has only these files, and never looks at the disk.
    Sources(std::filesystem::path include_folder, const std::map<std::filesystem::path, std::string_view>& files);

    const std::string& read(const std::filesystem::path& file);
    /// The file with its includes and macros expanded. Throws the preprocessor's messages.
    std::string preprocess(const std::filesystem::path& file, const Macros& macros);
    /// Turns the places that a compiler's messages give in the result of `preprocess` into files and lines.
    [[nodiscard]] std::string locate(const std::string& messages, const std::filesystem::path& file,
                                     const Macros& macros) const;

    [[nodiscard]] const std::map<std::filesystem::path, std::string>& files() const { return files_; }

private:
    class Includes;

    std::filesystem::path include_folder_;
    std::map<std::filesystem::path, std::string> files_;
    bool in_memory_ = false;
};

/// A path as UTF-8, with forward slashes.
std::string path_text(const std::filesystem::path& path);

}  // namespace burnish::gpu::hlsl
