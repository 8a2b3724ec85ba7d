#pragma once

#include <knack/engine.hpp>

#include <atomic>

namespace knack::inline KNACK_PORT::detail {

/// For the few instructions in which contact callbacks share something.
class SpinLock {
public:
    template <typename Work>
    auto locked(Work&& work) const {
        while (busy_.test_and_set(std::memory_order_acquire)) {
        }
        const Release release{busy_};
        return work();
    }

private:
    struct Release {
        std::atomic_flag& busy;
        ~Release() { busy.clear(std::memory_order_release); }
    };

    mutable std::atomic_flag busy_;
};

} // namespace knack::inline KNACK_PORT::detail
