#pragma once

// What the ids and opaque pointers of the C interface stand for.

#include "c/arena.hpp"

#include <knack/knack.h>
#include <knack/knack.hpp>

namespace knack::inline KNACK_PORT::detail::c {

/// One arena for each call of a Mechanics that hands out lists, so that none spoils another's.
struct Lists {
    Arena events;
    Arena blastHits;
    Arena surface;
    Arena stuckIn;
    std::vector<ProjectileId> stuckIds;
};

struct Attached {
    Mechanics* mechanics = nullptr;
    Lists* lists = nullptr;

    Mechanics* operator->() const { return mechanics; }
};

Result<knMechanicsId> attach(World world, const Callbacks& callbacks);
Status detach(knMechanicsId id);
/// A `simulated` id stands for the Mechanics of the look-ahead under way. Any thread may call this.
Result<Attached> attachedOf(knMechanicsId id);

} // namespace knack::inline KNACK_PORT::detail::c

struct knPreview : knack::Preview {
    knack::detail::c::Arena pathList;
    knack::detail::c::Arena hitList;
};

struct knBlastResult : knack::BlastResult {
    knack::detail::c::Arena hitList;
    knack::detail::c::Arena foundList;
    knack::detail::c::Arena outlineList;
};

struct knSnapshot : knack::Snapshot {};

struct knLookAheadBuffer : knack::LookAheadBuffer {
    knack::detail::c::Arena forecastList;
};
