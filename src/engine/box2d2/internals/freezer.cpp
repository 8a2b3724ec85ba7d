#include <knack/engine.hpp>

#if KNACK_BOX2D == 24

#include "engine/box2d2/internals/members.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace knack::inline KNACK_PORT::detail::port {
namespace internals {
namespace {

template <typename Item>
void takeOffList(Item*& head) {
    for (int32 place = 0; head != nullptr; ++place) {
        Item* item = std::exchange(head, next(*head));
        rank(*item) = place;
        previous(*item) = item;
        next(*item) = nullptr;
    }
}

/// Marks an item as thawed, and adds it to those that linkThawed() will link. Returns false if it wasn't frozen.
template <typename Item>
bool markThawed(Item* item, std::vector<Item*>& thawed) {
    if (!isOffList(item)) {
        return false;
    }
    previous(*item) = nullptr;
    thawed.push_back(item);
    return true;
}

/// Puts thawed items back in their old places, and notes their ranks in `ranks`. What has none is newer than all.
template <typename Item>
void linkThawed(Item*& head, std::vector<Item*>& thawed, KeyMap& ranks) {
    const auto keyOf = [](const Item* item) { return reinterpret_cast<std::uintptr_t>(item); };
    std::sort(thawed.begin(), thawed.end(), [](const Item* a, const Item* b) { return rank(*a) > rank(*b); });
    Item* before = head;
    while (!thawed.empty() && before != nullptr && next(*before) != nullptr) {
        before = next(*before);
    }
    for (Item* item : thawed) {
        const auto place = static_cast<Slot>(std::exchange(rank(*item), 0));
        while (before != nullptr && ranks.find(keyOf(before)) != noSlot && ranks.find(keyOf(before)) > place) {
            before = previous(*before);
        }
        previous(*item) = before;
        next(*item) = std::exchange(before != nullptr ? next(*before) : head, item);
        if (next(*item) != nullptr) {
            previous(*next(*item)) = item;
        }
        ranks.insert(keyOf(item), place);
    }
    thawed.clear();
}

} // namespace
} // namespace internals

bool Freezer::isFrozen(Body body) {
    return internals::isOffList(body);
}

// The world's counts stay as they are: the step only sizes its scratch by them. Frozen bodies seem asleep, so that no
// mechanic spends time on them.
void Freezer::freezeAllBut(World world, std::span<const Body> keep) {
    using namespace internals;
    ranks_.clear();
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->IsAwake()) {
            flags(*body) ^= awakeFlag | wasAwakeFlag;
        }
        // Nothing could ever run into one of these, and thaw it.
        if (!body->IsEnabled() || (body->GetFixtureList() == nullptr && body->GetType() == b2_staticBody)) {
            thawedBodies_.push_back(body);
        }
    }
    takeOffList(bodyList(*world));
    takeOffList(manager(*world).m_contactList);
    takeOffList(jointList(*world));
    for (b2Body* body : thawedBodies_) {
        previous(*body) = nullptr;
    }
    for (b2Body* body : keep) {
        markThawed(body, thawedBodies_);
    }
    spread(world);
}

void Freezer::thaw(Body body) {
    if (internals::markThawed(body, thawedBodies_)) {
        spread(body->GetWorld());
    }
}

void Freezer::thaw(Joint joint) {
    if (internals::isOffList(joint)) {
        thaw(joint->GetBodyA());
        thaw(joint->GetBodyB());
    }
}

void Freezer::thawJoined(World world) {
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->IsEnabled() && body->GetJointList() != nullptr) {
            markNeighbours(*body);
        }
    }
    spread(world);
}

// As with the engine's islands, nothing spreads through a static body.
void Freezer::markNeighbours(b2Body& body) {
    if (body.GetType() == b2_staticBody) {
        return;
    }
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        internals::markThawed(edge->contact, thawedContacts_);
        internals::markThawed(edge->other, thawedBodies_);
    }
    for (const b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next) {
        internals::markThawed(edge->joint, thawedJoints_);
        internals::markThawed(edge->other, thawedBodies_);
    }
}

void Freezer::spread(World world) {
    using namespace internals;
    for (std::size_t i = 0; i < thawedBodies_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
        b2Body& body = *thawedBodies_[i];
        markNeighbours(body);
        if ((flags(body) & wasAwakeFlag) != 0) {
            flags(body) = (flags(body) ^ wasAwakeFlag) | awakeFlag;
        }
        // It may be thawed halfway through a step in which it hasn't moved.
        if (b2Sweep& move = sweep(body); world->IsLocked()) {
            move.c0 = move.c;
            move.a0 = move.a;
            move.alpha0 = 0;
        }
    }
    linkThawed(bodyList(*world), thawedBodies_, ranks_);
    linkThawed(manager(*world).m_contactList, thawedContacts_, ranks_);
    linkThawed(jointList(*world), thawedJoints_, ranks_);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
