#pragma once

#include "base/hasher.hpp"
#include "one_way/arrival.hpp"
#include "world/context.hpp"

#include <knack/events.hpp>

namespace knack::inline KNACK_PORT::detail {

struct OneWayVerdict {
    bool solid = true;
};

struct OneWayTables {};

class OneWaySystem {
public:
    explicit OneWaySystem(Context& context) : context_{context} {}
    void onGone(const ShapeRecord&) {}
    void onGone(const BodyRecord&) {}
    void beforeStep() {}
    void afterStep() {}
    void detach() {}
    void hash(Hasher&) const {}
    void fill(Events&) const {}
    bool hasPlatforms() const { return false; }
    OneWayVerdict judge(const Encounter&) const { return {}; }
    void remember(const Encounter&, const OneWayVerdict&, bool) {}
    bool stops(const Arrival&) const { return true; }
    bool isOneWay(Shape) const { return false; }
    bool stopsRay(Shape, Vec2, Categories) const { return true; }
    Status smoothSeams(Shapes, bool) { return context_.admitChange(); }
    OneWayTables tables;

private:
    Context& context_;
};

} // namespace knack::inline KNACK_PORT::detail
