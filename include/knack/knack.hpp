#pragma once

/// @file
/// All of Knack.

#include <knack/mechanics.hpp>
