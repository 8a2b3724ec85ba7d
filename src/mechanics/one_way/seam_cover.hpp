#pragma once

#include "mechanics/one_way/local_pair.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Whether any neighbour of the ground could make a contact with this normal false. It needs no rider, so it is quick.
bool mayBeSeam(const PairTable& pairTable, const ShapeRecord& record, Part ground, Vec2 normal);

/// Whether a contact is with a part of the ground's outline that a neighbour covers. Such a contact is what snags a
/// box or bumps a wheel at the seam of two tiles. The neighbour holds the rider, so it is safe to leave out.
bool isSeam(const PairTable& pairTable, const LocalPair& localPair, const Convex& rider, Vec2 normal);

} // namespace knack::inline KNACK_PORT::detail
