#pragma once

#include "base/assert.hpp"

#include <knack/engine.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// Deferred commands from contact callbacks. They may add from any thread; the step's end reads in a fixed order.
template <typename Command>
class CommandQueue {
public:
    /// `order` is the contact's port::Contact::order(). Commands mark changes only, so the lock is rarely contended.
    void add(std::uint64_t order, const Command& command) {
        lock();
        entries_.push_back({order, entries_.size(), command});
        unlock();
    }

    /// Calls `visit(command)` for each command so far, in no fixed order.
    template <typename Visit>
    void forEach(Visit&& visit) const {
        lock();
        for (const Entry& entry : entries_) {
            visit(entry.command);
        }
        unlock();
    }

    /// Calls `visit(command)` for each command, which must add none, and empties the queue.
    template <typename Visit>
    void drain(Visit&& visit) {
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
            return a.order != b.order ? a.order < b.order : a.arrival < b.arrival;
        });
        const std::size_t count = entries_.size();
        for (const Entry& entry : entries_) {
            visit(entry.command);
            KNACK_ASSERT(entries_.size() == count);
        }
        entries_.clear();
    }

private:
    struct Entry {
        std::uint64_t order;
        std::size_t arrival;
        Command command;
    };

    void lock() const {
        while (busy_.test_and_set(std::memory_order_acquire)) {
        }
    }
    void unlock() const { busy_.clear(std::memory_order_release); }

    std::vector<Entry> entries_;
    mutable std::atomic_flag busy_;
};

/// A step number that several threads may set, all to the same value, in a table that stays copyable.
class StepMark {
public:
    StepMark() = default;
    StepMark(const StepMark& other) : step_{other.get()} {}
    StepMark& operator=(const StepMark& other) {
        if (this != &other) {
            set(other.get());
        }
        return *this;
    }

    void set(std::uint32_t step) const { step_.store(step, std::memory_order_relaxed); }
    [[nodiscard]] std::uint32_t get() const { return step_.load(std::memory_order_relaxed); }

private:
    mutable std::atomic<std::uint32_t> step_{0};
};

} // namespace knack::inline KNACK_PORT::detail
