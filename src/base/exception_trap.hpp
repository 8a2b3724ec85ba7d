#pragma once

#include <knack/engine.hpp>

#include <atomic>
#include <exception>

namespace knack::inline KNACK_PORT::detail {

/// Keeps an exception from the game's callbacks until the step or look-ahead that called them is complete.
///
/// The core is built without exceptions, so one that passed through it would run no destructors and leave the work
/// half done. Only exception_trap.cpp is built with them, unless the game has turned them off.
class ExceptionTrap {
public:
    /// These nest. While the trap is not armed, exceptions pass straight through.
    void arm() { ++depth_; }
    void disarm() { --depth_; }

    /// Calls one of the game's callbacks. Any thread may.
    template <typename Callback>
    void call(Callback callback) const {
        invoke([](void* self) { (*static_cast<Callback*>(self))(); }, &callback);
    }

    /// Returns what a callback returns, or `fallback` if it throws.
    template <typename Answer, typename Callback>
    [[nodiscard]] Answer ask(Answer fallback, Callback callback) const {
        call([&] { fallback = callback(); });
        return fallback;
    }

    [[nodiscard]] bool hasCaught() const { return caught_.load(std::memory_order_relaxed); }
    /// Throws the first exception that was caught, if any. The caller must have no destructors left to run.
    void rethrow();

private:
    void invoke(void (*function)(void*), void* argument) const;

    int depth_ = 0;
    mutable std::atomic<bool> caught_ = false;
    mutable std::exception_ptr exception_;
};

/// Calls a function, and says whether it returned. An exception from it goes no further.
bool returnsNormally(void (*function)(void*), void* argument);

} // namespace knack::inline KNACK_PORT::detail
