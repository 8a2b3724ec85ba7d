#pragma once

/// @file
/// What happened in a step.

#include <knack/blast.hpp>
#include <knack/characters.hpp>
#include <knack/fields.hpp>
#include <knack/one_way.hpp>
#include <knack/projectiles.hpp>

#include <span>

namespace knack::inline KNACK_PORT {

/// What happened in the last step, and through calls made since the step before it. The lists stay as they are until
/// the next step ends, so the game may call Knack and destroy bodies while it reads them. A later
/// event may then name what it has destroyed: see Mechanics::isAlive(). Their order is deterministic.
struct Events {
    std::span<const LandedEvent> landed{};
    std::span<const PassEvent> beganPassing{};
    std::span<const PassEvent> endedPassing{};
    std::span<const StuckEvent> stuck{};
    std::span<const Impact> bounced{}; ///< Projectiles that hit at 1 m/s or more, and neither stuck nor pierced.
    std::span<const Impact> pierced{};
    std::span<const ReleasedEvent> released{};
    std::span<const BlastHit> blastHits{}; ///< Of applied blasts, less those on bodies destroyed before the step.
    std::span<const Impact> hurtboxHits{}; ///< Projectiles that entered a hurtbox.
    std::span<const CharacterEvent> characters{};
    std::span<const FieldEvent> fields{};
};

} // namespace knack::inline KNACK_PORT
