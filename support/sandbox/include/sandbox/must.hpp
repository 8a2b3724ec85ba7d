#pragma once

#include <knack/result.hpp>

#include <string>
#include <type_traits>
#include <utility>

namespace sandbox {

/// Throws a `std::runtime_error`. Tests, trials and benchmarks all catch it and show the message.
[[noreturn]] void fail(const std::string& message);

/// The value of a call that has to succeed.
template <typename T, typename E>
T must(knack::Result<T, E> result) {
    if (!result) {
        fail(result.error().message());
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

} // namespace sandbox
