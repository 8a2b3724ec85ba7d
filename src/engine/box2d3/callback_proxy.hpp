#pragma once

#include "engine/box2d3/freezer.hpp"
#include "engine/box2d3/internals.hpp"
#include "engine/id_remap.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail::port {

/// In the game's own world, it keeps the game's event arrays out of the way. In a copy, it gives the game's callbacks
/// the game's own shapes.
class CallbackProxy final {
public:
    CallbackProxy(const Hook& live, Hook& simulated, WatchList& watchList, Freezer* freezer);
    CallbackProxy(const CallbackProxy&) = delete;
    CallbackProxy& operator=(const CallbackProxy&) = delete;

    void afterStep();

private:
    [[nodiscard]] Callbacks relays();
    /// Calls one of the game's callbacks with the game's own shapes. Returns its answer, or true if it gives none.
    template <typename Callback, typename... Arguments>
    bool relay(Callback* callback, Shape a, Shape b, Arguments... arguments) const;
    void note(Body watched, const b2ContactData& contact);

    const ExceptionTrap& trap_; ///< The live world's.
    WatchList& watchList_;
    Callbacks game_;
    std::optional<internals::EventArrayGuard> gameEvents_;
};

} // namespace knack::inline KNACK_PORT::detail::port
