#include "mechanics/blasts/exposure_integrator.hpp"

#include "math/surface_point.hpp"
#include "mechanics/blasts/sunk_points.hpp"
#include "world/near_side.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

void ExposureIntegrator::integrate(const BlastQuery& query, Visibility& visibility) {
    query_ = &query;
    visibility_ = &visibility;
    strength_ = {query.options, visibility.region.reach};
    impulsePerSpread_ = visibility.region.spread > 0 ? query.options.impulse / visibility.region.spread : 0;
    strikes_.view = visibility.occluders.view;
    unsorted_.clear();
    firstShapeHits_.clear();
    shapeHits.clear();
    groupedBodies_.clear();
    groupOfBody_.clear();

    for (const Piece& piece : visibility.pieces) {
        if (!piece.target || (piece.opaque && !piece.seen && !piece.engulfs)) {
            continue;
        }
        if (visibility.region.starShaped && !piece.engulfs && port::hasFewParts(piece.body, 1)) {
            integrateSingle(piece);
        } else if (groupOfBody_.find(port::keyOf(piece.body)) == noSlot) {
            groupOfBody_.insert(port::keyOf(piece.body), sizeOf(groupedBodies_));
            groupedBodies_.push_back(piece.body);
        }
    }
    if (!groupedBodies_.empty()) {
        integrateGroups();
    }
    finish();
}

/// The common case: one convex piece, which can't hide itself.
void ExposureIntegrator::integrateSingle(const Piece& piece) {
    Sums sums;
    for (Index i = piece.firstFront; i < piece.endFront; ++i) {
        const Front& front = visibility_->occluders.fronts[i];
        std::span<const Curve> strikes{&visibility_->occluders.curves[front.firstCurve],
                                       front.lastCurve - front.firstCurve + 1};
        const bool cut = front.furthest >= visibility_->region.clearDepth;
        if (cut) {
            clipped_.clear();
            clipToArea(front, clipped_);
            strikes = clipped_;
        }
        if (visibility_->translucent.empty() && visibility_->escaping == 1) {
            findLit(front, Self::piece, front.keys);
            const bool wholeLines = !cut && front.keys.begin > wholeTurn.begin && front.keys.end < wholeTurn.end;
            integralAlong(visibility_->occluders.view, strength_, strikes, wholeLines, lit_, sums);
            continue;
        }
        for (const Curve& curve : strikes) {
            const RayIntegral alone = integralOn(visibility_->occluders.view, strength_, curve, curve.keys);
            sums.alone.add(alone);
            addLit(front, Self::piece, curve, curve.keys, alone, sums.lit);
        }
    }
    sums.nearestPiece = static_cast<Index>(&piece - visibility_->pieces.data());
    if (isStruck(sums)) {
        addShapeHit(piece.part.shape, sums, sums.lit.push);
        addHit(piece.body, sums, sizeOf(shapeHits) - 1);
    }
}

/// Links the candidates of each grouped body, nearest first. Hidden ones count too, towards what it would get alone.
void ExposureIntegrator::integrateGroups() {
    candidates_ = visibility_->gatherBodies(query_->context.world, groupOfBody_, groupedBodies_);
    groups_.assign(groupedBodies_.size(), noIndex);
    nextInGroup_.resize(candidates_.size());
    for (Index i = sizeOf(candidates_); i-- > 0;) {
        Index& first = groups_[groupOfBody_.find(port::keyOf(port::bodyOf(candidates_[i].part.shape)))];
        nextInGroup_[i] = first;
        first = i;
    }
    for (const Index first : groups_) {
        integrateGroup(first);
    }
}

/// Fills `members_` with a body's pieces, and `own_` with their strikes.
void ExposureIntegrator::enlist(Index firstCandidate) {
    members_.clear();
    memberOfShape_.clear();
    strikes_.curves.clear();
    strikes_.fronts.clear();
    std::size_t count = 0;
    for (Index i = firstCandidate; i != noIndex; i = nextInGroup_[i]) {
        ++count;
    }
    const Region& region = visibility_->region;
    own_.reset(region.keys, {&region.keys, 1}, region.reach, count);
    for (Index i = firstCandidate; i != noIndex; i = nextInGroup_[i]) {
        const Candidate& candidate = candidates_[i];
        Index piece = visibility_->pieceOf(candidate.part);
        const bool whole = port::childCount(candidate.part.shape) == 1;
        Role role;
        if (piece == noIndex && !(whole && own_.hides(candidate.keys(), candidate.nearest))) {
            piece = visibility_->read(*query_, candidate, role);
        }
        if (piece == noIndex || !visibility_->pieces[piece].target) {
            continue;
        }
        Index shape = whole ? sizeOf(members_) : memberOfShape_.find(port::keyOf(candidate.part.shape));
        if (shape == noSlot) {
            memberOfShape_.insert(port::keyOf(candidate.part.shape), shape = sizeOf(members_));
        }
        const Index firstStrike = sizeOf(strikes_.fronts);
        traceStrikes(piece);
        members_.push_back({shape, piece, firstStrike, sizeOf(strikes_.fronts), {0, 0}});
        for (Index strike = firstStrike; strike < strikes_.fronts.size(); ++strike) {
            own_.insert(strikes_, strike);
        }
    }
}

/// Sums the nearest strikes in `own_`. Each member of `credited`, if there are any, gets its part of the push.
Sums ExposureIntegrator::sumUp(std::span<Member> credited, Self self) {
    Sums sums;
    own_.list(ownSpans_);
    for (const Span& span : ownSpans_) {
        if (span.hasFront()) {
            const Index member = strikes_.fronts[span.front].piece;
            const Vec2d before = sums.lit.push;
            const double nearestBefore = sums.lit.nearestRank;
            addStrike(visibility_->pieces[members_[member].piece], self, strikes_.curves[span.front], span.keys, sums);
            sums.nearestPiece = sums.lit.nearestRank < nearestBefore ? members_[member].piece : sums.nearestPiece;
            if (!credited.empty()) {
                credited[member].push = credited[member].push + (sums.lit.push - before);
            }
        }
    }
    return sums;
}

void ExposureIntegrator::integrateGroup(Index firstCandidate) {
    enlist(firstCandidate);
    const Region& region = visibility_->region;
    const auto pieceOf = [this](const Member& member) -> const Piece& { return visibility_->pieces[member.piece]; };
    const auto engulfs = [&](const Member& member) { return region.holdsOrigin && pieceOf(member).engulfs; };
    Sums whole;
    if (const auto within = std::find_if(members_.begin(), members_.end(), engulfs); within != members_.end()) {
        whole = sumsWithin(pieceOf(*within));
        within->push = whole.lit.push;
    } else {
        whole = sumUp(members_, Self::body);
    }
    if (!isStruck(whole)) {
        return;
    }
    ofShape_.assign(members_.begin(), members_.end());
    std::sort(ofShape_.begin(), ofShape_.end(), [](const Member& a, const Member& b) {
        return std::pair{a.shape, a.piece} < std::pair{b.shape, b.piece};
    });
    const Index firstShapeHit = sizeOf(shapeHits);
    for (auto first = ofShape_.begin(), end = first; first != ofShape_.end(); first = end) {
        end = std::find_if(first, ofShape_.end(), [&](const Member& member) { return member.shape != first->shape; });
        Vec2d push{0, 0};
        bool reached = false;
        for (auto member = first; member != end; ++member) {
            push = push + member->push;
            reached |= !pieceOf(*member).opaque || pieceOf(*member).seen || pieceOf(*member).engulfs;
        }
        if (!reached && lengthSquared(push) == 0) {
            continue;
        }
        own_.reset(region.keys, {&region.keys, 1}, region.reach, end - first);
        for (auto member = first; member != end; ++member) {
            for (Index strike = member->firstStrike; strike < member->endStrike; ++strike) {
                own_.insert(strikes_, strike);
            }
        }
        Sums sums = engulfs(*first) ? sumsWithin(pieceOf(*first)) : sumUp({}, Self::piece);
        if (!isStruck(sums) && lengthSquared(push) > 0) {
            // Its rays came in through another of the body's shapes: one that is flush with it, or outside the area.
            sums = sumUp({}, Self::body);
        }
        if (isStruck(sums)) {
            addShapeHit(pieceOf(*first).part.shape, sums, push);
        }
    }
    if (shapeHits.size() > firstShapeHit) {
        addHit(pieceOf(members_[0]).body, whole, firstShapeHit);
    }
}

/// Every ray strikes at once. All round, their pushes would cancel, so it gets the half that it would at its surface.
Sums ExposureIntegrator::sumsWithin(const Piece& piece) const {
    const Region& region = visibility_->region;
    Vec2d push{0, 0};
    for (const Range keys : region.directions) {
        push = push + leftOf(unit(directionOf(keys.begin)) - unit(directionOf(keys.end)));
    }
    if (region.isAllRound()) {
        push = 2 * widened(pushFromWithin(piece.part, visibility_->depenetration.origin()));
    }
    const double strength = strength_.at(0.0f).floats()[0];
    const RayIntegral all{
        strength * region.spread, strength * push, std::numeric_limits<double>::infinity(), {0, 0}, 0};
    return {all, all};
}

/// A sliver that shows past cover by no more than a rounding error is no hit. Nor is one that has sunk through it.
bool ExposureIntegrator::isStruck(const Sums& sums) const {
    if (sums.lit.weight <= 0) {
        return false;
    }
    if (sums.lit.width > 0.5 * sums.alone.width || sums.lit.width == sums.alone.width) {
        return true;
    }
    const double widestSunk = 5 * restingDepth; // What a corner of 135° cuts from a face that rests on it.
    const View& view = visibility_->occluders.view;
    const double depth = std::sqrt(std::abs(sums.lit.nearestRank));
    const double width = sums.lit.width * (view.parallel ? 1 : depth);
    if (width <= visibility_->seamAt(depth)) {
        return false;
    }
    const Vec2d start = view.parallel ? Vec2d{0, sums.lit.nearest.y} : Vec2d{0, 0};
    return width > widestSunk || !visibility_->hasLines || sums.nearestPiece == noIndex ||
           !hasSunkThroughWall(*query_, visibility_->pieces[sums.nearestPiece].part, view.toWorld(sums.lit.nearest),
                               view.toWorld(start));
}

/// The nearest point that is struck. It is often in a corner, so it is drawn back along its ray, by more than rounding.
Vec2 ExposureIntegrator::pointOf(const Sums& sums) const {
    const View& view = visibility_->occluders.view;
    const Vec2d nearest = sums.lit.nearest;
    const double depth = view.depthOf(nearest);
    const double margin = 0.25f * sideMargin(view.toWorld(nearest));
    if (depth <= margin) {
        return view.toWorld(nearest);
    }
    const Vec2d heading = view.parallel ? Vec2d{1, 0} : (1 / depth) * nearest;
    Vec2 point = view.toWorld(nearest - margin * heading);
    const Vec2 back = -narrowed(rotate(view.axis, heading));
    if (sums.nearestPiece != noIndex && visibility_->pieces[sums.nearestPiece].isLine) {
        const Piece& piece = visibility_->pieces[sums.nearestPiece];
        point = surfacePoint(port::convexOf(piece.part), port::transformOf(piece.body), point, back);
    }
    // Where part of the body is hidden, the ray may graze the line that hides it.
    const bool mayGraze = visibility_->hasLines && sums.lit.width < sums.alone.width;
    return mayGraze ? onNearSide(query_->context.world, point + static_cast<float>(depth) * back, point) : point;
}

Vec2d ExposureIntegrator::impulseOf(Vec2d push) const {
    const View& view = visibility_->occluders.view;
    return impulsePerSpread_ * (view.parallel ? push.x * view.axis : push);
}

void ExposureIntegrator::addShapeHit(Shape shape, const Sums& sums, Vec2d push) {
    const auto exposure = static_cast<float>(sums.lit.weight / sums.alone.weight);
    shapeHits.emplace_back() = {shape, std::clamp(exposure, std::numeric_limits<float>::min(), 1.0f),
                                static_cast<float>(std::sqrt(std::max(sums.alone.nearestRank, 0.0))), pointOf(sums),
                                narrowed(impulseOf(push))};
}

void ExposureIntegrator::addHit(Body body, const Sums& sums, Index firstShapeHit) {
    const BlastOptions& options = query_->options;
    const View& view = visibility_->occluders.view;
    const bool touched =
        visibility_->depenetration.touches(body) && visibility_->region.holdsOrigin && visibility_->region.isAllRound();
    const float distance = touched ? 0 : static_cast<float>(std::sqrt(std::max(sums.alone.nearestRank, 0.0)));
    const float exposure =
        std::clamp(static_cast<float>(sums.lit.weight / sums.alone.weight), std::numeric_limits<float>::min(), 1.0f);
    // Every radial ray acts along a line through the origin, so their torque is that of their sum acting there.
    const Vec2d centre = view.fromWorld(port::centreOf(body));
    const Vec2d push = sums.lit.push;
    double torque = impulsePerSpread_ * (view.parallel ? centre.y * push.x - push.y : cross(push, centre));
    Vec2d impulse = impulseOf(push);
    if (options.maxSpeed && port::isDynamic(body)) {
        const double most = double{*options.maxSpeed} * port::massOf(body);
        const double scale = length(impulse) > most ? most / length(impulse) : 1;
        impulse = scale * impulse;
        torque *= scale;
        for (Index i = firstShapeHit; i < shapeHits.size(); ++i) {
            shapeHits[i].impulse *= static_cast<float>(scale);
        }
    }
    firstShapeHits_.push_back(firstShapeHit);
    unsorted_.emplace_back() = {body,
                                exposure,
                                distance,
                                options.damage * strength_.at(distance).floats()[0] * exposure,
                                shapeHits.size() == firstShapeHit + 1 ? shapeHits.back().point : pointOf(sums),
                                narrowed(impulse),
                                static_cast<float>(torque),
                                {},
                                options.shot,
                                options.weapon,
                                options.owner};
}

void ExposureIntegrator::finish() {
    firstShapeHits_.push_back(sizeOf(shapeHits));
    hits.clear();
    const auto distanceOf = [this](Index i) { return unsorted_[i].distance; };
    for (const Index i :
         nearestFirst_.sortExactly(sizeOf(unsorted_), static_cast<float>(visibility_->region.reach), distanceOf)) {
        hits.push_back(unsorted_[i]);
        hits.back().shapes = {shapeHits.data() + firstShapeHits_[i], firstShapeHits_[i + 1] - firstShapeHits_[i]};
    }
}

} // namespace knack::inline KNACK_PORT::detail::blast
