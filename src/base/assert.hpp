#pragma once

#include <cassert>

/// States one of the core's own invariants. A game's mistake is never one: that gets an Error.
/// It costs nothing where NDEBUG or KNACK_NO_ASSERTIONS is defined.
#if defined(NDEBUG) || defined(KNACK_NO_ASSERTIONS)
#define KNACK_ASSERT(condition) static_cast<void>(sizeof(condition))
#else
#define KNACK_ASSERT(condition) assert(condition)
#endif
