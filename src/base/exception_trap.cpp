#include "base/exception_trap.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::detail {

void ExceptionTrap::invoke(void (*function)(void*), void* argument) const {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    if (depth_ > 0) {
        try {
            function(argument);
        } catch (...) {
            if (!caught_.exchange(true)) {
                exception_ = std::current_exception();
            }
        }
        return;
    }
#endif
    function(argument);
}

void ExceptionTrap::rethrow() {
    if (hasCaught()) {
        caught_ = false;
        std::rethrow_exception(std::exchange(exception_, nullptr));
    }
}

bool returnsNormally(void (*function)(void*), void* argument) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        function(argument);
    } catch (...) {
        return false;
    }
#else
    function(argument);
#endif
    return true;
}

} // namespace knack::inline KNACK_PORT::detail
