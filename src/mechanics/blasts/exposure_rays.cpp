// The half of the ExposureIntegrator that finds where rays strike a piece, and how much of each arrives.

#include "mechanics/blasts/exposure_integrator.hpp"

#include <tuple>

namespace knack::inline KNACK_PORT::detail::blast {

/// Appends the pieces of a front that are in the area.
void ExposureIntegrator::clipToArea(const Front& front, Curves& out) {
    const Region& region = visibility_->region;
    const View& view = visibility_->occluders.view;
    for (Index i = front.firstCurve; i <= front.lastCurve; ++i) {
        const Curve& curve = visibility_->occluders.curves[i];
        if (!region.starShaped) {
            clipInside(view, curve, region.outline, cuts_, out);
            continue;
        }
        const auto isBefore = [&](const Curve& rim) { return rim.keys.end <= curve.keys.begin; };
        auto rim = std::partition_point(region.outline.begin(), region.outline.end(), isBefore);
        for (; rim != region.outline.end() && rim->keys.begin < curve.keys.end; ++rim) {
            whereNearer(view, curve, *rim, curve.keys.within(rim->keys),
                        [&](Range part) { out.push_back({part, curve.a, curve.b, curve.radius}); });
        }
    }
}

/// Appends to `strikes_` every curve on which a ray could first be in both a piece and the area.
void ExposureIntegrator::traceStrikes(Index index) {
    const Piece& piece = visibility_->pieces[index];
    const Region& region = visibility_->region;
    const auto addFronts = [&](float nearest, float furthest) {
        for (Index curve = sizeOf(strikes_.fronts); curve < strikes_.curves.size(); ++curve) {
            strikes_.fronts.push_back(
                {strikes_.curves[curve].keys, curve, curve, sizeOf(members_), noIndex, nearest, furthest});
        }
    };
    for (Index i = piece.firstFront; i < piece.endFront; ++i) {
        const Front& front = visibility_->occluders.fronts[i];
        clipToArea(front, strikes_.curves);
        addFronts(front.nearest, front.furthest);
    }
    if (region.starShaped) {
        return;
    }
    // A ray that is already inside the piece strikes it on entering the area.
    if (const Solid solid = visibility_->solidOf(piece); !solid.isThin()) {
        outline_.clear();
        traceWhole(strikes_.view, solid, outline_);
        for (const Curve& rim : region.outline) {
            if (rim.radius >= 0) {
                clipInside(strikes_.view, rim, outline_, cuts_, strikes_.curves);
            }
        }
        addFronts(0, static_cast<float>(region.reach));
    }
}

/// Adds the rays of a range that strike a piece on `curve`.
void ExposureIntegrator::addStrike(const Piece& piece, Self self, const Curve& curve, Range range, Sums& sums) {
    const RayIntegral alone = integralOn(visibility_->occluders.view, strength_, curve, range);
    sums.alone.add(alone);
    if (piece.engulfs) {
        sums.lit.add(alone);
    }
    for (Index i = piece.firstFront; i < piece.endFront; ++i) {
        addLit(visibility_->occluders.fronts[i], self, curve, range, alone, sums.lit);
    }
}

void ExposureIntegrator::addLit(const Front& front, Self self, const Curve& curve, Range range,
                                const RayIntegral& alone, RayIntegral& lit) {
    findLit(front, self, range.within(front.keys));
    for (const Range part : lit_) {
        if (!visibility_->translucent.empty()) {
            addShaded(front, curve, part, lit);
        } else if (part.begin == range.begin && part.end == range.end) {
            lit.add(alone, visibility_->escaping);
        } else {
            lit.add(integralOn(visibility_->occluders.view, strength_, curve, part), visibility_->escaping);
        }
    }
}

/// Fills `lit_` with the parts of a range in which no opaque cover hides a front.
void ExposureIntegrator::findLit(const Front& front, Self self, Range range) {
    lit_.clear();
    const OccluderSet& occluders = visibility_->occluders;
    const Piece& piece = visibility_->pieces[front.piece];
    const bool ownSpansOnly = piece.opaque && self == Self::piece;
    if (range.empty() || (ownSpansOnly && front.firstSpan == noIndex)) {
        return;
    }
    const auto light = [this](Range part) {
        if (!lit_.empty() && lit_.back().end == part.begin) {
            lit_.back().end = part.end;
        } else if (!part.empty()) {
            lit_.push_back(part);
        }
    };
    const std::vector<Span>& spans = visibility_->spans;
    Index i = ownSpansOnly ? front.firstSpan : visibility_->spanAt(range.begin);
    for (; i < spans.size() && spans[i].keys.begin < range.end; ++i) {
        Range shared = spans[i].keys.within(range);
        if (shared.empty() || spans[i].front == Span::outside) {
            continue;
        }
        if (spans[i].front == Span::open) {
            light(shared);
            continue;
        }
        const Front& cover = occluders.fronts[spans[i].front];
        if (cover.piece == front.piece ||
            (self == Self::body && same(visibility_->pieces[cover.piece].body, piece.body))) {
            light(shared);
        } else if (!piece.opaque) {
            occluders.whereHiding(cover, front, shared, [&](Range hidden) {
                light({shared.begin, hidden.begin});
                shared.begin = hidden.end;
            });
            light(shared);
        }
    }
}

/// Fills `shadows_` with the translucent fronts that the rays of a range cross before they reach a front, pane by pane.
void ExposureIntegrator::findShadows(const Front& front, Range range) {
    const OccluderSet& occluders = visibility_->occluders;
    const std::vector<TranslucentFront>& translucent = visibility_->translucent;
    shadows_.clear();
    const auto isBefore = [&](const TranslucentFront& pane) { return pane.highestKey <= range.begin; };
    for (auto pane = std::partition_point(translucent.begin(), translucent.end(), isBefore); pane != translucent.end();
         ++pane) {
        const Front& cover = occluders.fronts[pane->front];
        if (cover.keys.begin >= range.end) {
            break;
        }
        if (const Range shared = cover.keys.within(range); !shared.empty() && cover.piece != front.piece) {
            occluders.whereHiding(cover, front, shared, [&](Range shaded) { shadows_.push_back({&*pane, shaded}); });
        }
    }
    std::sort(shadows_.begin(), shadows_.end(), [](const Shadow& a, const Shadow& b) {
        return std::tuple{a.translucent->pane, a.keys.begin, a.keys.end} <
               std::tuple{b.translucent->pane, b.keys.begin, b.keys.end};
    });
}

/// Adds the rays of a range, each weakened once by every pane that it crosses before it reaches a front.
void ExposureIntegrator::addShaded(const Front& front, const Curve& curve, Range range, RayIntegral& lit) {
    findShadows(front, range);
    shades_.assign({{range.end, 0, 0}});
    const TranslucentFront* last = nullptr;
    for (const auto& [translucent, keys] : shadows_) {
        if (last != nullptr && last->pane == translucent->pane && keys.begin <= shades_.back().key) {
            shades_.back().key = std::max(shades_.back().key, keys.end);
        } else {
            shades_.push_back({keys.begin, translucent->logTransmission, 1});
            shades_.push_back({keys.end, -translucent->logTransmission, -1});
        }
        last = translucent;
    }
    std::sort(shades_.begin(), shades_.end(), [](const ShadeEdge& a, const ShadeEdge& b) {
        return std::pair{a.key, a.logTransmission} < std::pair{b.key, b.logTransmission};
    });
    ShadeEdge now{range.begin, 0, 0};
    for (const ShadeEdge& edge : shades_) {
        if (edge.key > now.key) {
            const double share = now.panes > 0 ? portable::exp(now.logTransmission) : 1;
            lit.add(integralOn(visibility_->occluders.view, strength_, curve, {now.key, edge.key}),
                    share * visibility_->escaping);
        }
        now = {edge.key, now.logTransmission + edge.logTransmission, now.panes + edge.panes};
    }
}

} // namespace knack::inline KNACK_PORT::detail::blast
