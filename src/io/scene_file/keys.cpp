#include "io/scene_file/keys.h"

#include <burnish/setting_table.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <set>

#include "io/scene_file/scene_file.h"
#include "scene/settings/setting_text.h"
#include "scene/srgb.h"

namespace burnish::io {
namespace {

std::string nearest_of(std::string_view wrong, std::span<const std::string_view> names) {
    constexpr std::size_t longest_compared = 64;
    return quote(nearest_name(lower_case(wrong.substr(0, longest_compared)), names));
}

void read_typed_color(Json json, Property property) {
    Background parsed;
    if (!parse_text(json.text(), parsed) || parsed.kind != Background::Kind::color) {
        json.reject("should be \"#RRGGBB\" or a list of numbers");
    }
    for (std::size_t c = 0; c < 3; ++c) property.set(c, linear_from_srgb(parsed.color[c]));
}

}  // namespace

bool is_angle(std::string_view property) {
    return property.ends_with("rotation") || property.ends_with("_cone");
}

void check_unique_keys(Json object) {
    std::set<std::string_view> seen;
    for (const Json member : object.members()) {
        if (!seen.insert(member.key()).second) member.reject("is given twice; remove one");
    }
}

void check_keys(Json object, const Names& known) {
    check_unique_keys(object);
    for (const Json member : object.members()) {
        if (member.key() == "comment" || std::ranges::count(known, member.key()) != 0) continue;
        member.reject(fmt::format("is an unknown key; did you mean {}?", nearest_of(member.key(), known)));
    }
}

std::size_t read_choice(Json json, std::span<const std::string_view> choices, std::size_t fallback) {
    if (!json) return fallback;
    const auto found = std::ranges::find(choices, json.text());
    if (found != choices.end()) return found - choices.begin();
    std::string list;
    for (const std::string_view choice : choices) list += (list.empty() ? "" : ", ") + quote(choice);
    json.reject(fmt::format("is {}, and should be one of {}", quote(json.text()), list));
}

void read_typed_property(Json json, std::string_view name, Property property) {
    const bool is_color = property.size() >= 3;
    if (is_color && json.type() == JsonType::text) return read_typed_color(json, property);
    if (is_angle(name)) {
        property.set(0, glm::radians(json.number()));
    } else if (is_color && json.items().size() == 3) {
        for (std::size_t c = 0; c < 3; ++c) property.set(c, json.items()[c].number());
    } else {
        read_property(json, property);
    }
    // A colour typed as 0 to 255 would blow the picture out.
    const bool is_fraction = name == "base_color" || name == "metallic" || name.ends_with("roughness");
    const bool may_be_negative = name.starts_with("displacement") || name.ends_with("_scale") || is_angle(name);
    for (std::size_t i = 0; i < property.size(); ++i) {
        if (is_fraction && property.get(i) > 1) json.reject("should be from 0 to 1");
        if (!may_be_negative && property.get(i) < 0) json.reject("should not be negative");
    }
}

std::vector<int> NameIndex::find(std::string_view key, std::size_t count) const {
    std::vector<int> found = find_within(key, {0, static_cast<int>(count)});
    const std::size_t slash = key.find('/');
    if (!found.empty() || slash == 0 || slash == std::string_view::npos) return found;
    const auto model = models_.find(key.substr(0, slash));
    return model == models_.end() ? found : find_within(key.substr(slash + 1), model->second);
}

std::vector<int> NameIndex::find_within(std::string_view key, IndexRange range) const {
    if (const auto named = by_name_.find(key); named != by_name_.end()) {
        const auto first = std::ranges::lower_bound(named->second, range.first);
        const auto last = std::ranges::lower_bound(named->second, range.end);
        if (first != last) return {first, last};
    }
    const auto count = static_cast<std::size_t>(range.end - range.first);
    std::size_t number = count;
    const char* end = key.data() + key.size();
    if (key.starts_with('#') && std::from_chars(key.data() + 1, end, number).ptr == end && number < count) {
        return {range.first + static_cast<int>(number)};
    }
    return {};
}

std::string NameIndex::hint(std::string_view key) const {
    constexpr std::size_t most_compared = 2000;
    Names names;
    for (auto entry = by_name_.begin(); entry != by_name_.end() && names.size() < most_compared; ++entry) {
        if (entry->first != key && entry->first.size() < 200) names.push_back(entry->first);
    }
    return names.empty() ? "" : "; the nearest name is " + nearest_of(key, names);
}

}  // namespace burnish::io
