#pragma once

// The one way from a C function into C++: read the arguments, call, and report.

#include "base/exception_trap.hpp"
#include "c/reader.hpp"
#include "c/writer.hpp"

namespace knack::inline KNACK_PORT::detail::c {

inline knStatus statusOf(const Error& error) {
    knStatus status{static_cast<knErrorCode>(error.code), {}};
    std::size_t length = 0;
    for (const std::string_view part : {error.field, std::string_view{": "}, error.cause}) {
        length += part.copy(status.message + length, sizeof status.message - 1 - length);
    }
    return status;
}

template <typename Work>
bool returnsNormally(Work work) {
    return detail::returnsNormally([](void* self) { (*static_cast<Work*>(self))(); }, &work);
}

template <typename T>
T& unwrap(T& argument) {
    return argument;
}

template <typename T>
T& unwrap(Output<T>& output) {
    return *output.pointer;
}

/// Passes `function` the C++ form of each argument, unless one of them is at fault. It returns a Status.
template <typename Function, typename... Arguments>
knStatus call(Function function, const Arguments&... arguments) {
    Status status;
    if (!returnsNormally([&] {
            Reader reader;
            std::tuple<decltype(reader.argument(arguments))...> natives{reader.argument(arguments)...};
            const auto pass = [&](auto&... each) -> Status { return function(unwrap(each)...); };
            status = reader.status() ? std::apply(pass, natives) : reader.status();
        })) {
        return {kn_errorCodeException, "exception: memory ran out, or a callback threw"};
    }
    return status ? knStatus{} : statusOf(status.error());
}

template <typename Buffer>
Buffer* create() {
    Buffer* made = nullptr;
    returnsNormally([&] { made = new Buffer; });
    return made;
}

// Functions for call(). Their first argument is what the member is called on, and the second of an ANSWER is its
// output.
#define KNACK_DO(member) [](auto& self, auto&... each) { return self->member(each...); }
#define KNACK_ANSWER(member) [](auto& self, auto& out, auto&... each) { return answer(self->member(each...), out); }

} // namespace knack::inline KNACK_PORT::detail::c
