#pragma once

#include "one_way/judge.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Makes, changes and ends pairs between steps, and writes the events that go with that.
class PairKeeper {
public:
    PairKeeper(Context& context, OneWayTables& tables) : context_{context}, tables_{tables}, ledger_{context, tables} {}

    /// Returns whether the note made a new pair.
    bool commit(const PairNote& note);
    /// Ends the pairs whose shapes have parted, and sets aside those that sleep. It goes by distance: the engines go
    /// silent about pairs that still overlap, when they sleep or one is behind a chain.
    void review();
    /// Returns whether the body's group stood on any platform.
    bool dropThrough(Body body);

private:
    enum class Fate { keep, sleep, end };

    Slot make(Body rider, const PlatformPart& part);
    void activate(Slot slot);
    void erase(Slot slot);
    void announceLanding(const PairNote& note);
    void announce(EventList<PassEvent>& events, const Pair& pair, Body rider);
    [[nodiscard]] Fate reviewSolid(Pair& pair, Body rider, Part part) const;
    [[nodiscard]] Fate reviewPassing(Pair& pair, Body rider, Part part);
    /// How far into a face a passing group may be and count as on top of it.
    [[nodiscard]] float toleranceOnTop(const Group& group) const;
    /// Whether a platform lies between the group's shapes. If it is the next part along, the pair moves to that.
    bool followStraddle(Pair& pair, Body rider, Part part);
    [[nodiscard]] bool standsOn(Part rider, const ShapeRecord& record, int child) const;

    Context& context_;
    OneWayTables& tables_;
    Ledger ledger_;
};

} // namespace knack::inline KNACK_PORT::detail
