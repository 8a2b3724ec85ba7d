#include "world/pose_history.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A step that shifts a body by less than this, in metres, and turns it by less, in radians, has not moved it.
constexpr float leastMove = 0.001f;
/// A body that began a step this many metres from where it rested was placed. Its velocity tells no more exactly.
constexpr Metres leastCarry{0.25f};
/// How many bodies that the engine doesn't move are looked at after each step, to see whether the game has.
constexpr std::uint32_t refreshedPerStep = 8;

/// A rider that is disabled or made static is followed for this many steps. After that, it comes back as if it were
/// new.
constexpr std::uint32_t longestAbsence = 60;

bool isAtRest(const Transform& from, const Transform& to) {
    const Vec2 turn{to.q.c - from.q.c, to.q.s - from.q.s};
    return lengthSquared((1 / unitsPerMetre()) * (to.p - from.p)) + lengthSquared(turn) < leastMove * leastMove;
}

} // namespace

Slot PoseHistory::insert(const PoseRecord& record) {
    forget(record.body);
    const Slot slot = records_.insert(record).slot;
    slots_.insert(port::keyOf(record.body), slot);
    ++insertedSinceRefresh_;
    return slot;
}

void PoseHistory::forget(Body body) {
    if (const Slot slot = slots_.find(port::keyOf(body)); slot != noSlot) {
        slots_.erase(port::keyOf(body));
        records_[slot].body = {};
        records_.erase(slot);
    }
}

void PoseHistory::clear() {
    if (!records_.empty()) {
        *this = {};
    }
}

void PoseHistory::trackGround(Body body, std::uint32_t step) {
    if (find(body) == nullptr) {
        const Transform pose = port::transformOf(body);
        insert({.body = body, .end = pose, .seenAt = step, .start = pose});
    }
    records_[slots_.find(port::keyOf(body))].isGround = true;
}

void PoseHistory::adopt(Body copy, const PoseRecord& original) {
    PoseRecord record = original;
    record.body = copy;
    insert(record);
}

PoseRecord* PoseHistory::findLive(World world, Body body) {
    const Slot slot = slots_.find(port::keyOf(body));
    return slot != noSlot && same(records_[slot].body, body) && port::isValid(world, body) ? &records_[slot] : nullptr;
}

void PoseHistory::markAbsent(PoseRecord& record, std::uint32_t step) {
    KNACK_ASSERT(!record.isAbsent);
    record.isAbsent = true;
    record.absentAt = step;
    absent_.push_back(record.body);
}

void PoseHistory::beforeStep(World world, std::uint32_t step) {
    std::erase_if(absent_, [&](Body body) {
        PoseRecord* record = findLive(world, body);
        if (record == nullptr || !record->isAbsent) {
            return true;
        }
        record->isAbsent = !isSimulated(body);
        if (record->isAbsent && step - std::max(record->movedAt, record->absentAt) > longestAbsence) {
            forget(body);
            return true;
        }
        return false;
    });
    for (const Body body : toFollow_) {
        if (PoseRecord* record = findLive(world, body); record != nullptr && !record->isAbsent) {
            markAbsent(*record, step);
        }
    }
    toFollow_.clear();
    for (const Body body : moved_) {
        if (PoseRecord* record = findLive(world, body)) {
            record->polled = port::transformOf(body);
            record->polledAt = step;
            if (!record->isGround && !record->isAbsent && !isSimulated(body)) {
                markAbsent(*record, step);
            }
        }
    }
}

void PoseHistory::afterStep(World world, std::uint32_t step, float timeStep) {
    moved_.clear();
    std::size_t place = 0;
    port::forEachStepped(world, [&](Body body, const Transform& end) {
        if (place == lastOrder_.size()) {
            lastOrder_.push_back(noSlot);
            moved_.reserve(lastOrder_.capacity());
        }
        Slot& slot = lastOrder_[place++];
        if (slot == noSlot || !same(records_[slot].body, body)) {
            slot = slots_.find(port::keyOf(body));
        }
        if (slot != noSlot && same(records_[slot].body, body) && isAtRest(records_[slot].end, end)) {
            records_[slot].end = end;
            records_[slot].seenAt = step;
        } else {
            recordMove(body, end, step, timeStep);
        }
    });
    followAbsent(world, step);
    refreshUnstepped(world, step);
}

void PoseHistory::followAbsent(World world, std::uint32_t step) {
    for (const Body body : absent_) {
        if (PoseRecord* record = findLive(world, body); record != nullptr && record->isAbsent) {
            record->absentUntil = step;
            record->outline = BodyExtents{body};
            record->end = port::transformOf(body);
            record->seenAt = step;
        }
    }
}

bool PoseHistory::refreshGround(PoseRecord& record, std::uint32_t step) {
    const Transform now = port::transformOf(record.body);
    record.seenAt = step;
    if (now == record.end) {
        return false;
    }
    record.start = record.end = now;
    record.movedAt = step;
    return true;
}

// A body that wasn't in motion was not polled. The velocity that the step left it with gives its move, and the game
// has had no chance to change that yet.
void PoseHistory::recordMove(Body body, const Transform& end, std::uint32_t step, float timeStep) {
    const PoseRecord* known = find(body);
    if (known == nullptr && !port::isDynamic(body)) {
        return;
    }
    PoseRecord& record = records_[known != nullptr ? slots_.find(port::keyOf(body)) : insert({.body = body})];
    record.velocity = port::velocityOf(body);
    record.start = record.polledAt == step ? record.polled
                                           : motionEndingAt(end, port::localCentreOf(body), timeStep * record.velocity,
                                                            timeStep * port::spinOf(body))
                                                 .start;
    const bool wasCarried = known != nullptr && !record.isGround && record.polledAt != step &&
                            lengthSquared(record.start.p - record.end.p) > leastCarry * leastCarry;
    record.restedAt = wasCarried ? std::optional{record.end} : std::nullopt;
    record.end = end;
    record.seenAt = step;
    record.movedAt = step;
    if (!record.isGround || port::isDynamic(body)) {
        record.outline = BodyExtents{body};
    }
    moved_.push_back(body);
}

bool PoseHistory::refresh(World world, PoseRecord& record, std::uint32_t step) {
    if (!port::isValid(world, record.body)) {
        forget(record.body);
    } else if (record.isGround && refreshGround(record, step)) {
        placed_.push_back(record.body);
    } else if (!record.isGround && (!isSimulated(record.body) || port::transformOf(record.body) != record.end)) {
        toFollow_.push_back(record.body);
    } else {
        if (!record.isGround && record.seenAt == step && record.movedAt != step && outlinedAt_ != step) {
            outlinedAt_ = step;
            record.outline = BodyExtents{record.body};
        }
        return false;
    }
    return true;
}

// Only a body that is found where it was counts against the budget, so a shift of the whole world is taken in at once.
void PoseHistory::refreshUnstepped(World world, std::uint32_t step) {
    std::erase_if(placed_, [&](Body body) {
        PoseRecord* record = findLive(world, body);
        return record == nullptr || record->seenAt == step || !refreshGround(*record, step);
    });
    std::uint32_t budget = refreshedPerStep + insertedSinceRefresh_;
    insertedSinceRefresh_ = 0;
    for (Slot left = records_.slotCount(); left > 0 && budget > 0; --left) {
        nextToRefresh_ = nextToRefresh_ + 1 < records_.slotCount() ? nextToRefresh_ + 1 : 0;
        PoseRecord& record = records_[nextToRefresh_];
        const bool isCurrent =
            !records_.isUsed(nextToRefresh_) || (record.seenAt == step && (record.isGround || record.isAbsent));
        budget -= isCurrent || !refresh(world, record, step) ? 1 : 0;
    }
}

} // namespace knack::inline KNACK_PORT::detail
