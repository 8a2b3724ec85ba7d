#pragma once

// The part of the port that needs no world: each engine's arithmetic for a body that touches nothing. The operations
// and their order are the engine's, so the results have its bits. box2d2/ documents each name.

#include <knack/engine.hpp>

#if KNACK_BOX2D == 24
#include "engine/box2d2/free_step.hpp"
#else
#include "engine/box2d3/free_step.hpp"
#endif
