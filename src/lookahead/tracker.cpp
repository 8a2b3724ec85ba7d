#include "lookahead/tracker.hpp"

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
    audience_.watched.clear();
    audience_.bumps.clear();
}

void Tracker::follow(Body simulated, int step) {
    if (notes_.size() == audience_.watched.size()) {
        notes_.emplace_back();
    }
    Notes& notes = notes_[audience_.watched.size()];
    audience_.watched.push_back(simulated);
    notes.original = audience_.twins.bodies.originalOf(simulated);
    notes.firstStep = step;
    notes.poses.clear();
    notes.contacts.clear();
    notes.touching.clear();
    // A new copy's contacts haven't had Knack's verdict, so the game's own world is asked.
    const bool askLive = step == 0 && !isNone(notes.original);
    port::forEachTouching(askLive ? notes.original : simulated, [&](const Touching& touching) {
        const auto twinOf = [&](Shape shape) { return askLive ? audience_.twins.shapes.simulatedOf(shape) : shape; };
        notes.touching.push_back({twinOf(touching.own.shape), twinOf(touching.other.shape)});
    });
}

void Tracker::noteStarts() {
    for (std::size_t i = 0; i < audience_.watched.size(); ++i) {
        if (notes_[i].poses.empty() && port::isValid(simulated_, audience_.watched[i])) {
            notes_[i].poses.push_back(port::poseOf(audience_.watched[i]));
        }
    }
}

void Tracker::noteStep(int step) {
    std::erase_if(audience_.bumps, [this](const Bump& bump) {
        return !port::isValid(simulated_, bump.own) || !port::isValid(simulated_, bump.other);
    });
    for (std::size_t i = 0; i < audience_.watched.size(); ++i) {
        Body& body = audience_.watched[i];
        if (!port::isValid(simulated_, body)) {
            body = {};
            continue;
        }
        notes_[i].poses.push_back(port::poseOf(body));
        stillTouching_.clear();
        for (const Bump& bump : audience_.bumps) {
            if (same(port::bodyOf(bump.own), body)) {
                noteBump(notes_[i], bump, step);
            }
        }
        dropParted(notes_[i], body);
    }
    audience_.bumps.clear();
}

void Tracker::noteBump(Notes& notes, const Bump& bump, int step) {
    const Twins& twins = audience_.twins;
    const Shape own = twins.shapes.originalOf(bump.own);
    const Shape other = twins.shapes.originalOf(bump.other);
    const bool known = listsPair(stillTouching_, bump.own, bump.other) ||
                       (!bump.sensor && listsPair(notes.touching, bump.own, bump.other));
    if (!known) {
        const Vec2 point =
            bump.sensor ? bump.point : onNearSide(simulated_, port::centreOf(port::bodyOf(bump.own)), bump.point);
        notes.contacts.push_back({step, own, other, twins.bodies.originalOf(port::bodyOf(bump.other)), bump.sensor,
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
    for (std::size_t i = 0; i < audience_.watched.size(); ++i) {
        tracks_.push_back({notes_[i].original, notes_[i].poses, notes_[i].firstStep, notes_[i].contacts});
    }
    return tracks_;
}

} // namespace knack::inline KNACK_PORT::detail
