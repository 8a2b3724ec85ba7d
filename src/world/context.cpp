#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkList(const Context& context, std::span<const Shape> list, Spread spread, std::vector<Shape>& scratch) {
    Checks checks;
    for (const Shape shape : list) {
        if (const Status status = context.check("shapes", shape); !status) {
            return status;
        }
        checks.that(spread == Spread::anyBodies || same(port::bodyOf(shape), port::bodyOf(list.front())), "shapes",
                    "must all be on one body");
    }
    scratch.assign(list.begin(), list.end());
    std::sort(scratch.begin(), scratch.end(), [](Shape a, Shape b) { return port::keyOf(a) < port::keyOf(b); });
    const auto twice = std::adjacent_find(scratch.begin(), scratch.end(), [](Shape a, Shape b) { return same(a, b); });
    return checks.that(twice == scratch.end(), "shapes", "lists a shape twice").status();
}

} // namespace

Status Context::admitRead() const {
    if (!hook.isAttached()) {
        return Error{ErrorCode::invalidArgument, "world", "is null or destroyed, or has another Mechanics attached"};
    }
    if (phase != Phase::idle || hook.isLocked()) {
        return Error{ErrorCode::wrongPhase, "world", "is being stepped; call this after step() or afterStep()"};
    }
    return {};
}

Status Context::admitChange() {
    if (playedByCopy) {
        return Error{ErrorCode::wrongPhase, "world", "is in a look-ahead; change it through Future::mechanics()"};
    }
    const Status status = admitRead();
    if (status && hook.renew()) {
        registry.validate();
    }
    return status;
}

Status Context::check(std::string_view field, Body body) const {
    return Checks{}.that(port::isValid(world, body), field, "is not a live body of this world").status();
}

Status Context::check(std::string_view field, Shape shape) const {
    return Checks{}.that(port::isValid(world, shape), field, "is not a live shape of this world").status();
}

Status Context::gather(const Shapes& shapes, std::vector<Shape>& out, Spread spread, ShapeKinds kinds) {
    if (const Status status = admitChange(); !status) {
        return status;
    }
    const std::span<const Shape> list = ShapesReader::listOf(shapes);
    if (const Status status = checkList(*this, list, spread, out); !status) {
        return status;
    }
    out.assign(list.begin(), list.end());
    const bool found = !list.empty() || ShapesReader::read(world, shapes, out);
    std::erase_if(out, [kinds](Shape shape) {
        return kinds == (port::isSensor(shape) ? ShapeKinds::solid : ShapeKinds::sensors);
    });
    const bool whole = ShapesReader::isWholeBody(shapes);
    return Checks{}
        .that(found, "shapes", "is empty, or is not a live shape, chain or body of this world")
        .that(!out.empty() || kinds == ShapeKinds::sensors, "shapes",
              whole ? "is a body with no solid shape" : "is a sensor, not a solid shape")
        .that(!out.empty(), "shapes", whole ? "is a body with no sensor" : "is a solid shape, not a sensor")
        .status();
}

void Context::wakeAround(Shape shape) const {
    constexpr Metres reach{0.05f}; // Metres: more than the gap at which either engine rests one shape on another.
    port::wake(port::bodyOf(shape));
    port::forEachPart(shape, [&](Part part) {
        const Convex convex = port::worldConvexOf(part);
        port::query(world, grown(boundsOf(convex), reach), [&](Part other) {
            const Body body = port::bodyOf(other.shape);
            if (port::isDynamic(body) && !port::isAwake(body) &&
                separation(convex, port::worldConvexOf(other)).distance < reach) {
                port::wake(body);
            }
            return true;
        });
    });
}

} // namespace knack::inline KNACK_PORT::detail
