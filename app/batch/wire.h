// Scenes as bytes, between two processes that run the same program. Large arrays go as they lie in memory.
#pragma once

#include <burnish/fields.h>

#include <cstdio>
#include <stdexcept>
#include <type_traits>

namespace burnish::app {

/// The other process has gone.
struct WireClosed : std::runtime_error {
    WireClosed() : std::runtime_error("the other process has gone") {}
};

/// Reads or writes, so that the same code serves both ends. A structure needs its BURNISH_FIELDS.
class Wire {
public:
    enum class Direction : std::uint8_t { read, write };

    Wire(std::FILE* file, Direction direction) : file_(file), direction_(direction) {}

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }

    void flush() {
        if (std::fflush(file_) != 0) throw WireClosed();
    }

    [[nodiscard]] std::size_t bytes_moved() const { return bytes_moved_; }

private:
    void move_bytes(void* data, std::size_t size) {
        if (size == 0) return;
        const bool reading = direction_ == Direction::read;
        if ((reading ? std::fread(data, 1, size, file_) : std::fwrite(data, 1, size, file_)) != size)
            throw WireClosed();
        bytes_moved_ += size;
    }

    template <class T>
    void transfer(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            move_bytes(&value, sizeof(T));
        } else if constexpr (requires { value.data(); }) {
            transfer_elements(value);
        } else if constexpr (requires { value.second; }) {
            (*this)(value.first, value.second);
        } else {
            std::apply(*this, fields_of(value));
        }
    }

    template <class List>
    void transfer_elements(List& list) {
        if constexpr (requires { list.resize(0); }) {
            std::size_t size = list.size();
            transfer(size);
            list.resize(size);
        }
        using Element = typename List::value_type;
        if constexpr (std::is_trivially_copyable_v<Element>) {
            move_bytes(list.data(), list.size() * sizeof(Element));
        } else {
            for (Element& element : list) transfer(element);
        }
    }

    std::FILE* file_;
    Direction direction_;
    std::size_t bytes_moved_ = 0;
};

}  // namespace burnish::app
