#pragma once

#include "failure.hpp"

namespace knack::inline KNACK_PORT::levels::detail {

/// Counts towards one of the Limits. Spend before allocating, so that an oversized level is refused quickly.
class Budget {
public:
    Budget(std::size_t limit, const char* what) : limit_{limit}, what_{what} {}

    void spend(std::uint64_t amount) {
        if (amount > limit_ - spent_) {
            fail("the level is over the limit of " + std::to_string(limit_) + " " + what_);
        }
        spent_ += amount;
    }

private:
    std::uint64_t limit_;
    std::uint64_t spent_ = 0;
    const char* what_;
};

} // namespace knack::inline KNACK_PORT::levels::detail
