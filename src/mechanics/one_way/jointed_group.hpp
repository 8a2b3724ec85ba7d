#pragma once

#include "engine/port.hpp"

#include <array>

namespace knack::inline KNACK_PORT::detail {

/// A body and the dynamic bodies jointed to it, which pass or land as one. The first is the body itself.
class Group {
public:
    /// Enough for a ragdoll. Of something longer, such as a rope, the nearest bodies count.
    static constexpr int capacity = 16;

    /// Reads only the joints, so it may be called during any part of the step.
    explicit Group(Body body) : bodies_{body} {
        for (int i = 0; i < count_; ++i) {
            port::forEachJointed(bodies_[i], [this](Body other, bool) {
                if (count_ < capacity && port::isDynamic(other) && !contains(other)) {
                    bodies_[count_++] = other;
                }
            });
        }
    }

    [[nodiscard]] const Body* begin() const { return bodies_.data(); }
    [[nodiscard]] const Body* end() const { return bodies_.data() + count_; }

    [[nodiscard]] bool contains(Body body) const {
        return std::any_of(begin(), end(), [body](Body member) { return same(member, body); });
    }

private:
    std::array<Body, capacity> bodies_;
    int count_ = 1;
};

} // namespace knack::inline KNACK_PORT::detail
