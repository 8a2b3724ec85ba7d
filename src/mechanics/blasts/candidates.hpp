#pragma once

#include "engine/port.hpp"
#include "mechanics/blasts/float4.hpp"
#include "mechanics/blasts/nearest_first.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail::blast {

/// A part whose bounds reach into the area. Its geometry is read only if it may be seen.
struct Candidate {
    Part part;
    float nearest;  ///< No point of it has a smaller depth.
    float firstKey; ///< No ray outside these two meets it.
    float lastKey;

    [[nodiscard]] Range keys() const { return {firstKey, lastKey}; }
};

/// A batch of parts from the engine's broad phase.
class Candidates {
public:
    void clear() { parts_.clear(); }
    void add(Part part) { parts_.push_back(part); }
    [[nodiscard]] std::size_t size() const { return parts_.size(); }

    /// Adds the parts in a box. Gives up, and returns false, once the batch has more than `most`.
    bool gather(World world, const Box& box, std::size_t most = noIndex);

    /// Works out where each part lies, and returns those within `reach`, roughly nearest first.
    std::span<const Candidate> sort(const View& view, float reach);

private:
    std::vector<Part> parts_;
    std::vector<Candidate> placed_;
    std::vector<Candidate> sorted_;
    NearestFirst nearestFirst_;
};

} // namespace knack::inline KNACK_PORT::detail::blast
