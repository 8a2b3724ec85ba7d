#pragma once

#include "mechanics/blasts/visibility.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// Draws round the part of a blast's area that no opaque cover hides.
///
/// The keys are cut wherever a curve ends or two cross, so that each slice holds a few lit strips, each between two
/// curves. A strip that touches one in the slice before carries on its polygon.
class LitOutline {
public:
    std::span<const std::span<const Vec2>> trace(const Visibility& visibility, double tolerance);

private:
    struct Strip {
        Range keys;
        const Curve* inner; ///< Null where the rays start.
        const Curve* outer;
        Index previous; ///< The strip that it carries on, or `noIndex`.
        bool carriedOn;
    };

    void addSlices(const Curve* cover, Range range);
    void addSlice(const Curve* cover, Range keys);
    [[nodiscard]] Range depthsOf(const Strip& strip, double key) const;
    [[nodiscard]] Vec2d pointOn(const Curve* curve, double key) const;
    void addArc(const Curve& arc, double from, double to, int halvings);
    void addSide(const Curve* curve, double from, double to);
    void addPoint(Vec2d point);
    void addPolygon(Index last);

    const Visibility* visibility_ = nullptr;
    double tolerance_ = 0;
    std::vector<double> cuts_;
    std::vector<std::pair<double, const Curve*>> layers_;
    std::vector<Strip> strips_;
    Index lastSlice_ = 0; ///< Its first strip.
    std::vector<Index> run_;
    std::vector<Vec2> points_;
    std::vector<Index> starts_;
    std::vector<std::span<const Vec2>> polygons_;
};

} // namespace knack::inline KNACK_PORT::detail::blast
