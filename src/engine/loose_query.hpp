#pragma once

// A broad-phase query that also tells where each part is. box2d2/ documents each name.

#include <knack/engine.hpp>

#if KNACK_BOX2D == 24
#include "engine/box2d2/loose_query.hpp"
#else
#include "engine/box2d3/loose_query.hpp"
#endif
