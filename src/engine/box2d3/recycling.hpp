#pragma once

#include "base/key_map.hpp"
#include "engine/box2d3/access.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// Box2D 3.2 recycles a contact that has hardly moved: it calls no pre-solve, and mixes no materials. That can be
/// turned off only for a whole body, so this counts the shapes of each body that need it off.
class RecyclingGuard {
public:
    /// Returns whether release() must be called, which it needn't if the game had turned recycling off itself.
    bool hold(Shape shape, Body body) {
        if constexpr (shims::recyclesContacts) {
            const Slot holds = holds_.find(identityOf(body));
            const bool counted = holds != noSlot || shims::isRecycling(body);
            if (counted) {
                setHolds(body, holds == noSlot ? 1 : holds + 1);
                shims::setRecycling(body, false);
            }
            remakeContacts(shape);
            return counted;
        }
        return false;
    }

    /// The body may be gone.
    void release(Body body) {
        if (const Slot holds = holds_.find(identityOf(body)); holds != noSlot) {
            setHolds(body, holds - 1);
            if (holds == 1 && b2Body_IsValid(body)) {
                shims::setRecycling(body, true);
            }
        }
    }

    void clear() { holds_.clear(); }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(holds_); }

private:
    static std::uint64_t identityOf(Body body) { return std::uint64_t{body.generation} << 32 | keyOf(body); }

    void setHolds(Body body, Slot holds) {
        if (holds_.find(identityOf(body)) != noSlot) {
            holds_.erase(identityOf(body));
        }
        if (holds > 0) {
            holds_.insert(identityOf(body), holds);
        }
    }

    KeyMap holds_;
};

} // namespace knack::inline KNACK_PORT::detail::port
