// Turns one of a scene's arrays into a pool: things keep their indices, and a removed one's index is used again.
#pragma once

#include <burnish/error.h>
#include <burnish/handle.h>

#include <vector>

namespace burnish {

template <class T>
class Slots {
public:
    /// What `items` holds gets `generation`. Each later addition increments that counter, which all pools share.
    Slots(std::vector<T>& items, const char* kind, std::uint32_t& generation)
        : items_(items), kind_(kind), generation_(generation), slots_(items.size(), {generation}) {}

    Handle<T> add(T item) {
        if (free_.empty()) {
            items_.emplace_back();
            slots_.resize(items_.size());
            free_.push_back(static_cast<int>(items_.size()) - 1);
        }
        const int index = free_.back();
        free_.pop_back();
        items_[index] = std::move(item);
        if (++generation_ == vacant) ++generation_;
        slots_[index] = {generation_};
        return {index, generation_};
    }

    /// For when the array has been given `count` new things, and blanks after them. Nothing refers to them yet.
    void start_again(std::size_t count) {
        slots_.assign(count, {generation_});
        slots_.resize(items_.size());
        free_.clear();
        for (std::size_t index = items_.size(); index > count;) free_.push_back(static_cast<int>(--index));
    }

    /// Leaves `blank` in the array.
    void remove(int index, T blank = {}) {
        free_.push_back(index);
        items_[index] = std::move(blank);
        slots_[index] = {};
    }

    [[nodiscard]] bool holds(Handle<T> handle) const {
        if (static_cast<std::size_t>(handle.index) >= slots_.size()) return false;
        const std::uint32_t generation = slots_[handle.index].generation;
        return generation != vacant && (handle.generation == 0 || handle.generation == generation);
    }
    /// Throws a usage error unless the pool holds it.
    T& at(Handle<T> handle) const {
        if (!holds(handle)) reject(handle);
        return items_[handle.index];
    }
    /// The same for a reference that may be no_index.
    void check_optional(int index) const {
        if (index != no_index) at(index);
    }
    [[nodiscard]] Handle<T> handle_of(int index) const { return {index, slots_[index].generation}; }

    /// Counts one reference more or less. no_index is ignored.
    void count_use(int index, int change) {
        if (index != no_index) slots_[index].uses += change;
    }
    [[nodiscard]] bool used(int index) const { return slots_[index].uses > 0; }
    /// As at(), and also throws while anything refers to it. `users` says what that can be.
    T& unused(Handle<T> handle, const char* users) const {
        T& item = at(handle);
        if (!used(handle.index)) return item;
        throw Error(Error::Kind::usage, name_of(handle) + " cannot be removed while " + users + " uses it");
    }

private:
    static constexpr std::uint32_t vacant = 0;
    struct Slot {
        std::uint32_t generation = vacant;
        int uses = 0;
    };

    [[nodiscard]] std::string name_of(Handle<T> handle) const { return kind_ + (" " + std::to_string(handle.index)); }

    [[noreturn]] void reject(Handle<T> handle) const {
        if (handle.generation != 0 || static_cast<std::size_t>(handle.index) < slots_.size())
            throw Error(Error::Kind::usage, name_of(handle) + " has been removed");
        throw Error(Error::Kind::usage,
                    "there is no " + name_of(handle) + ": the scene has " + std::to_string(slots_.size()));
    }

    std::vector<T>& items_;
    const char* kind_;
    std::uint32_t& generation_;
    std::vector<Slot> slots_;
    std::vector<int> free_;
};

}  // namespace burnish
