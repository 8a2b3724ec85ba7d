#include "query/colliders.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// More than the widest resting gap, and than the engines' range of contact.
constexpr Metres gatherMargin{0.05f};
/// How much further a cast lets a mover into what it touches already, so that sliding along it is no hit.
constexpr Metres slidingRoom{0.002f};
/// The cosine of the angle within which a normal is a face's own: about a degree.
constexpr float faceCosine = 0.9998f;
/// A corner holds a round foot up only if its normal leans upward by this cosine.
constexpr float leastLift = 0.05f;
/// A mover that is this deep in a one-way platform is no longer resting on it.
constexpr Metres platformSink{0.005f};

/// The normal of the more level face at the corner that a contact is on, if that is more level than its own.
Vec2 surfaceAtCorner(const Convex& convex, Vec2 normal, Vec2 up) {
    const int corner = supportIndex(convex, normal);
    Vec2 best = normal;
    for (const int face : {corner, convex.previous(corner)}) {
        if (face < convex.faceCount() && dot(convex.normals[face], up) > dot(best, up)) {
            best = convex.normals[face];
        }
    }
    return best;
}

/// Whether a corner lies in or behind the face of another contact, as that of the next tile does.
bool isCovered(const MoverContact& corner, const MoverContact& face) {
    return !corner.onFace && face.onFace && dot(corner.normal, face.normal) > 0 &&
           face.clearance <= corner.clearance + touchMargin &&
           dot(corner.point - face.point, face.normal) <= touchMargin;
}

} // namespace

bool Colliders::begin(Body body, const Footing& footing, float timeStep) {
    const Transform pose = port::transformOf(body);
    body_ = body;
    footing_ = footing;
    timeStep_ = timeStep;
    origin_ = pose.p;
    pieces_.clear();
    port::forEachShape(body, [&](Shape shape) {
        const ShapeRecord* record = world_.context.registry.find(shape);
        if (!port::isSensor(shape) && (record == nullptr || !(record->intangible || record->original))) {
            port::forEachPart(shape, [&](Part part) {
                Piece& piece = pieces_.emplace_back(Piece{part, transformed(port::convexOf(part), {{0, 0}, pose.q})});
                piece.bounds = boundsOf(piece.convex);
                bounds_ = pieces_.size() == 1 ? piece.bounds : merged(bounds_, piece.bounds);
            });
        }
    });
    soleDepth_ = reachAlong(-footing.up);
    return !pieces_.empty();
}

float Colliders::reachAlong(Vec2 direction) const {
    float reach = -largestValue;
    for (const Piece& piece : pieces_) {
        reach = std::max(reach, extent(piece.convex, direction));
    }
    return reach;
}

void Colliders::gather(const Box& offsets, const MoverFilter& mover) {
    colliders_.clear();
    hasPlatforms_ = false;
    const QueryOptions options{.minMass = mover.minMass};
    const QueryFilter filter{world_, options, body_};
    const Box region{origin_ + bounds_.lower + offsets.lower, origin_ + bounds_.upper + offsets.upper};
    port::query(world_.context.world, grown(region, gatherMargin), [&](Part part) {
        const auto isIt = [&](ShapeRef ref) { return same(world_.context.registry.shape(ref), part.shape); };
        if (!same(part.shape, pieces_.front().part.shape) &&
            std::none_of(mover.ignored.begin(), mover.ignored.end(), isIt)) {
            if (const std::optional<QueryTarget> target = filter.admit(part)) {
                add(filter, *target, mover.dynamicsYield);
            }
        }
        return true;
    });
    measured_.assign(colliders_.size() * pieces_.size(), {});
}

void Colliders::add(const QueryFilter& filter, const QueryTarget& target, bool dynamicsYield) {
    std::uint32_t pieces = 0;
    bool oneWay = false;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (filter.canMeet(pieces_[i].part.shape, target)) {
            pieces |= bitOf(i);
            oneWay = oneWay || filter.isOneWay(pieces_[i].part.shape, target);
        }
    }
    if (pieces == 0) {
        return;
    }
    const Body body = port::bodyOf(target.part.shape);
    const BodyKind kind = port::kindOf(body);
    const Transform frame = port::transformOf(body);
    Collider& collider = colliders_.emplace_back(
        Collider{.target = target,
                 .body = body,
                 .convex = transformed(port::convexOf(target.part), {frame.p - origin_, frame.q}),
                 .pieces = pieces,
                 .dynamic = kind == BodyKind::dynamic,
                 .yields = dynamicsYield && kind == BodyKind::dynamic});
    collider.bounds = boundsOf(collider.convex);
    if (kind != BodyKind::fixed) {
        Motion& motion = collider.motion;
        motion = {
            {}, port::centreOf(body) - origin_, timeStep_ * port::velocityOf(body), timeStep_ * port::spinOf(body)};
        collider.moves = lengthSquared(motion.shift) > 0 || motion.turn != 0;
        collider.bounds =
            grown(collider.bounds,
                  length(motion.shift) + std::abs(motion.turn) * coreReach(collider.convex, motion.localCentre));
    }
    if (oneWay) {
        const PlatformRule& platforms = world_.rule.platforms();
        collider.standing = platforms.standingOf(body_, target.part);
        collider.oneWay = collider.standing == Standing::passing || platforms.isOneWay(target.part.shape);
        hasPlatforms_ = hasPlatforms_ || collider.oneWay;
    }
}

Separation Colliders::distanceTo(const Collider& collider, MoverPlace place) const {
    const Transform at = collider.motion.at(place.time);
    const Convex other = transformed(collider.convex, {at.p - place.offset, at.q});
    Separation least{.distance = largestValue};
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Separation between = (collider.pieces & bitOf(i)) != 0 ? separation(other, pieces_[i].convex) : least;
        least = between.distance < least.distance ? between : least;
    }
    return least;
}

Vec2 Colliders::wayOnto(const Collider& collider) const {
    Vec2 longest{0, 0};
    for (const Piece& piece : pieces_) {
        const Vec2 way = world_.rule.platforms().wayOnto(collider.target.part, transformed(piece.convex, {origin_}));
        longest = lengthSquared(way) > lengthSquared(longest) ? way : longest;
    }
    return longest;
}

bool Colliders::continuesPassed(const Collider& collider, Vec2 way) const {
    return std::any_of(colliders_.begin(), colliders_.end(), [&](const Collider& other) {
        return other.standing == Standing::passing &&
               separation(other.convex, collider.convex).distance < gatherMargin &&
               length(wayOnto(other) - way) < insideDepth;
    });
}

// What the mover entered by itself is known to be passing. Any other platform came to it, or it was placed or grew.
// Then it goes where a solid would push it, if that is to the front.
Vec2 Colliders::sortOutPlatforms() {
    Vec2 lift{0, 0};
    const auto overlapOf = [&](const Collider& collider) -> std::optional<Separation> {
        if (!collider.oneWay || collider.standing == Standing::passing || !overlap(collider.bounds, bounds_)) {
            return std::nullopt;
        }
        const Separation between = distanceTo(collider, {});
        return between.distance < -platformSink ? std::optional{between} : std::nullopt;
    };
    for (const Collider& collider : hasPlatforms_ ? std::span{colliders_} : std::span<Collider>{}) {
        const std::optional<Separation> between = overlapOf(collider);
        if (between && world_.rule.platforms().stopsRay(collider.target.part.shape, between->normal, allCategories)) {
            const Vec2 way = wayOnto(collider);
            const bool centreIsInFront = 2 * length(way) < reachAlong(unit(way)) + reachAlong(-unit(way));
            lift = centreIsInFront && !continuesPassed(collider, way) && lengthSquared(way) > lengthSquared(lift)
                       ? way
                       : lift;
        }
    }
    for (Collider& collider : hasPlatforms_ ? std::span{colliders_} : std::span<Collider>{}) {
        if (overlapOf(collider) && distanceTo(collider, {lift}).distance < -platformSink) {
            collider.standing = Standing::passing;
        }
    }
    return lift;
}

void Colliders::listPassed(MoverPlace place) {
    passed_.clear();
    const Box here{bounds_.lower + place.offset, bounds_.upper + place.offset};
    for (const Collider& collider : hasPlatforms_ ? std::span{colliders_} : std::span<Collider>{}) {
        if (collider.standing == Standing::passing || (collider.oneWay && overlap(collider.bounds, here) &&
                                                       distanceTo(collider, place).distance < -platformSink)) {
            passed_.push_back({.part = collider.target.part, .stage = PassingStage::inside});
        }
    }
}

template <typename Visit>
void Colliders::forEachPair(MoverPlace place, Vec2 shift, float margin, Visit&& visit) {
    listPassed(place);
    const Box path = boxAround(place.offset, place.offset + shift);
    const Box swept{bounds_.lower + path.lower, bounds_.upper + path.upper};
    for (std::size_t index = 0; index < colliders_.size(); ++index) {
        const Collider& collider = colliders_[index];
        const Box reach = grown(collider.bounds, 2 * collider.convex.skin + margin);
        if (!overlap(reach, swept) || (collider.oneWay && isPassingThrough(passed_, collider.target.part))) {
            continue;
        }
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const Box& own = pieces_[i].bounds;
            if ((collider.pieces & bitOf(i)) != 0 && overlap(reach, {own.lower + path.lower, own.upper + path.upper})) {
                visit(index, pieces_[i]);
            }
        }
    }
}

const Separation& Colliders::measure(std::size_t index, const Convex& other, const Piece& piece, MoverPlace place) {
    Measured& last = measured_[index * pieces_.size() + static_cast<std::size_t>(&piece - pieces_.data())];
    if (last.place.time != place.time || last.place.offset != place.offset) {
        last = {place, lengthSquared(place.offset) == 0 ? separation(other, piece.convex)
                                                        : separation(other, transformed(piece.convex, {place.offset}))};
    }
    return last.between;
}

bool Colliders::stops(const Collider& collider, const Convex& other, const Piece& piece, MoverPlace place,
                      const Separation& between, Vec2 heading) const {
    if (other.oneSided && isBehindChain(other, middleOf(piece.convex) + place.offset)) {
        return false;
    }
    const PlatformRule& platforms = world_.rule.platforms();
    const Part part = collider.target.part;
    if (!collider.oneWay || collider.standing == Standing::held) {
        return !collider.oneWay || platforms.stopsRay(part.shape, between.normal, allCategories);
    }
    const Transform frame = frameOf(part);
    const Transform moved = toWorld(collider.motion.at(place.time), Transform{frame.p - origin_, frame.q});
    const Vec2 relative = heading - collider.motion.shiftAt(place.time, between.point);
    // A mover that only slides along a platform is judged as if it pressed on it.
    const Vec2 pressing = dot(relative, between.normal) < 0 ? relative : -between.normal;
    return platforms.keepsContact({.mover = piece.part,
                                   .moverConvex = transformed(piece.convex, {origin_ + place.offset}),
                                   .target = part,
                                   .targetConvex = transformed(other, {origin_}),
                                   .targetTransform = {origin_ + moved.p, moved.q},
                                   .between = {between.distance, between.normal, origin_ + between.point},
                                   .velocity = pressing,
                                   .imminent = true,
                                   .passing = passed_,
                                   .swept = true});
}

MoverContact Colliders::contactOf(std::size_t index, const Convex& other, const Piece& piece, MoverPlace place,
                                  const Separation& between) const {
    const Collider& collider = colliders_[index];
    const Vec2 up = footing_.up;
    const int face = faceTowards(other, between.normal);
    MoverContact contact{.collider = index,
                         .normal = between.normal,
                         .surface = between.normal,
                         .point = between.point,
                         .shift = collider.motion.shiftAt(place.time, between.point),
                         .clearance = between.distance - restingGapOf(collider, piece),
                         .onFace = face < 0 || dot(other.normals[face], between.normal) >= faceCosine};
    if (!contact.onFace) {
        contact.surface = surfaceAtCorner(other, between.normal, up);
    }
    const float height = dot(between.point - place.offset, up) + soleDepth_;
    // A sharp corner far up the mover, as where a capsule's box meets its circle, is no foot.
    const bool isFoot = contact.onFace || piece.convex.radius > 0 || height <= footing_.stepHeight;
    contact.floor = (isFoot && dot(contact.normal, up) >= footing_.floorCosine) ||
                    (dot(contact.normal, up) > leastLift && dot(contact.surface, up) >= footing_.floorCosine &&
                     height <= footing_.stepHeight);
    return contact;
}

std::span<const MoverContact> Colliders::contactsAt(MoverPlace place, float margin, Vec2 heading) {
    contacts_.clear();
    yielding_.clear();
    forEachPair(place, {0, 0}, margin + insideDepth, [&](std::size_t index, const Piece& piece) {
        const Collider& collider = colliders_[index];
        Convex moved;
        const Convex& other =
            collider.moves ? moved = transformed(collider.convex, collider.motion.at(place.time)) : collider.convex;
        const Separation& between = measure(index, other, piece, place);
        if (between.distance - restingGapOf(collider, piece) <= margin &&
            stops(collider, other, piece, place, between, heading)) {
            const MoverContact contact = contactOf(index, other, piece, place, between);
            (contact.floor || !collider.yields ? contacts_ : yielding_).push_back(contact);
        }
    });
    for (std::size_t i = contacts_.size(); contacts_.size() > 1 && i-- > 0;) {
        if (std::any_of(contacts_.begin(), contacts_.end(),
                        [&](const MoverContact& face) { return isCovered(contacts_[i], face); })) {
            contacts_.erase(contacts_.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    return contacts_;
}

float Colliders::cast(MoverPlace from, Vec2 shift, float duration, float overshoot) {
    float free = 1;
    forEachPair(from, shift, insideDepth, [&](std::size_t index, const Piece& piece) {
        const Collider& collider = colliders_[index];
        const float resting = restingGapOf(collider, piece);
        // Two convex shapes never come nearer than their gap along the present normal does.
        if (!collider.moves) {
            const Separation& now = measure(index, collider.convex, piece, from);
            const float closing = -dot(shift, now.normal);
            if (closing + touchTolerance < std::max<float>(now.distance - resting + overshoot, touchTolerance * 2)) {
                return;
            }
        }
        const Motion& whole = collider.motion;
        const Motion motion{whole.at(from.time), whole.localCentre, duration * whole.shift, duration * whole.turn};
        const Motion own{.start = {from.offset}, .shift = shift};
        std::optional<Touch> touch =
            collider.overrun ? std::nullopt
                             : timeOfImpact(collider.convex, motion, piece.convex, own, resting - overshoot);
        if (touch && touch->fraction == 0) {
            touch = timeOfImpact(collider.convex, motion, piece.convex, own, touch->between.distance - slidingRoom);
        }
        if (!touch || touch->fraction >= free) {
            return;
        }
        const MoverPlace place{from.offset + touch->fraction * shift, from.time + touch->fraction * duration};
        const Convex other = transformed(collider.convex, whole.at(place.time));
        const Vec2 heading = duration > 0 ? (1 / duration) * shift : shift + whole.shift;
        if (stops(collider, other, piece, place, touch->between, heading) &&
            (!collider.yields || contactOf(index, other, piece, place, touch->between).floor)) {
            free = touch->fraction;
        }
    });
    return free;
}

} // namespace knack::inline KNACK_PORT::detail
