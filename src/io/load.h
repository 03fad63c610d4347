// What the readers share during one call of load_scene.
#pragma once

#include <burnish/files.h>

#include <mutex>
#include <set>

#include "io/disk.h"
#include "io/input_limits.h"

namespace burnish::io {

/// Any thread may use it.
class Load {
public:
    Load(std::string name, LoadOptions options) : name_(std::move(name)), options_(std::move(options)) {}

    [[nodiscard]] const LoadOptions& options() const { return options_; }

    /// Reads a file, counts it against the limit and lists it in the report.
    Bytes read(const Path& path);
    /// The same for a file whose contents are known from an earlier load, so that it need not be read.
    void count_file(const Path& path);

    /// Throws if so many bytes of `what` are out of all proportion to the files that have been read.
    void check_inflation(std::uint64_t bytes, std::uint64_t allowance, std::string_view what) const;

    /// For geometry and animation that are decoded from a file: counts them as `geometry_bytes`, and checks that too.
    void claim_geometry(std::uint64_t bytes);

    /// For a scene that was not decoded piece by piece: a baked or a generated one.
    void claim_whole(const Scene& scene);

    /// Says each distinct message once, and falls silent after a screenful or two.
    void warn(const std::string& message);

    void progress(std::string_view stage, std::size_t done, std::size_t total);

    /// Runs `work` and adds its time to the report.
    void timed(const std::string& stage, const std::function<void()>& work);

    std::map<int, int> material_originals;  ///< By their copies. Only the thread that reads the scene uses it.

    Budget models{limits::models};
    Budget nodes{limits::nodes};
    Budget materials{limits::materials};
    Budget primitives{limits::primitives};
    Budget instances{limits::instances};
    Budget vertices{limits::vertices};
    Budget geometry_bytes{limits::geometry_bytes};

private:
    std::string name_;
    LoadOptions options_;
    Budget file_bytes_{limits::total_file_bytes};
    std::atomic<std::uint64_t> decoded_geometry_ = 0;
    std::mutex mutex_;
    std::set<std::string> warnings_;
};

}  // namespace burnish::io
