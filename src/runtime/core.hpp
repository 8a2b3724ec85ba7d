#pragma once

#include "mechanics/blasts/system.hpp"
#include "mechanics/characters/system.hpp"
#include "mechanics/fields/system.hpp"
#include "mechanics/one_way/system.hpp"
#include "mechanics/projectiles/system.hpp"
#include "mechanics/surfaces/system.hpp"
#include "prediction/preview/previewer.hpp"
#include "query/slider.hpp"
#include "runtime/system.hpp"
#include "world/context.hpp"

#include <knack/mechanics.hpp>

#include <tuple>

namespace knack::inline KNACK_PORT::detail {

struct RollbackState;

/// Everything behind one Mechanics: the shared context, and a system for each mechanic.
/// During a step, pre_solve.cpp asks the systems about each contact.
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
        return std::tie(self.oneWay, self.surfaces, self.fields, self.characters, self.projectiles, self.blasts);
    }

    template <typename Visit>
    void forEachSystem(Visit&& visit) {
        std::apply([&](System auto&... system) { (visit(system), ...); }, systemsOf(*this));
    }

    /// Puts back all that the systems changed on the game's shapes and bodies.
    void detach();
    /// Tells the systems of the shapes and bodies that have gone.
    void dispatchDestroyed();
    void beforeStep();
    void afterStep();
    Status admitOutsideLookAhead() const;

    std::shared_ptr<RollbackState> rollback; ///< Made by the first save or look-ahead.
    Future* future = nullptr;                ///< The look-ahead under way.

    std::array<std::vector<Shape>, 2> replaced; ///< Room for the two lists of replaceShapes().

    Context context;
    FieldSystem fields{context};
    OneWaySystem oneWay{context};
    SurfaceSystem surfaces{context};
    CollisionRule rule{context, oneWay};
    ProjectileSystem projectiles{context, rule};
    BlastSystem blasts{context, rule, projectiles};
    QueryWorld queryWorld{context, rule, projectiles.impactRule()};
    Slider slider{queryWorld};
    CharacterSystem characters{context, oneWay, surfaces, slider};
    Previewer previewer{context, rule, projectiles.impactRule(), surfaces, projectiles};

    OneWay oneWayApi{oneWay};
    Surfaces surfacesApi{surfaces};
    Projectiles projectilesApi{projectiles};
    Characters charactersApi{characters};
    Fields fieldsApi{*this};
    Queries queriesApi{*this};
};

/// Whether a contact is solid in this step. It reads frozen tables and only queues commands, so any thread may call it.
bool preSolve(Core& core, port::Contact& contact);

} // namespace knack::inline KNACK_PORT::detail
