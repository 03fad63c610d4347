#include "batch/earlier_runs.h"

#include <algorithm>

namespace burnish::app {
namespace {

/// Every set has this file in its folder.
constexpr const char* set_marker = "/cameras.json";

}  // namespace

EarlierRuns::EarlierRuns(Path folder) : folder_(std::move(folder)) {
    for_each_receipt(folder_, [&](const Receipt& receipt) {
        for (const auto& [file, stamp] : receipt.files) {
            written_.emplace_back(hash_text(file), stamp);
            if (file.ends_with(set_marker)) sets_.emplace(hash_text(file), receipt.place);
        }
        if (receipt.this_version) receipts_.emplace(receipt.request, receipt.place);
    });
    std::ranges::sort(written_);
}

std::optional<Receipt> EarlierRuns::find(const Job& job, StampChecker& disk) const {
    const auto intact = [this](const auto& file) { return path_stamp(folder_ / to_path(file.first)) == file.second; };
    for (auto [place, end] = receipts_.equal_range(request_key(job)); place != end; ++place) {
        std::optional<Receipt> receipt = read_receipt(place->second);
        if (receipt && std::ranges::all_of(receipt->files, intact) && disk.unchanged(receipt->dependencies))
            return receipt;
    }
    return std::nullopt;
}

bool EarlierRuns::wrote(const std::string& file) const {
    const std::uint64_t name = hash_text(file);
    const auto after = std::ranges::upper_bound(written_, std::pair(name, UINT64_MAX));
    if (after == written_.begin() || std::prev(after)->first != name) return false;
    if (std::prev(after)->second == unknown_stamp) return true;  // It sorts first, so no report knows better.
    return std::ranges::binary_search(written_, std::pair(name, path_stamp(folder_ / to_path(file))));
}

std::set<std::string> EarlierRuns::leftovers(const Job& job, const Stamps& current) const {
    auto [place, end] = sets_.equal_range(hash_text(job.work.output + set_marker));
    if (place == end) return {};
    std::set<std::string> files;
    std::set<std::string_view> kept;
    for (const auto& [file, stamp] : current) kept.insert(file);
    for (; place != end; ++place) {
        const Receipt receipt = read_receipt(place->second).value_or(Receipt());
        for (const auto& [file, stamp] : receipt.files) {
            if (kept.contains(file) || !file.starts_with(job.work.output + '/') || stamp == unknown_stamp) continue;
            if (path_stamp(folder_ / to_path(file)) == stamp) files.insert(file);
        }
    }
    return files;
}

}  // namespace burnish::app
