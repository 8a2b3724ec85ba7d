#pragma once

#include <knack/engine.hpp>

#include <cstddef>
#include <type_traits>

namespace knack::inline KNACK_PORT::detail {

/// The memory that some values own outside themselves. A type that is not plain data or a vector must count its own, in
/// a member called `heapBytes()`.
template <typename... Values>
std::size_t heapBytesOf(const Values&... values) {
    const auto bytesOf = []<typename Value>(const Value& value) -> std::size_t {
        if constexpr (std::is_trivially_destructible_v<Value>) {
            return 0;
        } else if constexpr (requires { value.capacity(); }) {
            // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers.
            std::size_t bytes = value.capacity() * sizeof(typename Value::value_type);
            for (const auto& item : value) {
                bytes += heapBytesOf(item);
            }
            return bytes;
        } else {
            return value.heapBytes();
        }
    };
    return (bytesOf(values) + ...);
}

} // namespace knack::inline KNACK_PORT::detail
