#pragma once

/// @file
/// Knack's version, and which Box2D the game uses. This is both C and C++.

#define KNACK_VERSION_MAJOR 0
#define KNACK_VERSION_MINOR 2
#define KNACK_VERSION_PATCH 0
/// For comparisons: version 1.2.3 is 10203.
#define KNACK_VERSION_NUMBER (KNACK_VERSION_MAJOR * 10000 + KNACK_VERSION_MINOR * 100 + KNACK_VERSION_PATCH)

#if __has_include(<box2d/box2d.h>)
#include <box2d/box2d.h>
#else
#error "Knack needs Box2D 2.4 (from 2.4.1), 3.1 (from 3.1.1) or 3.2, and <box2d/box2d.h> was not found."
#endif

// Box2D has no version macro, so each version is known by a macro that its neighbours lack.
#if defined(B2_WORLD_H) && defined(B2_API_H)
/// The Box2D in use: 24 for 2.4, 31 for 3.1, 32 for 3.2.
#define KNACK_BOX2D 24
/// Knack's symbols carry the engine's name, so mixing engines is a link error instead of a crash.
#define KNACK_PORT box2d_2_4
#elif defined(B2_DEFAULT_MASK_BITS) && !defined(B2_NULL_INDEX)
#define KNACK_BOX2D 31
#define KNACK_PORT box2d_3_1
#elif defined(BOX2D_DOUBLE_PRECISION)
#error "Knack doesn't support Box2D's double precision. Build the engine without BOX2D_DOUBLE_PRECISION."
#elif defined(B2_DEFAULT_MASK_BITS)
#define KNACK_BOX2D 32
#define KNACK_PORT box2d_3_2
#else
#error "Knack supports Box2D 2.4 (from 2.4.1), 3.1 (from 3.1.1) and 3.2. This is another version."
#endif

// The CMake target and the pkg-config file define KNACK_SHARED for a shared library.
#if !defined(KNACK_SHARED)
#define KNACK_API
#elif !defined(_WIN32)
#define KNACK_API __attribute__((visibility("default")))
#elif defined(knack_EXPORTS)
#define KNACK_API __declspec(dllexport)
#else
#define KNACK_API __declspec(dllimport)
#endif
