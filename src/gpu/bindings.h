// What a pass gives its shaders, by the names that they declare.
//
// The build records what each shader declares, so that nobody counts registers:
//   - Resources in space 0 need no `register`. They are looked up by name, and their declaration decides
//     whether they are read or written, and so which barriers come first.
//   - `ConstantBuffer<T> root` becomes root constants. Any other constant buffer becomes a root view.
//   - Samplers in space 0 are static, and are named in shaders/core/samplers.hlsli.
//   - Textures and samplers in space 1 come from a Table.
#pragma once

#include <cstring>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "gpu/resource.h"

namespace burnish::gpu {

/// A constant buffer in this frame's upload space. See Graph::constants.
struct Constants {
    D3D12_GPU_VIRTUAL_ADDRESS address = 0;
    std::uint32_t bytes = 0;
};

/// A copy of a small structure, for `ConstantBuffer<T> root`.
struct RootConstants {
    std::array<std::uint32_t, 24> words{};
    std::uint32_t count = 0;
};

template <class T>
RootConstants root_constants(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0 && sizeof(T) <= sizeof(RootConstants::words));
    RootConstants result{.count = sizeof(T) / 4};
    std::memcpy(result.words.data(), &value, sizeof(T));
    return result;
}

struct Binding {
    Binding(std::string_view name, View view) : name(name), value(std::move(view)) {}
    Binding(std::string_view name, const Buffer& buffer) : Binding(name, buffer.view()) {}
    Binding(std::string_view name, const Texture& texture) : Binding(name, texture.view()) {}
    Binding(std::string_view name, Constants constants) : name(name), value(constants) {}
    Binding(const RootConstants& constants) : name("root"), value(constants) {}  // NOLINT(google-explicit-constructor)

    std::string_view name;  ///< Not copied, so it should be a literal.
    std::variant<View, Constants, RootConstants> value;
};

/// Names that a shader does not use are ignored. One that it uses and that is missing is an error. If a name is given
/// twice, the last value counts.
class Bindings {
public:
    Bindings() = default;
    Bindings(std::initializer_list<Binding> list) : list_(list) {}

    Bindings& operator+=(const Bindings& more) {
        list_.insert(list_.end(), more.list_.begin(), more.list_.end());
        return *this;
    }
    friend Bindings operator+(Bindings some, const Bindings& more) {
        some += more;
        return some;
    }
    [[nodiscard]] std::span<const Binding> list() const { return list_; }

private:
    std::vector<Binding> list_;
};

/// Persistent descriptors for space 1: 2D textures from t0, and samplers from s0. See Graph::create_table.
class Table {
public:
    struct State;
    Table() = default;
    explicit Table(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    [[nodiscard]] const State& state() const { return *state_; }

private:
    std::shared_ptr<const State> state_;
};

}  // namespace burnish::gpu
