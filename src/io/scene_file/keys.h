// Strict reading of a file that people type: a slip is an error that says what was probably meant.
#pragma once

#include <burnish/scene.h>

#include <map>

#include "io/json_property.h"

namespace burnish::io {

using Names = std::vector<std::string_view>;

/// Throws for a key that is unknown or given twice. Any object may have a "comment".
void check_keys(Json object, const Names& known);

/// Whether a member is a comment, in an object whose keys are names, one of which may be "comment".
inline bool is_comment(Json member) {
    return member.key() == "comment" && member.type() == JsonType::text;
}

/// Throws for a key that is given twice.
void check_unique_keys(Json object);

/// The place of the value among `choices`, or `fallback` if it is absent.
std::size_t read_choice(Json json, std::span<const std::string_view> choices, std::size_t fallback);

/// A number, a list, or for a colour also "#RRGGBB" in sRGB. Alpha may be left out. Angles are in degrees.
void read_typed_property(Json json, std::string_view name, Property property);

/// Sets each of the owner's properties that the object has.
template <class Owner>
void read_typed_properties(Json object, Channel::Target target, Owner& owner) {
    for (const std::string_view name : property_names(target)) {
        if (object[name]) read_typed_property(object[name], name, *find_property(owner, name));
    }
}

/// One number for all of the components, or one for each.
template <class T, std::size_t N>
void read_scale(Json json, std::array<T, N>& scale) {
    if (json.type() == JsonType::number)
        scale.fill(static_cast<T>(json.number()));
    else
        json.read(scale);
}

/// The things in one of a scene's arrays that came from one model.
struct IndexRange {
    int first = 0;
    int end = 0;
};

/// Finds things by name, or by "#" and a number. After a model's name and "/", either counts only within that model.
class NameIndex {
public:
    /// In the order of their indices.
    void add(std::string name, int index) { by_name_[std::move(name)].push_back(index); }
    void add_model(std::string name, IndexRange range) { models_.emplace(std::move(name), range); }
    [[nodiscard]] std::vector<int> find(std::string_view key, std::size_t count) const;

    /// `; the nearest name is "..."`, or nothing if there are none.
    [[nodiscard]] std::string hint(std::string_view key) const;

private:
    [[nodiscard]] std::vector<int> find_within(std::string_view key, IndexRange range) const;

    std::map<std::string, std::vector<int>, std::less<>> by_name_;
    std::map<std::string, IndexRange, std::less<>> models_;
};

}  // namespace burnish::io
