#pragma once

#include "base/assert.hpp"
#include "base/key_map.hpp"
#include "base/spin_lock.hpp"

#include <knack/engine.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// Deferred commands from contact callbacks. They may add from any thread; the step's end reads in a fixed order.
template <typename Command>
class CommandQueue {
public:
    /// `order` is the contact's port::Contact::order(). Commands mark changes only, so the lock is rarely contended.
    void add(std::uint64_t order, const Command& command) {
        lock_.locked([&] { entries_.push_back({order, entries_.size(), command}); });
    }

    /// Calls `visit(command)` for each command so far whose `subject()` is this, in no fixed order.
    template <typename Visit>
    void forEachAbout(std::uint64_t subject, Visit&& visit) {
        lock_.locked([&] {
            for (; indexed_ < entries_.size(); ++indexed_) {
                Entry& entry = entries_[indexed_];
                if (const Slot first = firstAbout_.find(entry.command.subject()); first != noSlot) {
                    entry.next = std::exchange(entries_[first].next, indexed_);
                } else {
                    firstAbout_.insert(entry.command.subject(), indexed_);
                }
            }
            for (Slot slot = firstAbout_.find(subject); slot != noSlot; slot = entries_[slot].next) {
                visit(entries_[slot].command);
            }
        });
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
        firstAbout_.clear();
        indexed_ = 0;
    }

private:
    struct Entry {
        std::uint64_t order;
        std::size_t arrival;
        Command command;
        Slot next = noSlot; ///< Another about the same subject.
    };

    std::vector<Entry> entries_;
    KeyMap firstAbout_;
    Slot indexed_ = 0; ///< How many entries `firstAbout_` leads to.
    SpinLock lock_;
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
