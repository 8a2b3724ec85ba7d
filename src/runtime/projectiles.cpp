#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

Projectiles& Mechanics::projectiles() {
    return core_->projectilesApi;
}

const Projectiles& Mechanics::projectiles() const {
    return core_->projectilesApi;
}

} // namespace knack::inline KNACK_PORT
