#include "mechanics/blasts/visibility.hpp"

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

/// The world's outward normal of a front's curve, where a ray meets it.
Vec2 normalOn(const View& view, const Curve& curve, double key) {
    const Vec2d outwards = curve.isLine() ? leftOf(curve.b - curve.a) : view.pointOn(curve, key) - curve.a;
    return narrowed(rotate(view.axis, unit(outwards)));
}

} // namespace

void Visibility::look(const BlastQuery& query) {
    constexpr Metric<double> narrowestGap{1e-5}; // Metres. Level editors write six or seven digits.
    depenetration.settle(query);
    const View view = occluders.view = AreaAccess::viewOf(query.options.area, depenetration.origin());
    AreaAccess::place(query.options.area, view, region);
    seamAtOrigin_ = narrowestGap + seamPerMetre * std::max(std::abs(view.origin.x), std::abs(view.origin.y));
    occluders.curves.clear();
    occluders.fronts.clear();
    pieces.clear();
    translucent.clear();
    escaping = 1;
    hasLines = false;

    sweep(query);
    envelope_.list(spans);
    closeSeams();
    for (Index i = sizeOf(spans); i-- > 0;) {
        if (spans[i].hasFront()) {
            Front& front = occluders.fronts[spans[i].front];
            front.firstSpan = i;
            pieces[front.piece].seen = true;
        }
    }
    std::sort(translucent.begin(), translucent.end(), [this](const TranslucentFront& a, const TranslucentFront& b) {
        return std::pair{occluders.fronts[a.front].keys.begin, a.front} <
               std::pair{occluders.fronts[b.front].keys.begin, b.front};
    });
    for (Index i = 1; i < translucent.size(); ++i) {
        translucent[i].highestKey = std::max(translucent[i].highestKey, translucent[i - 1].highestKey);
    }
}

Solid Visibility::solidOf(const Piece& piece) const {
    return blast::solidOf(occluders.view, port::convexOf(piece.part), port::transformOf(piece.body));
}

Index Visibility::read(const BlastQuery& query, const Candidate& candidate, Role& role) {
    const Body body = port::bodyOf(candidate.part.shape);
    const BodyKind kind = port::kindOf(body);
    role = query.roleOf(candidate.part.shape, body, kind);
    if (depenetration.bursts(body)) {
        role.transmission = 1;
    }
    if (!role.target && !role.shields()) {
        return noIndex;
    }
    const Index index = sizeOf(pieces);
    Piece& piece = pieces.emplace_back() = {
        candidate.part, body, sizeOf(occluders.fronts), 0, role.target, role.transmission == 0 && !role.oneWay};
    const Solid solid = solidOf(piece);
    piece.isLine = solid.isThin();
    hasLines = hasLines || piece.isLine;
    Curves& curves = occluders.curves;
    const Index firstCurve = sizeOf(curves);
    const double furthest = traceFront(occluders.view, solid, curves);
    if (candidate.nearest <= 0) {
        piece.engulfs = !occluders.view.parallel && !solid.isThin() && firstCurve == curves.size();
        if (occluders.view.parallel) {
            cutAtMuzzle(solid, firstCurve);
            piece.opaque = false; // Where several pieces straddle the start, each is struck.
        }
    }
    const Vec2d middle = solid.middle();
    for (Index first = firstCurve, last = first; first < curves.size(); first = ++last) {
        while (last + 1 < curves.size() && curves[last + 1].keys.begin == curves[last].keys.end) {
            ++last;
        }
        occluders.fronts.emplace_back() = {
            {curves[first].keys.begin, curves[last].keys.end}, first,          last,  index, noIndex, candidate.nearest,
            static_cast<float>(std::max(furthest, 0.0)),       solid.isThin(), middle};
    }
    piece.endFront = sizeOf(occluders.fronts);
    return index;
}

/// Parallel rays start on the line x = 0. Drops what lies behind it, and adds the part of it that is inside the solid.
void Visibility::cutAtMuzzle(const Solid& solid, Index firstCurve) {
    const View& view = occluders.view;
    const Curve muzzle = view.rimAt(0, region.keys);
    Curves& curves = occluders.curves;
    spare_.assign(curves.begin() + firstCurve, curves.end());
    curves.resize(firstCurve);
    for (const Curve& curve : spare_) {
        splitAtCrossings(view, curve, muzzle, curve.keys, [&](Range part) {
            if (!part.empty() && view.depthOn(curve, part.probe()) > 0) {
                curves.push_back({part, curve.a, curve.b, curve.radius});
            }
        });
    }
    if (!solid.isThin()) {
        outline_.clear();
        traceWhole(view, solid, outline_);
        clipInside(view, muzzle, outline_, cuts_, curves);
    }
    std::sort(curves.begin() + firstCurve, curves.end(), [](const Curve& a, const Curve& b) {
        return std::pair{a.keys.begin, a.keys.end} < std::pair{b.keys.begin, b.keys.end};
    });
}

void Visibility::addCover(const BlastQuery& query, Index piece, const Role& role) {
    if (pieces[piece].engulfs && !role.oneWay && !port::isDynamic(pieces[piece].body)) {
        escaping *= role.transmission;
    }
    for (Index front = pieces[piece].firstFront; front < pieces[piece].endFront; ++front) {
        if (!role.oneWay) {
            addShield(front, role);
            continue;
        }
        const Front whole = occluders.fronts[front];
        for (Index curve = whole.firstCurve; curve <= whole.lastCurve; ++curve) {
            addSolidSide(query, whole, curve, role);
        }
    }
}

void Visibility::addShield(Index front, const Role& role) {
    if (role.transmission == 0) {
        envelope_.insert(occluders, front);
    } else {
        translucent.push_back(
            {front, role.pane, portable::log(double{role.transmission}), occluders.fronts[front].keys.end});
    }
}

/// Shields with the parts of a one-way platform's curve that stop a ray. On an arc, the rule is asked at even steps,
/// and each change of its answer is then found by halving.
void Visibility::addSolidSide(const BlastQuery& query, const Front& front, Index curve, const Role& role) {
    constexpr int arcSteps = 32;
    constexpr int halvings = 28;
    const Curve whole = occluders.curves[curve];
    const auto stops = [&](double key) {
        return query.rule.platforms().stopsRay(pieces[front.piece].part.shape, normalOn(occluders.view, whole, key),
                                               allCategories);
    };
    const auto shield = [&](Range keys) {
        occluders.fronts.push_back(front);
        occluders.fronts.back().keys = keys;
        occluders.fronts.back().firstCurve = occluders.fronts.back().lastCurve = curve;
        addShield(sizeOf(occluders.fronts) - 1, role);
    };
    double since = whole.keys.begin;
    bool solid = stops(since);
    for (int step = 0; step < arcSteps && !whole.isLine(); ++step) {
        const double stride = whole.keys.width() / arcSteps;
        Range change{whole.keys.begin + step * stride, whole.keys.begin + (step + 1) * stride};
        if (stops(change.end) == solid) {
            continue;
        }
        for (int i = 0; i < halvings; ++i) {
            const double middle = 0.5 * (change.begin + change.end);
            (stops(middle) == solid ? change.begin : change.end) = middle;
        }
        if (solid) {
            shield({since, change.begin});
        }
        since = change.begin;
        solid = !solid;
    }
    if (solid) {
        shield({since, whole.keys.end});
    }
}

Index Visibility::spanAt(double key) const {
    const auto isBefore = [key](const Span& span) { return span.keys.end <= key; };
    return static_cast<Index>(std::partition_point(spans.begin(), spans.end(), isBefore) - spans.begin());
}

/// How many of the spans after one are seen only through a seam between it and the next piece of cover.
Index Visibility::seamAfter(Index span) const {
    const View& view = occluders.view;
    const auto depthOf = [&](const Span& at, double key) {
        return at.hasFront() ? view.depthOn(occluders.curves[occluders.curveAt(occluders.fronts[at.front], key)], key)
                             : region.reach;
    };
    const auto metres = [&](double keys, double depth) { return view.parallel ? keys : keys * depth; };
    const double before = depthOf(spans[span], spans[span].keys.end);
    double width = 0;
    double deepest = 0;
    Index found = 0;
    for (Index count = 1; count + 1 < spans.size() + (view.parallel ? 0 : 1); ++count) {
        const Span& inside = spans[(span + count) % spans.size()];
        const Span& next = spans[(span + count + 1) % spans.size()];
        width += inside.keys.width();
        if (metres(width, before) > seamAt(before) || inside.front == Span::outside ||
            (view.parallel && span + count + 1 >= spans.size())) {
            break;
        }
        deepest = std::max({deepest, depthOf(inside, inside.keys.begin), depthOf(inside, inside.keys.end)});
        const double mouth = std::max(before, depthOf(next, next.keys.begin));
        if (next.hasFront() && metres(width, mouth) <= seamAt(mouth) && deepest > mouth + seamAt(mouth)) {
            found = count;
        }
    }
    return found;
}

/// Tiles that are meant to touch are often a rounding error apart. The rays between them go to the tile before.
void Visibility::closeSeams() {
    const Index count = sizeOf(spans);
    for (Index span = 0; span < count; ++span) {
        if (!spans[span].hasFront()) {
            continue;
        }
        const float nearest = occluders.fronts[spans[span].front].nearest;
        const double nextWidth = spans[span + 1 < count ? span + 1 : 0].keys.width();
        if (nextWidth * (occluders.view.parallel ? 1 : nearest) <= seamAt(region.reach)) {
            const Index closed = seamAfter(span);
            for (Index i = 1; i <= closed; ++i) {
                spans[(span + i) % count].front = spans[span].front;
            }
            span += closed;
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail::blast
