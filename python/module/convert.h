// The library's values to Python's and back. Python gets plain data of its own, so no object of it can dangle.
//
//   a structure of fields.h      a dataclass of burnish._types      a vector of numbers   a NumPy array
//   an enumeration               the name of its value              a matrix              a (4, 4) array, row by row
//   a material's textures        a dictionary by slot               Vec3, Size, a pair    a tuple
//   a shader's parameters        a dictionary by name, of numbers, tuples and ImageHandles
#pragma once

#include <burnish/handle.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>

#include "reflection.h"

namespace burnish::python {

namespace nb = nanobind;

/// Where a value is among a call's arguments, for messages: mesh.primitives[2].positions.
struct Place {
    const char* name = nullptr;  ///< Null for an item of a list.
    const Place* parent = nullptr;
    std::size_t index = 0;

    [[nodiscard]] std::string text() const;
};

[[noreturn]] void throw_wrong_type(const Place& place, const char* wanted, nb::handle given);

/// Names from files need not be UTF-8. Their other bytes are kept, as Python keeps those of file names.
nb::object text_to_python(std::string_view text);
std::string text_from_python(nb::handle value, const Place& place);
/// The shortest decimal that is this float, so that a 0.3 that was stored comes back as 0.3.
double shortest_double(float value);
double number_from_python(nb::handle value, const Place& place);
std::int64_t integer_from_python(nb::handle value, const Place& place, std::int64_t least, std::int64_t most);
std::size_t choice_from_python(nb::handle value, const Place& place, const std::vector<std::string>& choices);
/// The items of any sequence but a string. There must be `count` of them, if that is given.
nb::tuple items_from_python(nb::handle value, const Place& place, std::optional<std::size_t> count = {});

using HostArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;
struct WantedArray {
    nb::dlpack::dtype dtype;
    const char* dtype_name;
    std::vector<std::size_t> element_shape;
    bool single;  ///< Otherwise a first axis, of any length, counts the elements.
};
/// Converts anything that NumPy can, and checks its shape.
HostArray array_from_python(nb::handle value, const Place& place, const WantedArray& wanted);

/// The dataclass of that name.
nb::object structure_class(const char* name);

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_fixed_array = false;
template <class T, std::size_t count>
inline constexpr bool is_fixed_array<std::array<T, count>> = true;

using Textures = decltype(Material::textures);
using Parameters = std::vector<Parameter>;

nb::object parameters_to_python(const Parameters& parameters);
Parameters parameters_from_python(nb::handle value, const Place& place);

/// The elements whose vectors are NumPy arrays. A plain int is an index into a scene, and stays in a list.
template <class T>
struct ArrayElement {
    static constexpr bool exists = std::is_arithmetic_v<T> && !std::is_same_v<T, int>;
    using Scalar = T;
    static std::vector<std::size_t> shape() { return {}; }
};
template <class T, std::size_t count>
struct ArrayElement<std::array<T, count>> {
    static constexpr bool exists = std::is_floating_point_v<T>;
    using Scalar = T;
    static std::vector<std::size_t> shape() {
        return count == 16 ? std::vector<std::size_t>{4, 4} : std::vector{count};
    }
};

template <class T>
concept NumberVector = is_a<T, std::vector> && ArrayElement<typename T::value_type>::exists;

template <class Scalar>
inline constexpr const char* dtype_name = nullptr;
template <>
inline constexpr const char* dtype_name<std::uint8_t> = "uint8";
template <>
inline constexpr const char* dtype_name<std::uint32_t> = "uint32";
template <>
inline constexpr const char* dtype_name<float> = "float32";
template <>
inline constexpr const char* dtype_name<double> = "float64";

/// The library's matrices lie column by column, and NumPy's row by row.
inline void transpose(DMat4& matrix) {
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < row; ++column)
            std::swap(matrix[4 * row + column], matrix[4 * column + row]);
    }
}

/// The array takes over the vector's memory.
template <class T>
nb::object numbers_to_python(std::vector<T>&& numbers) {
    if constexpr (std::is_same_v<T, DMat4>) std::ranges::for_each(numbers, transpose);
    std::vector<std::size_t> shape = ArrayElement<T>::shape();
    shape.insert(shape.begin(), numbers.size());
    auto* const kept = new std::vector<T>(std::move(numbers));
    const nb::capsule owner(kept, [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
    using Array = nb::ndarray<nb::numpy, typename ArrayElement<T>::Scalar>;
    return Array(kept->data(), shape.size(), shape.data(), owner).cast();
}

/// Reads any number of elements or, with `single`, one that has no axis for their count.
template <class T>
std::vector<T> numbers_from_python(nb::handle value, const Place& place, bool single = false) {
    using Scalar = typename ArrayElement<T>::Scalar;
    if (!single && PyTuple_CheckExact(value.ptr()) && nb::len(value) == 0) return {};
    const HostArray array =
        array_from_python(value, place, {nb::dtype<Scalar>(), dtype_name<Scalar>, ArrayElement<T>::shape(), single});
    const T* const first = static_cast<const T*>(array.data());
    std::vector<T> numbers(first, first + array.nbytes() / sizeof(T));
    if constexpr (std::is_same_v<T, DMat4>) std::ranges::for_each(numbers, transpose);
    return numbers;
}

template <class T>
nb::object to_python(T value) {
    if constexpr (std::is_same_v<T, float>) {
        return nb::float_(shortest_double(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return nb::cast(value);
    } else if constexpr (std::is_enum_v<T>) {
        return text_to_python(enumerator_names<T>().at(static_cast<std::size_t>(value)));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        return text_to_python(value);
    } else if constexpr (is_a<T, std::optional>) {
        return value ? to_python(std::move(*value)) : nb::none();
    } else if constexpr (is_a<T, Handle>) {
        return nb::make_tuple(value.index, value.generation);
    } else if constexpr (is_a<T, std::pair>) {
        return nb::make_tuple(to_python(std::move(value.first)), to_python(std::move(value.second)));
    } else if constexpr (std::is_same_v<T, Size>) {
        return nb::make_tuple(value.width, value.height);
    } else if constexpr (std::is_same_v<T, DMat4>) {
        return numbers_to_python(std::vector{value})[nb::int_(0)];
    } else if constexpr (std::is_same_v<T, Textures>) {
        nb::dict used;
        for (std::size_t slot = 0; slot < slot_count; ++slot) {
            if (value[slot].image != no_index) used[to_python(static_cast<Slot>(slot))] = to_python(value[slot]);
        }
        return used;
    } else if constexpr (std::is_same_v<T, Parameters>) {
        return parameters_to_python(value);
    } else if constexpr (NumberVector<T>) {
        return numbers_to_python(std::move(value));
    } else if constexpr (Structure<T>) {
        nb::list fields;
        for_each_field(value, [&](const char*, auto& field) { fields.append(to_python(std::move(field))); });
        return structure_class(type_name<T>())(*fields);
    } else {
        nb::list items;
        for (auto& item : value) items.append(to_python(std::move(item)));
        if constexpr (is_fixed_array<T>) return nb::tuple(items);
        return items;
    }
}

template <class T>
T from_python(nb::handle value, const Place& place);

template <class T>
void read_into(T& target, nb::handle value, const Place& place) {
    target = from_python<T>(value, place);
}

template <class T>
T from_python(nb::handle value, const Place& place) {
    T result{};
    if constexpr (std::is_floating_point_v<T>) {
        result = static_cast<T>(number_from_python(value, place));
    } else if constexpr (std::is_same_v<T, bool>) {
        result = number_from_python(value, place) != 0;
    } else if constexpr (std::is_integral_v<T>) {
        using Limits = std::numeric_limits<T>;
        result = static_cast<T>(integer_from_python(value, place, Limits::min(), Limits::max()));
    } else if constexpr (std::is_enum_v<T>) {
        result = static_cast<T>(choice_from_python(value, place, enumerator_names<T>()));
    } else if constexpr (std::is_same_v<T, std::string>) {
        result = text_from_python(value, place);
    } else if constexpr (is_a<T, std::optional>) {
        if (!value.is_none()) result = from_python<typename T::value_type>(value, place);
    } else if constexpr (is_a<T, Handle> || is_a<T, std::pair> || std::is_same_v<T, Size>) {
        const nb::tuple items = items_from_python(value, place, 2);
        auto& [first, second] = result;
        read_into(first, items[0], {.parent = &place, .index = 0});
        read_into(second, items[1], {.parent = &place, .index = 1});
    } else if constexpr (std::is_same_v<T, DMat4>) {
        result = numbers_from_python<DMat4>(value, place, true).front();
    } else if constexpr (std::is_same_v<T, Textures>) {
        if (!nb::isinstance<nb::dict>(value)) throw_wrong_type(place, "a dictionary by slot", value);
        for (const nb::handle item : nb::list(value.attr("items")())) {
            const std::size_t slot = choice_from_python(item[0], place, enumerator_names<Slot>());
            read_into(result[slot], nb::object(item[1]), {enumerator_names<Slot>()[slot].c_str(), &place});
        }
    } else if constexpr (std::is_same_v<T, Parameters>) {
        result = parameters_from_python(value, place);
    } else if constexpr (NumberVector<T>) {
        result = numbers_from_python<typename T::value_type>(value, place);
    } else if constexpr (Structure<T>) {
        if (!nb::isinstance(value, structure_class(type_name<T>()))) throw_wrong_type(place, type_name<T>(), value);
        for_each_field(result, [&](const char* name, auto& field) {
            read_into(field, nb::getattr(value, name), {name, &place});
        });
    } else {
        const nb::tuple items =
            items_from_python(value, place, is_fixed_array<T> ? std::optional(result.size()) : std::nullopt);
        if constexpr (!is_fixed_array<T>) result.resize(items.size());
        for (std::size_t i = 0; i < result.size(); ++i) read_into(result[i], items[i], {.parent = &place, .index = i});
    }
    return result;
}

template <class T>
T attribute(nb::handle object, const char* name) {
    return from_python<T>(nb::getattr(object, name), {name});
}

}  // namespace burnish::python
