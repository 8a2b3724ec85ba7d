#include "query/query_filter.hpp"

namespace knack::inline KNACK_PORT::detail {

Status checkQuery(const Context& context, const QueryOptions& options) {
    if (const Status status = context.admitRead(); !status) {
        return status;
    }
    Checks checks;
    for (const Body body : options.ignore) {
        checks.also(context.check("ignore", body));
    }
    if (!isNone(options.body)) {
        checks.also(context.check("body", options.body));
    }
    return checks.oneOf("startInside", options.startInside, StartInside::hit)
        .oneOf("platformMode", options.platformMode.value_or(OneWayMode::oneWay), OneWayMode::open)
        .notNegative("minMass", options.minMass)
        .status();
}

bool QueryFilter::isLeftOut(Body body) const {
    const auto isIt = [body](Body other) { return same(body, other); };
    bool out = std::any_of(options.ignore.begin(), options.ignore.end(), isIt) || isLighterThan(body, options.minMass);
    if (!out && !isNone(viewer_)) {
        out = isIt(viewer_) || isIt(shooter_) || same(world.impacts.shooterOf(body), viewer_);
        port::forEachJointed(viewer_, [&](Body jointed, bool collide) { out = out || (!collide && isIt(jointed)); });
    }
    return out;
}

std::optional<QueryTarget> QueryFilter::admit(Part part) const {
    const Registry& registry = world.context.registry;
    QueryTarget target{part, part.shape, port::bodyOf(part.shape), port::isSensor(part.shape)};
    if (isLeftOut(target.body)) {
        return std::nullopt;
    }
    if (const ShapeRecord* record = registry.find(part.shape)) {
        target.sensor = target.sensor || record->intangible;
        target.seamed = record->roles.has(ShapeRole::seam) && options.platformMode != OneWayMode::solid;
        target.platform = target.seamed && record->roles.has(ShapeRole::oneWay);
        if (const Shape original = record->original ? registry.shape(record->original) : Shape{}; !isNone(original)) {
            target.shape = original;
            target.body = port::bodyOf(original);
            if (isLeftOut(target.body)) {
                return std::nullopt;
            }
        }
    }
    return target.sensor && !options.sensors ? std::nullopt : std::optional{target};
}

bool QueryFilter::canMeet(Shape own, const QueryTarget& target) const {
    const bool passes = isNone(own) ? filterBitsPass(bits(), port::filterOf(target.part.shape))
                                    : world.context.hook.filtersPass(target.part.shape, own);
    return passes && !(options.platformMode == OneWayMode::open && isOneWay(own, target));
}

bool QueryFilter::isOneWay(Shape own, const QueryTarget& target) const {
    return target.platform && world.rule.platforms().admits(
                                  target.part.shape, isNone(own) ? options.category : port::filterOf(own).category);
}

bool QueryFilter::isPassing(const QueryTarget& target) const {
    return target.platform && !isNone(viewer_) &&
           world.rule.platforms().standingOf(viewer_, target.part) == Standing::passing;
}

bool QueryFilter::stops(const QueryTarget& target, TouchQuery touch) const {
    if (isBehindChain(touch.targetConvex, middleOf(touch.moverConvex))) {
        return false;
    }
    touch.imminent = true;
    touch.swept = true;
    touch.categories = options.category;
    return !target.seamed || (!isPassingThrough(touch.passing, target.part) && !isPassing(target) &&
                              world.rule.platforms().keepsContact(touch));
}

} // namespace knack::inline KNACK_PORT::detail
