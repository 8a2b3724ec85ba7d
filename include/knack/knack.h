#pragma once

/// @file
/// All of Knack's core in C11, for Box2D 3.
///
/// It mirrors the C++ headers, whose comments say what each call and member means. `OneWay::add()` is knOneWay_Add(),
/// `OneWayOptions` is knOneWayOptions with the same members, and `OneWayMode::solid` is kn_oneWayModeSolid.
///
/// - A call returns a knStatus, and writes its answer through its last arguments if it succeeds. No pointer may be
/// null.
/// - A struct with a `structSize` must come from its `knDefault` function. Any other has its defaults when it is
/// zeroed.
/// - A list that Knack hands out lasts as the C++ one does, unless its comment says otherwise.

#include <knack/c/blast.h>
#include <knack/c/characters.h>
#include <knack/c/fields.h>
#include <knack/c/flight.h>
#include <knack/c/lookahead.h>
#include <knack/c/mechanics.h>
#include <knack/c/one_way.h>
#include <knack/c/preview.h>
#include <knack/c/projectiles.h>
#include <knack/c/queries.h>
#include <knack/c/surfaces.h>
