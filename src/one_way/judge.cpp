#include "one_way/judge.hpp"

#include "one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A rider that leaves the face faster than this, in m/s, is on its way out of a jump and is not landing.
constexpr float leavingSpeed = 0.25f;

constexpr Decision ignored{false};

/// Whether a group is passing some other part on the level of a contact.
bool isGroupPassingOnLevel(const Ledger& ledger, const Meeting& meeting, const Group& group, Vec2 normal,
                           PairState state) {
    const auto matches = [&](const Pair& pair) {
        const Part part = pair.state == state ? ledger.nativeOf(pair.part) : Part{};
        const auto convex = isNone(part.shape) ? std::nullopt : meeting.see(part);
        return convex && isOnLevel(meeting.ground, normal, *convex);
    };
    return ledger.findPair(group, matches) != nullptr;
}

bool adjoins(const Meeting& meeting, Part other) {
    const auto convex = meeting.see(other);
    return convex && separation(*convex, meeting.ground).distance < sameLevel;
}

/// Decides one meeting with a platform.
class Judge {
public:
    Judge(const Ledger& ledger, const NoteQueue<PairNote>& notes, const Meeting& meeting, port::Contact& contact,
          Side side)
        : ledger_{ledger}, notes_{notes}, meeting_{meeting}, contact_{contact}, side_{side},
          platform_{*ledger.platformOf(&meeting.record)},
          part_{ledger.partOf(meeting.record, meeting.groundPart.child)}, group_{meeting.rider} {}

    [[nodiscard]] Decision rule() const {
        if (findPair([&](const Pair& pair) { return pair.part == part_ && pair.state != PairState::solid; })) {
            return ignored;
        }
        if (platform_.options.mode == OneWayMode::solid) {
            return {};
        }
        if (platform_.options.mode == OneWayMode::open) {
            return isDiscrete() && meeting_.now().between.distance < 0 ? pass(PairState::passing) : ignored;
        }
        const Pair* held = ownSolidPair();
        if (held == nullptr && !isDiscrete() && beganPassingInThisStep()) {
            return ignored;
        }
        if (meeting_.occasion == Occasion::candidate) {
            return {held != nullptr || landedInThisStep() || isCandidateSolid()};
        }
        return held != nullptr ? keepHolding(*held) : firstContact();
    }

private:
    [[nodiscard]] bool isDiscrete() const { return meeting_.occasion == Occasion::discrete; }

    template <typename Matches>
    const Pair* findPair(Matches&& matches) const {
        return ledger_.findPair(group_, matches);
    }

    [[nodiscard]] const Pair* ownSolidPair() const {
        const Slot slot = ledger_.findPair(meeting_.rider, part_);
        if (slot == noSlot) {
            return nullptr;
        }
        const Pair& pair = ledger_.tables.pairs[slot];
        const auto cameFrom = [&] {
            return isDiscrete() ? ledger_.context.hook.lastMove(meeting_.rider).start.p : pair.restingAt;
        };
        return ledger_.holds(pair, cameFrom) ? &pair : nullptr;
    }

    /// The discrete phase is over when continuous collision begins, so its notes are complete.
    [[nodiscard]] bool beganPassingInThisStep() const {
        return notes_.any([&](const PairNote& note) {
            return note.state == PairState::passing && group_.contains(note.rider) &&
                   adjoins(meeting_, ledger_.nativeOf(note.part));
        });
    }

    [[nodiscard]] bool landedInThisStep() const {
        return notes_.any([&](const PairNote& note) {
            return note.part == part_ && note.state == PairState::solid && same(note.rider, meeting_.rider);
        });
    }

    [[nodiscard]] Decision pass(PairState state) const { return {false, PairNote{part_, meeting_.rider, state}}; }

    [[nodiscard]] std::optional<Front> frontAt(const Moment& moment) const {
        const auto front = frontOf(meeting_.ground, platform_.arc, moment, faceTolerance);
        const float sink = front ? 0 : sinkBeside(ledger_, meeting_, moment.rider);
        return sink > 0 ? faceUnder(meeting_.ground, platform_.arc, moment.rider, faceTolerance + sink) : front;
    }

    /// Calls `visit(part, convex)` for the group's other parts, as far as they may be read on this occasion.
    template <typename Visit>
    void forEachOtherPart(Visit&& visit) const {
        for (const Body body : group_) {
            if (const auto seen = meeting_.seeRider(ledger_.context, body)) {
                ledger_.forEachRiderPart(body, meeting_.groundPart.shape, [&](Part part) {
                    if (!same(part.shape, meeting_.riderPart.shape)) {
                        visit(part, transformed(port::convexOf(part), *seen));
                    }
                });
            }
        }
    }

    [[nodiscard]] bool isPassingOnLevel(Vec2 normal, PairState state) const {
        return isGroupPassingOnLevel(ledger_, meeting_, group_, normal, state);
    }

    /// Whether the group as a whole can't land, although this part of it meets the front at `moment`. One that is in
    /// the next tile must be wholly above this one, or its head would catch while its legs hang through.
    [[nodiscard]] bool isRestBehind(const Moment& moment, const Front& front) const {
        const Convex& ground = meeting_.ground;
        const Vec2 up = upAt(ground, platform_.arc, front);
        const bool straddling = isPassingOnLevel(up, PairState::passing);
        bool behind = straddling && hangsAtCorner(ground, front, up, moment.rider);
        const float sunk = isDiscrete() ? std::min(0.0f, gapAlong(ground, *meeting_.see(meeting_.riderPart), up)) : 0;
        forEachOtherPart([&](Part part, const Convex& convex) {
            if (straddling) {
                behind = behind || gapAlong(ground, convex, up) < sunk - faceTolerance;
            } else if (!behind && isInOrUnder(ground, up, convex)) {
                const auto first = isDiscrete() ? meeting_.firstMoment(ledger_.context, part) : std::nullopt;
                behind = !first || !frontAt(*first);
            }
        });
        return behind;
    }

    /// Whether another body of the group stands on this part, so that the group has landed.
    [[nodiscard]] bool hasGroupLanded() const {
        const BodyRecord* own = ledger_.context.registry.find(meeting_.rider);
        return findPair(
            [&](const Pair& pair) { return pair.part == part_ && (own == nullptr || pair.rider != own->self); });
    }

    [[nodiscard]] bool isCandidateSolid() const {
        const auto first = meeting_.candidateMoment(ledger_.context);
        if (!first || !platform_.arc.isSolid(first->between.normal) ||
            dot(first->velocity, first->between.normal) >= 0) {
            return false;
        }
        const auto front = frontAt(*first);
        return front && !isBeside(meeting_.ground, *front, first->rider) &&
               !isSeam(ledger_, meeting_, first->rider, first->between.normal) &&
               !isPassingOnLevel(front->normal, PairState::dropping) &&
               (hasGroupLanded() || !isRestBehind(*first, *front));
    }

    [[nodiscard]] Decision firstContact() const {
        const Moment now = meeting_.now();
        const bool inside = isDiscrete() && now.between.distance < 0;
        auto front = frontAt(now);
        if (front &&
            (dot(now.velocity, front->normal) > leavingSpeed || isBeside(meeting_.ground, *front, now.rider))) {
            return ignored;
        }
        // Box2D lets a body sink in before it first reports the contact, so ask where it came from.
        std::optional<Moment> first;
        if (!front && inside) {
            first = meeting_.firstMoment(ledger_.context, meeting_.riderPart);
            front = first ? frontAt(*first) : std::nullopt;
        }
        if (front && isPassingOnLevel(front->normal, PairState::dropping)) {
            return isDiscrete() ? pass(PairState::dropping) : ignored;
        }
        if (hasGroupLanded()) {
            return front ? hold(now, front->face) : ignored;
        }
        if (front && !isRestBehind(first ? *first : now, *front)) {
            return hold(now, front->face);
        }
        return inside ? pass(PairState::passing) : ignored;
    }

    [[nodiscard]] Decision keepHolding(const Pair& pair) const {
        const Moment now = meeting_.now();
        if (const auto front = faceUnder(meeting_.ground, platform_.arc, now.rider, faceTolerance)) {
            return hold(now, front->face);
        }
        // The face holds a rider that has sunk in, but must not pull up one that the game put there, or a limb that
        // swings in from the side while the rest stands on top.
        const Motion move = isDiscrete() ? ledger_.context.hook.lastMove(meeting_.rider) : Motion{};
        bool sunk = lengthSquared(move.shift) > 0;
        forEachOtherPart([&](Part part, const Convex& convex) {
            sunk = sunk && !(same(port::bodyOf(part.shape), meeting_.rider) &&
                             separation(meeting_.ground, convex).distance < sameLevel &&
                             faceUnder(meeting_.ground, platform_.arc, convex, faceTolerance));
        });
        return hold(now, sunk && now.between.distance < 0 ? pair.front.face : -1);
    }

    /// Leaves the engine's contact if it pushes the rider a way that the platform is solid, and otherwise puts the
    /// rider on `face`, if there is one and the rider is over it.
    [[nodiscard]] Decision hold(const Moment& now, int face) const {
        const float towardsRider = side_ == Side::a ? 1.0f : -1.0f;
        const Vec2 normal = unrotate(meeting_.frame.q, towardsRider * contact_.normal());
        const Manifold engines = contact_.manifold();
        if (platform_.arc.isSolid(normal) && !isSeam(ledger_, meeting_, now.rider, normal)) {
            const int nearest = faceTowards(meeting_.ground, normal);
            const bool flat = nearest >= 0 && dot(meeting_.ground.normals[nearest], normal) >= sameDirection;
            return land({normal, flat && platform_.arc.isFace(normal) ? nearest : -1}, engines);
        }
        Manifold manifold = face >= 0 ? manifoldOnFace(meeting_.ground, face, now.rider) : Manifold{};
        if (manifold.count == 0) {
            return ignored;
        }
        manifold.normal = towardsRider * rotate(meeting_.frame.q, manifold.normal);
        for (ManifoldPoint& point : manifold.points) {
            point.point = toWorld(meeting_.frame, point.point);
        }
        contact_.replaceManifold(manifold, side_);
        return land({meeting_.ground.normals[face], face}, manifold);
    }

    [[nodiscard]] Decision land(const Front& front, const Manifold& manifold) const {
        const Vec2 point = lerp(manifold.points[0].point, manifold.points[manifold.count - 1].point, 0.5f);
        const Vec2 normal = rotate(meeting_.frame.q, front.normal);
        const Vec2 velocity = port::velocityAt(meeting_.rider, point) - port::velocityAt(meeting_.record.body, point);
        const float speed = std::max(0.0f, -dot(velocity, normal));
        return {true, PairNote{part_, meeting_.rider, PairState::solid, front, point, normal, speed}};
    }

    const Ledger& ledger_;
    const NoteQueue<PairNote>& notes_;
    const Meeting& meeting_;
    port::Contact& contact_;
    Side side_;
    const Platform& platform_;
    PlatformPart part_;
    Group group_;
};

/// The ledger knows what a mover is passing in the coming step. For later ones, a preview keeps its own list.
bool isMoverPassingOnLevel(const Ledger& ledger, const Meeting& meeting, const Arrival& arrival, Vec2 up) {
    if (arrival.imminent && !isNone(arrival.mover.shape)) {
        return isGroupPassingOnLevel(ledger, meeting, Group{meeting.rider}, up, PairState::passing);
    }
    return std::any_of(arrival.passing.begin(), arrival.passing.end(), [&](const Passing& known) {
        const auto convex = known.stage == PassingStage::continued ? meeting.see(known.part) : std::nullopt;
        return convex && isOnLevel(meeting.ground, up, *convex);
    });
}

bool hasMoverBegunPassingBeside(const Meeting& meeting, const Arrival& arrival) {
    return std::any_of(arrival.passing.begin(), arrival.passing.end(), [&](const Passing& known) {
        return known.stage == PassingStage::begun && adjoins(meeting, known.part);
    });
}

} // namespace

Decision ruleOn(const Ledger& ledger, const NoteQueue<PairNote>& notes, const Encounter& encounter, Side side) {
    const Meeting meeting{encounter, side};
    return Judge{ledger, notes, meeting, encounter.contact, side}.rule();
}

bool isSeamContact(const Ledger& ledger, const Encounter& encounter, Side side) {
    const ShapeRecord& record = *encounter.record(side);
    const bool candidate = !port::solvesImpactsAtOnce && encounter.contact.isContinuous();
    const Vec2 inWorld = side == Side::a ? encounter.contact.normal() : -encounter.contact.normal();
    const Vec2 normal = unrotate(port::transformOf(record.body).q, inWorld);
    if (!candidate && !mayBeSeam(ledger, record, encounter.part(side), normal)) {
        return false;
    }
    const Meeting meeting{encounter, side};
    if (!candidate) {
        return isSeam(ledger, meeting, *meeting.see(meeting.riderPart), normal);
    }
    const auto first = meeting.candidateMoment(ledger.context);
    return first && isSeam(ledger, meeting, first->rider, first->between.normal);
}

bool isSolidTouch(const Ledger& ledger, const ShapeRecord& target, const Arrival& arrival) {
    const Meeting meeting{target, arrival};
    const Moment moment = momentOf(arrival);
    const Platform* platform = ledger.platformOf(&target);
    const bool hasShape = !isNone(arrival.mover.shape);
    if (platform != nullptr &&
        (hasShape ? platform->admits(arrival.mover.shape) : (platform->options.categories & arrival.categories) != 0)) {
        const PlatformPart part = ledger.partOf(target, arrival.target.child);
        const auto isPassing = [&](const Pair& pair) { return pair.part == part && pair.state != PairState::solid; };
        if (platform->options.mode == OneWayMode::open ||
            (arrival.imminent && hasShape && ledger.findPair(Group{meeting.rider}, isPassing) != nullptr)) {
            return false;
        }
        if (platform->options.mode == OneWayMode::oneWay) {
            const auto front = frontOf(meeting.ground, platform->arc, moment, faceTolerance);
            if (!front || !platform->arc.isSolid(moment.between.normal) ||
                dot(moment.velocity, front->normal) > leavingSpeed ||
                (arrival.swept && hasMoverBegunPassingBeside(meeting, arrival))) {
                return false;
            }
            const Vec2 up = upAt(meeting.ground, platform->arc, *front);
            if (hangsAtCorner(meeting.ground, *front, up, moment.rider) &&
                isMoverPassingOnLevel(ledger, meeting, arrival, up)) {
                return false;
            }
        }
    }
    return !isSeam(ledger, meeting, moment.rider, moment.between.normal);
}

} // namespace knack::inline KNACK_PORT::detail
