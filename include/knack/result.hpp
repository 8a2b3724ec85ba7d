#pragma once

/// @file
/// What calls return: a value, or the reason why there is none.

#include <knack/coordinates.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace knack::inline KNACK_PORT {

/// The kind of an Error. Later releases may add kinds.
enum class ErrorCode {
    none,
    invalidArgument,   ///< NaN, infinity, a value outside its range, or a body or shape that can't be used.
    staleHandle,       ///< The handle is null, was removed, outlived its shape or body, or is another world's.
    alreadyRegistered, ///< The shape or body already has this mechanic.
    wrongPhase,        ///< Called during the step, or beforeStep() and afterStep() were not paired.
    unsupported,       ///< This engine can't do it.
    outOfRange,        ///< No shot reaches the target.
    aboveSpeedCap,     ///< The shot needs more speed than the engine allows.
    blocked,           ///< Every shot that reaches the target hits something first.
    airborne,          ///< The body stands on nothing.
    noHit,             ///< The cast meets nothing.
    unfinished,        ///< The search has spent this call's budget. Call it again.
};

/// Why a call was refused. A refused call changes nothing.
struct Error {
    ErrorCode code = ErrorCode::none;
    std::string_view field; ///< The argument or option at fault, such as "speed". Static text.
    std::string_view cause; ///< What is wrong with it, such as "must be finite". Static text.

    /// The field and the cause as one line: "speed: must be finite".
    [[nodiscard]] std::string message() const { return std::string{field}.append(": ").append(cause); }
};

/// A value or an error. The value of a failed result is a default-constructed one, so reading it is safe.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : value_{std::move(value)}, ok_{true} {}
    Result(E error) : error_{std::move(error)} {}

    explicit operator bool() const { return ok_; }
    [[nodiscard]] const E& error() const { return error_; }

    const T& operator*() const& { return value_; }
    T& operator*() & { return value_; }
    T operator*() && { return std::move(value_); }
    const T* operator->() const { return &value_; }
    T* operator->() { return &value_; }

private:
    T value_{};
    E error_{};
    bool ok_ = false;
};

/// Success or an error.
template <typename E>
class [[nodiscard]] Result<void, E> {
public:
    Result() = default;
    Result(E error) : error_{std::move(error)}, ok_{false} {}

    explicit operator bool() const { return ok_; }
    [[nodiscard]] const E& error() const { return error_; }

private:
    E error_{};
    bool ok_ = true;
};

/// The result of a call that has no value to return.
using Status = Result<void>;

} // namespace knack::inline KNACK_PORT
