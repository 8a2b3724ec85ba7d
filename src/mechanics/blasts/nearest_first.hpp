#pragma once

#include "mechanics/blasts/view.hpp"

#include <vector>

namespace knack::inline KNACK_PORT::detail::blast {

/// Orders items by depth in linear time, to within a bin. Items in one bin keep their order.
class NearestFirst {
public:
    /// `depthOf(i)` gives the depth of each of `count` items. The bins divide the depths from 0 to `reach`.
    template <typename DepthOf>
    std::vector<Index>& sort(Index count, float reach, DepthOf&& depthOf) {
        const float binsPerMetre = static_cast<float>(count) / reach;
        const auto binOf = [&](Index i) {
            return static_cast<Index>(std::min(std::max(depthOf(i), 0.0f) * binsPerMetre, static_cast<float>(count)));
        };
        starts_.assign(count + 2, 0);
        order_.resize(count);
        for (Index i = 0; i < count; ++i) {
            ++starts_[binOf(i) + 1];
        }
        for (Index bin = 1, sum = 0; bin <= count; ++bin) {
            starts_[bin] = sum += starts_[bin];
        }
        for (Index i = 0; i < count; ++i) {
            order_[starts_[binOf(i)]++] = i;
        }
        return order_;
    }

    /// The same, and then exactly, with ties in their first order.
    template <typename DepthOf>
    std::vector<Index>& sortExactly(Index count, float reach, DepthOf&& depthOf) {
        sort(count, reach, depthOf);
        const auto before = [&](Index a, Index b) { return std::pair{depthOf(a), a} < std::pair{depthOf(b), b}; };
        for (Index bin = 0, first = 0; first < count; first = starts_[bin++]) {
            if (starts_[bin] > first + 1) {
                std::sort(order_.begin() + first, order_.begin() + starts_[bin], before);
            }
        }
        return order_;
    }

private:
    std::vector<Index> starts_;
    std::vector<Index> order_;
};

} // namespace knack::inline KNACK_PORT::detail::blast
