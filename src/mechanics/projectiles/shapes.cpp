#include "mechanics/projectiles/shapes.hpp"

namespace knack::inline KNACK_PORT::detail {

std::optional<Box> solidBoundsOf(Body body) {
    std::optional<Box> bounds;
    forEachSolidPart(body, [&](Part part) {
        const Box box = boundsOf(port::convexOf(part));
        bounds = merged(bounds.value_or(box), box);
    });
    return bounds;
}

void readPieces(Context& context, Slot slot, ProjectileRow& row) {
    Registry& registry = context.registry;
    const Body body = registry.body(row.body);
    dropPieces(registry, row);
    port::forEachShape(body, [&](Shape shape) {
        // What has been merged into this body stays the other projectile's.
        if (registry.slotOf(shape, ShapeRole::projectile) == noSlot) {
            ShapeRecord& record = registry.track(shape);
            record.roles[ShapeRole::projectile] = slot;
            row.pieces.push_back({record.self});
        }
    });
    row.bounds = solidBoundsOf(body).value_or(Box{});
    setListening(registry, row, row.needsListening());
}

bool hasLostPiece(const Registry& registry, const ProjectileRow& row) {
    return row.pieces.empty() || std::any_of(row.pieces.begin(), row.pieces.end(), [&](const ProjectilePiece& piece) {
               return isNone(registry.shape(piece.shape));
           });
}

void dropPieces(Registry& registry, ProjectileRow& row) {
    setListening(registry, row, false);
    for (const ProjectilePiece& piece : row.pieces) {
        if (ShapeRecord* record = registry.record(piece.shape)) {
            record->roles[ShapeRole::projectile] = noSlot;
        }
    }
    row.pieces.clear();
}

void setListening(Registry& registry, ProjectileRow& row, bool listening) {
    if (row.listening == listening) {
        return;
    }
    row.listening = listening;
    for (const ProjectilePiece& piece : row.pieces) {
        if (listening) {
            registry.listen(piece.active());
        } else {
            registry.stopListening(piece.active());
        }
    }
}

void setTangible(Registry& registry, ProjectileRow& row, bool tangible) {
    for (ProjectilePiece& piece : row.pieces) {
        const Shape shape = registry.shape(piece.active());
        if (isNone(shape) || port::isSensor(shape) || registry.record(piece.active())->intangible != tangible) {
            continue;
        }
        registry.record(piece.active())->intangible = !tangible;
        const Filter filter = port::filterOf(shape);
        if (!tangible) {
            piece.filter = filter;
            if (!row.options.sensed) { // Otherwise only pre-solve keeps it out of collisions.
                port::setFilter(shape, {filter.category, port::emptyMask(), std::min(filter.group, 0)});
            }
        } else if (filter.mask == port::emptyMask()) { // Otherwise the game has set a filter since, which stays.
            port::setFilter(shape, {filter.category, piece.filter.mask, piece.filter.group});
        }
    }
}

void wakeAroundPieces(const Context& context, const ProjectileRow& row) {
    for (const ProjectilePiece& piece : row.pieces) {
        if (const Shape shape = context.registry.shape(piece.active()); !isNone(shape)) {
            context.wakeAround(shape);
        }
    }
}

const Passage* findPassage(const ProjectileRow& row, const ShapeRecord* record, int child) {
    for (const Passage& passage : row.passages) {
        if (record != nullptr && passage.shape == record->self && passage.child == child) {
            return &passage;
        }
    }
    return nullptr;
}

void appendPassages(const Registry& registry, const ProjectileRow& row, std::vector<Passing>& out) {
    for (const Passage& passage : row.passages) {
        if (const Shape shape = registry.shape(passage.shape); !isNone(shape)) {
            out.push_back({{shape, passage.child}, passage.entry});
        }
    }
}

void beginPassage(Registry& registry, ProjectileRow& row, Part part, Vec2 entry) {
    const ShapeRecord& record = registry.track(part.shape);
    if (findPassage(row, &record, part.child) == nullptr) {
        row.passages.push_back({record.self, part.child, entry});
        setListening(registry, row, true);
    }
}

} // namespace knack::inline KNACK_PORT::detail
