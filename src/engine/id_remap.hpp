#pragma once

// Who is who in a look-ahead, and what the port reports from one.

#include "engine/port.hpp"

#include <type_traits>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// Pairs the game's bodies, shapes or joints with those that play their parts, which may be the very same ones.
template <typename Native>
class IdTable {
public:
    struct Pair {
        Native original{};
        Native simulated{};
        std::uint64_t identity = 0; ///< Of a simulated shape.
        bool gone = false;          ///< The simulated one was destroyed.
    };

    void add(Native original, Native simulated) {
        const auto slot = static_cast<Slot>(pairs_.size());
        pairs_.push_back({original, simulated});
        if constexpr (std::is_same_v<Native, Shape>) {
            pairs_.back().identity = port::identify(simulated);
        }
        if (const Slot earlier = bySimulated_.find(port::keyOf(simulated)); earlier != noSlot) {
            pairs_[earlier].gone = true;
            bySimulated_.erase(port::keyOf(simulated));
        }
        bySimulated_.insert(port::keyOf(simulated), slot);
        if (!same(original, simulated)) {
            byOriginal_.insert(port::keyOf(original), slot);
        }
    }

    /// Whether one of the game's has had a counterpart, even if that is gone.
    [[nodiscard]] bool knows(Native original) const { return pairOf(original) != nullptr; }

    /// None if there is no counterpart. The engine may have destroyed it without notice.
    [[nodiscard]] Native simulatedOf(Native original) const {
        const Pair* pair = pairOf(original);
        return pair != nullptr && !pair->gone ? pair->simulated : Native{};
    }

    /// `simulated` must exist. None if it was made during the look-ahead.
    [[nodiscard]] Native originalOf(Native simulated) const {
        const Slot slot = bySimulated_.find(port::keyOf(simulated));
        const bool paired = slot != noSlot && !pairs_[slot].gone && same(pairs_[slot].simulated, simulated) &&
                            pairs_[slot].identity == identityOf(simulated);
        return paired ? pairs_[slot].original : Native{};
    }

    /// What the game's callbacks are given: its own, unless there is none.
    [[nodiscard]] Native forGame(Native simulated) const {
        const Native original = isNone(simulated) ? Native{} : originalOf(simulated);
        return isNone(original) ? simulated : original;
    }

    /// Box2D 2.4 gives a destroyed thing's address to the next one made, which mustn't be taken for it.
    void markGone(Native simulated) {
        if (const Slot slot = bySimulated_.find(port::keyOf(simulated)); slot != noSlot) {
            pairs_[slot].gone = true;
        }
    }

    /// For a world that has been restored.
    void revive() {
        for (Pair& pair : pairs_) {
            pair.gone = false;
        }
    }

    void clear() {
        pairs_.clear();
        byOriginal_.clear();
        bySimulated_.clear();
    }

private:
    static std::uint64_t identityOf([[maybe_unused]] Native simulated) {
        if constexpr (std::is_same_v<Native, Shape>) {
            return port::identityOf(simulated);
        }
        return 0;
    }

    [[nodiscard]] const Pair* pairOf(Native original) const {
        Slot slot = byOriginal_.find(port::keyOf(original));
        slot = slot != noSlot ? slot : bySimulated_.find(port::keyOf(original));
        return slot != noSlot && same(pairs_[slot].original, original) ? &pairs_[slot] : nullptr;
    }

    std::vector<Pair> pairs_;
    port::IdMap byOriginal_;
    port::IdMap bySimulated_;
};

struct IdRemap {
    IdTable<Body> bodies;
    IdTable<Shape> shapes;
    IdTable<Joint> joints;

    void revive() {
        bodies.revive();
        shapes.revive();
        joints.revive();
    }

    void clear() {
        bodies.clear();
        shapes.clear();
        joints.clear();
    }
};

/// Two simulated shapes that touched in the last step, one of them on a watched body.
struct TouchSample {
    Shape own{};
    Shape other{};
    bool sensor = false;
    Vec2 point{0, 0};
    Vec2 normal{0, 0}; ///< Out of `other`.
    float speed = 0;
};

/// What a port::CallbackProxy needs of the look-ahead that it serves.
struct WatchList {
    IdRemap remap;
    std::vector<Body> watched;      ///< Simulated bodies. None for those that are gone.
    std::vector<TouchSample> bumps; ///< Solid ones in every step that they last, and sensors when they are entered.
};

} // namespace knack::inline KNACK_PORT::detail
