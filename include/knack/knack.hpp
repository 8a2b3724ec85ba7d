#pragma once

/// @file
/// All of Knack.

#include <knack/aim.hpp>
#include <knack/flight.hpp>
#include <knack/mechanics.hpp>
