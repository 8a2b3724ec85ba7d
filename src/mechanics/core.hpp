#pragma once

#include "blast/system.hpp"
#include "one_way/system.hpp"
#include "preview/previewer.hpp"
#include "projectiles/system.hpp"
#include "rule/collision_rule.hpp"
#include "surfaces/system.hpp"
#include "world/context.hpp"

#include <knack/mechanics.hpp>

#include <tuple>

namespace knack::inline KNACK_PORT::detail {

struct Timeline;

/// Everything behind one Mechanics: the shared context, and a system for each mechanic.
///
/// A system keeps all that outlasts a step in one plain, copyable member called `tables`. The step calls these on it:
///
///     void onGone(const ShapeRecord&);   a shape or body was destroyed or forgotten
///     void onGone(const BodyRecord&);
///     void beforeStep();                 may change the world
///     void afterStep();                  commits the notes that contacts left, and publishes events
///     void detach();                     puts back whatever it changed on the game's shapes
///     void hash(Hasher&) const;          folds in the state that affects later steps
///
/// Between the two phases, verdict.cpp asks the systems about each contact.
struct Core {
    Core(World world, const Callbacks& callbacks);
    ~Core();
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    static Core& of(Mechanics& mechanics) { return *mechanics.core_; }
    static const Core& of(const Mechanics& mechanics) { return *mechanics.core_; }

    /// The systems, in the order in which each phase runs them.
    template <typename Self>
    static auto systemsOf(Self& self) {
        return std::tie(self.oneWay, self.surfaces, self.projectiles, self.blasts);
    }

    template <typename Visit>
    void forEachSystem(Visit&& visit) {
        std::apply([&](auto&... system) { (visit(system), ...); }, systemsOf(*this));
    }

    /// Puts back all that the systems changed on the game's shapes and bodies.
    void detach();
    /// Tells the systems of the shapes and bodies that have gone.
    void settleBuried();
    void beforeStep();
    void afterStep();
    Status admitOutsideLookAhead() const;

    std::shared_ptr<Timeline> timeline; ///< Made by the first save or look-ahead.
    Future* future = nullptr;           ///< The look-ahead under way.

    Context context;
    OneWaySystem oneWay{context};
    SurfaceSystem surfaces{context};
    CollisionRule rule{context, oneWay};
    ProjectileSystem projectiles{context, rule};
    BlastSystem blasts{context, rule, projectiles};
    Previewer previewer{context, rule, surfaces, projectiles};

    OneWay oneWayApi{oneWay};
    Surfaces surfacesApi{surfaces};
    Projectiles projectilesApi{projectiles};
};

/// Whether a contact is solid in this step. It reads frozen tables and only adds notes, so any thread may call it.
bool verdictOn(Core& core, port::Contact& contact);

} // namespace knack::inline KNACK_PORT::detail
