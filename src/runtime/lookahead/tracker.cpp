#include "runtime/lookahead/tracker.hpp"

#include "world/near_side.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

bool listsPair(const std::vector<std::array<Shape, 2>>& pairs, Shape own, Shape other) {
    return std::any_of(pairs.begin(), pairs.end(),
                       [&](const auto& pair) { return same(pair[0], own) && same(pair[1], other); });
}

} // namespace

void Tracker::reset(World simulated) {
    simulated_ = simulated;
    watchList_.watched.clear();
    watchList_.bumps.clear();
}

void Tracker::follow(Body simulated, int step) {
    if (notes_.size() == watchList_.watched.size()) {
        notes_.emplace_back();
    }
    Notes& notes = notes_[watchList_.watched.size()];
    watchList_.watched.push_back(simulated);
    notes.original = watchList_.remap.bodies.originalOf(simulated);
    notes.firstStep = step;
    notes.poses.clear();
    notes.contacts.clear();
    notes.touching.clear();
    // A new copy's contacts haven't been through Knack's pre-solve, so the game's own world is asked.
    const bool askLive = step == 0 && !isNone(notes.original);
    port::forEachTouching(askLive ? notes.original : simulated, [&](const Touching& touching) {
        const auto counterpartOf = [&](Shape shape) {
            return askLive ? watchList_.remap.shapes.simulatedOf(shape) : shape;
        };
        notes.touching.push_back({counterpartOf(touching.own.shape), counterpartOf(touching.other.shape)});
    });
}

void Tracker::recordStarts() {
    for (std::size_t i = 0; i < watchList_.watched.size(); ++i) {
        if (notes_[i].poses.empty() && port::isValid(simulated_, watchList_.watched[i])) {
            notes_[i].poses.push_back(port::poseOf(watchList_.watched[i]));
        }
    }
}

void Tracker::recordStep(int step) {
    std::erase_if(watchList_.bumps, [this](const TouchSample& bump) {
        return !port::isValid(simulated_, bump.own) || !port::isValid(simulated_, bump.other);
    });
    for (std::size_t i = 0; i < watchList_.watched.size(); ++i) {
        Body& body = watchList_.watched[i];
        if (!port::isValid(simulated_, body)) {
            body = {};
            continue;
        }
        notes_[i].poses.push_back(port::poseOf(body));
        stillTouching_.clear();
        for (const TouchSample& bump : watchList_.bumps) {
            if (same(port::bodyOf(bump.own), body)) {
                recordTouch(notes_[i], bump, step);
            }
        }
        dropParted(notes_[i], body);
    }
    watchList_.bumps.clear();
}

void Tracker::recordTouch(Notes& notes, const TouchSample& bump, int step) {
    const IdRemap& remap = watchList_.remap;
    const Shape own = remap.shapes.originalOf(bump.own);
    const Shape other = remap.shapes.originalOf(bump.other);
    const bool known = listsPair(stillTouching_, bump.own, bump.other) ||
                       (!bump.sensor && listsPair(notes.touching, bump.own, bump.other));
    if (!known) {
        const Vec2 point =
            bump.sensor ? bump.point : onNearSide(simulated_, port::centreOf(port::bodyOf(bump.own)), bump.point);
        notes.contacts.push_back({step, own, other, remap.bodies.originalOf(port::bodyOf(bump.other)), bump.sensor,
                                  point, bump.normal, bump.speed});
    }
    stillTouching_.push_back({bump.own, bump.other});
}

// A sleeping body makes no bumps, and one that rests may go a step without.
void Tracker::dropParted(Notes& notes, Body body) {
    if (!port::isAwake(body) && stillTouching_.empty()) {
        return;
    }
    port::forEachTouching(body, [&](const Touching& touching) {
        if (listsPair(notes.touching, touching.own.shape, touching.other.shape)) {
            stillTouching_.push_back({touching.own.shape, touching.other.shape});
        }
    });
    notes.touching.assign(stillTouching_.begin(), stillTouching_.end());
}

std::span<const Track> Tracker::tracks() {
    tracks_.clear();
    for (std::size_t i = 0; i < watchList_.watched.size(); ++i) {
        tracks_.push_back({notes_[i].original, notes_[i].poses, notes_[i].firstStep, notes_[i].contacts});
    }
    return tracks_;
}

} // namespace knack::inline KNACK_PORT::detail
