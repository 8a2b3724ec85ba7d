#pragma once

// The private members of Box2D 2.4 that Knack uses, each as a function.

#include "engine/box2d2/internals.hpp"

namespace knack::inline KNACK_PORT::detail::port::internals {

// Access checks don't apply to the arguments of an explicit instantiation ([temp.spec.general]), so instantiating
// Reveal defines a function that returns a pointer to a private member. The compiler checks its name and type.
template <typename Name, auto Member>
struct Reveal {
    friend auto memberNamed(Name /*name*/) { return Member; }
};

// Defines `name(object)`, which returns a reference to the member.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define KNACK_REVEAL(name, Class, member)                                                                              \
    struct Class##name {};                                                                                             \
    auto memberNamed(Class##name);                                                                                     \
    template struct Reveal<Class##name, &Class::member>;                                                               \
    inline auto& name(const Class& object) {                                                                           \
        return const_cast<Class&>(object).*memberNamed(Class##name{});                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
KNACK_REVEAL(destructions, b2World, m_destructionListener)
KNACK_REVEAL(allocator, b2World, m_blockAllocator)
KNACK_REVEAL(manager, b2World, m_contactManager)
KNACK_REVEAL(bodyList, b2World, m_bodyList)
KNACK_REVEAL(jointList, b2World, m_jointList)
KNACK_REVEAL(bodyCount, b2World, m_bodyCount)
KNACK_REVEAL(jointCount, b2World, m_jointCount)
KNACK_REVEAL(gravity, b2World, m_gravity)
KNACK_REVEAL(allowSleep, b2World, m_allowSleep)
KNACK_REVEAL(lastRate, b2World, m_inv_dt0)
KNACK_REVEAL(newContacts, b2World, m_newContacts)
KNACK_REVEAL(clearForces, b2World, m_clearForces)
KNACK_REVEAL(warmStarting, b2World, m_warmStarting)
KNACK_REVEAL(continuous, b2World, m_continuousPhysics)
KNACK_REVEAL(subStepping, b2World, m_subStepping)
KNACK_REVEAL(stepComplete, b2World, m_stepComplete)
KNACK_REVEAL(profile, b2World, m_profile)
KNACK_REVEAL(chunkArray, b2BlockAllocator, m_chunks)
KNACK_REVEAL(chunkCount, b2BlockAllocator, m_chunkCount)
KNACK_REVEAL(freeLists, b2BlockAllocator, m_freeLists)
KNACK_REVEAL(tree, b2BroadPhase, m_tree)
KNACK_REVEAL(proxyCount, b2BroadPhase, m_proxyCount)
KNACK_REVEAL(moveBuffer, b2BroadPhase, m_moveBuffer)
KNACK_REVEAL(moveCount, b2BroadPhase, m_moveCount)
KNACK_REVEAL(root, b2DynamicTree, m_root)
KNACK_REVEAL(nodes, b2DynamicTree, m_nodes)
KNACK_REVEAL(nodeCount, b2DynamicTree, m_nodeCount)
KNACK_REVEAL(nodeCapacity, b2DynamicTree, m_nodeCapacity)
KNACK_REVEAL(freeNode, b2DynamicTree, m_freeList)
KNACK_REVEAL(insertions, b2DynamicTree, m_insertionCount)
KNACK_REVEAL(proxies, b2Fixture, m_proxies)
KNACK_REVEAL(proxyCount, b2Fixture, m_proxyCount)
KNACK_REVEAL(sweep, b2Body, m_sweep)
KNACK_REVEAL(flags, b2Body, m_flags)
KNACK_REVEAL(force, b2Body, m_force)
KNACK_REVEAL(torque, b2Body, m_torque)
KNACK_REVEAL(inertia, b2Body, m_I)
KNACK_REVEAL(sleepTime, b2Body, m_sleepTime)
KNACK_REVEAL(previous, b2Body, m_prev)
KNACK_REVEAL(next, b2Body, m_next)
KNACK_REVEAL(previous, b2Contact, m_prev)
KNACK_REVEAL(next, b2Contact, m_next)
KNACK_REVEAL(previous, b2Joint, m_prev)
KNACK_REVEAL(next, b2Joint, m_next)
KNACK_REVEAL(rank, b2Body, m_islandIndex)
KNACK_REVEAL(rank, b2Contact, m_toiCount)
KNACK_REVEAL(rank, b2Joint, m_index)
// clang-format on
#undef KNACK_REVEAL

// The engine's flag is private. WorldSnapshot::isSupported() tests it.
inline constexpr uint16 awakeFlag = 0x0002;
/// A bit of a body's flags that the engine doesn't use. It marks a frozen body that was awake.
inline constexpr uint16 wasAwakeFlag = 0x8000;

// A frozen body, contact or joint is its own predecessor, so the engine can unlink it without harm to the list.
// It keeps its place in that list as its rank, in a field that the step sets before it reads it.

template <typename Item>
bool isOffList(const Item* item) {
    return previous(*item) == item;
}

} // namespace knack::inline KNACK_PORT::detail::port::internals
