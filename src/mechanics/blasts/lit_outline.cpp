#include "mechanics/blasts/lit_outline.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail::blast {

std::span<const std::span<const Vec2>> LitOutline::trace(const Visibility& visibility, double tolerance) {
    visibility_ = &visibility;
    tolerance_ = tolerance;
    strips_.clear();
    lastSlice_ = 0;
    points_.clear();
    starts_.assign({0});
    polygons_.clear();
    if (visibility.escaping == 0) {
        return {};
    }
    // A polygon mustn't be cut in two where the keys wrap round, so the sweep starts at a gap between the rays.
    const std::vector<Span>& spans = visibility.spans;
    const auto isGap = [](const Span& span) { return span.front == Span::outside; };
    const auto start = static_cast<std::size_t>(std::find_if(spans.begin(), spans.end(), isGap) - spans.begin());
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const Span& span = spans[(start + i) % spans.size()];
        if (span.hasFront()) {
            visibility.occluders.forEachCurve(visibility.occluders.fronts[span.front], span.keys,
                                              [this](const Curve& cover, Range range) { addSlices(&cover, range); });
        } else if (span.front == Span::open) {
            addSlices(nullptr, span.keys);
        } else {
            lastSlice_ = sizeOf(strips_);
        }
    }
    for (Index strip = 0; strip < strips_.size(); ++strip) {
        if (!strips_[strip].carriedOn) {
            addPolygon(strip);
        }
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) {
        polygons_.emplace_back(points_.data() + starts_[i - 1], starts_[i] - starts_[i - 1]);
    }
    return polygons_;
}

void LitOutline::addSlices(const Curve* cover, Range range) {
    const View& view = visibility_->occluders.view;
    const Curves& rims = visibility_->region.outline;
    const auto cut = [this](Range part) { cuts_.insert(cuts_.end(), {part.begin, part.end}); };
    cuts_.clear();
    cut(range);
    for (auto rim = rims.begin(); rim != rims.end(); ++rim) {
        const Range shared = rim->keys.within(range);
        if (shared.empty()) {
            continue;
        }
        splitAtCrossings(view, *rim, cover != nullptr ? *cover : *rim, shared, cut);
        for (auto other = rims.begin(); other != rim && !visibility_->region.starShaped; ++other) {
            if (const Range both = other->keys.within(shared); !both.empty()) {
                splitAtCrossings(view, *rim, *other, both, cut);
            }
        }
    }
    std::sort(cuts_.begin(), cuts_.end());
    for (std::size_t i = 1; i < cuts_.size(); ++i) {
        if (cuts_[i - 1] < cuts_[i]) {
            addSlice(cover, {cuts_[i - 1], cuts_[i]});
        }
    }
}

void LitOutline::addSlice(const Curve* cover, Range keys) {
    const View& view = visibility_->occluders.view;
    const double key = keys.probe();
    layers_.clear();
    for (const Curve& rim : visibility_->region.outline) {
        if (rim.keys.begin <= key && key < rim.keys.end) {
            layers_.emplace_back(view.depthOn(rim, key), &rim);
        }
    }
    std::sort(layers_.begin(), layers_.end());
    if (layers_.size() % 2 == 1) {
        layers_.insert(layers_.begin(), {0, nullptr});
    }
    const double stop = cover != nullptr ? view.depthOn(*cover, key) : std::numeric_limits<double>::infinity();
    const Index slice = sizeOf(strips_);
    for (std::size_t i = 0; i < layers_.size() && layers_[i].first <= stop; i += 2) {
        Strip strip{keys, layers_[i].second, stop < layers_[i + 1].first ? cover : layers_[i + 1].second, noIndex,
                    false};
        for (Index before = lastSlice_; before < slice && strip.previous == noIndex; ++before) {
            Strip& other = strips_[before];
            const bool bothFromStart = other.inner == nullptr && strip.inner == nullptr;
            if (!other.carriedOn &&
                (bothFromStart || !depthsOf(other, other.keys.end).within(depthsOf(strip, keys.begin)).empty())) {
                other.carriedOn = true;
                strip.previous = before;
            }
        }
        strips_.push_back(strip);
    }
    lastSlice_ = slice;
}

Vec2d LitOutline::pointOn(const Curve* curve, double key) const {
    return curve != nullptr ? visibility_->occluders.view.pointOn(*curve, key)
                            : visibility_->occluders.view.startOf(key);
}

Range LitOutline::depthsOf(const Strip& strip, double key) const {
    const View& view = visibility_->occluders.view;
    return {view.depthOf(pointOn(strip.inner, key)), view.depthOf(pointOn(strip.outer, key))};
}

void LitOutline::addPoint(Vec2d point) {
    const Vec2 world = visibility_->occluders.view.toWorld(point);
    if (points_.size() == starts_.back() || length(world - points_.back()) > 0) {
        points_.push_back(world);
    }
}

/// Adds the points of an arc after its first.
void LitOutline::addArc(const Curve& arc, double from, double to, int halvings) {
    const Vec2d first = pointOn(&arc, from);
    const Vec2d last = pointOn(&arc, to);
    // A chord of length c stands c² / 8r clear of a short arc, and never over twice that for half a circle or less.
    const double middle = 0.5 * (from + to);
    const bool overHalf = arc.radius < 0 && dot(pointOn(&arc, middle) - arc.a, first + last - 2 * arc.a) <= 0;
    const bool wide = !visibility_->occluders.view.parallel && std::abs(to - from) > 1;
    if (halvings > 0 && (wide || overHalf || lengthSquared(last - first) > 4 * tolerance_ * std::abs(arc.radius))) {
        addArc(arc, from, middle, halvings - 1);
        addArc(arc, middle, to, halvings - 1);
    } else {
        addPoint(last);
    }
}

void LitOutline::addSide(const Curve* curve, double from, double to) {
    constexpr int mostHalvings = 16;
    addPoint(pointOn(curve, from));
    if (curve != nullptr && !curve->isLine()) {
        addArc(*curve, from, to, mostHalvings);
    } else {
        addPoint(pointOn(curve, to));
    }
}

/// Goes out along the far sides of the run of strips that ends with `last`, and back along their near sides.
void LitOutline::addPolygon(Index last) {
    run_.clear();
    bool aroundOrigin = visibility_->region.isAllRound() && !visibility_->occluders.view.parallel;
    for (Index strip = last; strip != noIndex; strip = strips_[strip].previous) {
        run_.push_back(strip);
        aroundOrigin &= strips_[strip].inner == nullptr;
    }
    aroundOrigin &= strips_[last].keys.end - strips_[run_.back()].keys.begin == wholeTurn.width();
    for (auto strip = run_.rbegin(); strip != run_.rend(); ++strip) {
        addSide(strips_[*strip].outer, strips_[*strip].keys.begin, strips_[*strip].keys.end);
    }
    for (auto strip = run_.begin(); strip != run_.end() && !aroundOrigin; ++strip) {
        addSide(strips_[*strip].inner, strips_[*strip].keys.end, strips_[*strip].keys.begin);
    }
    if (length(points_.back() - points_[starts_.back()]) == 0) {
        points_.pop_back();
    }
    if (points_.size() >= starts_.back() + 3) {
        starts_.push_back(sizeOf(points_));
    }
    points_.resize(starts_.back());
}

} // namespace knack::inline KNACK_PORT::detail::blast
