#include "engine/world_copy.hpp"

#include <knack/capabilities.hpp>

namespace knack::inline KNACK_PORT {

Capabilities capabilities() {
    return {.snapshots = detail::port::WorldSnapshot::refusal().empty(),
            .surfaceRegions = detail::port::hasContactMaterials()};
}

} // namespace knack::inline KNACK_PORT
