#include "body_list.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

namespace sandbox {
namespace {

constexpr char numberMark = '#';

} // namespace

void BodyList::add(Body body) {
    slots_.resize(std::max<std::size_t>(slots_.size(), body.index1));
    Slot& slot = slots_[body.index1 - 1];
    slot = {body, std::max(slot.newest, body.generation)};
    std::string name = (numberMark + std::to_string(++added_));
    name.resize(32); // Box2D 3.1.1 reads 31 characters, however short the name.
    b2Body_SetName(body, name.c_str());
}

void BodyList::findAgain(const Slot& slot) {
    for (Body body{slot.last.index1, slot.last.world0, slot.newest}; body.generation > 0; --body.generation) {
        if (b2Body_IsValid(body)) {
            slot.last = body;
            return;
        }
    }
}

std::vector<Body> BodyList::inOrder(b2WorldId world) const {
    const auto isLive = [](const Slot& slot) { return b2Body_IsValid(slot.last); };
    const bool missesSome = std::ranges::count_if(slots_, isLive) != b2World_GetCounters(world).bodyCount;
    std::vector<std::pair<long, Body>> numbered;
    for (const Slot& slot : slots_) {
        if (missesSome && !isLive(slot)) {
            findAgain(slot);
        }
        if (const char* name = isLive(slot) ? b2Body_GetName(slot.last) : ""; name[0] == numberMark) {
            numbered.emplace_back(std::strtol(name + 1, nullptr, 10), slot.last);
        }
    }
    std::sort(numbered.begin(), numbered.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Body> bodies;
    bodies.reserve(numbered.size());
    for (const auto& [number, body] : numbered) {
        bodies.push_back(body);
    }
    return bodies;
}

} // namespace sandbox
