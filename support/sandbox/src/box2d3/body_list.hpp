#pragma once

#include <sandbox/types.hpp>

#include <cstdint>
#include <vector>

namespace sandbox {

/// A world's bodies in order of creation, which Box2D 3 can't give. It stays right when a snapshot is restored, since
/// it keeps each body's number in the world, as the body's name.
class BodyList {
public:
    void add(Body body);
    [[nodiscard]] std::vector<Body> inOrder(b2WorldId world) const;

private:
    /// One of the engine's slots.
    struct Slot {
        mutable Body last{}; ///< Its body when it last had one.
        std::uint16_t newest = 0;
    };

    static void findAgain(const Slot& slot);

    std::vector<Slot> slots_;
    std::uint32_t added_ = 0;
};

} // namespace sandbox
