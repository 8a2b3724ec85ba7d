#include "lookahead/reach.hpp"
#include "lookahead/stage.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Shapes this near to a moving body, in metres, must be in the copy: far more than any contact's reach.
constexpr float neededMargin = 0.25f;

bool encloses(const Box& outer, const Box& inner) {
    return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y && inner.upper.x <= outer.upper.x &&
           inner.upper.y <= outer.upper.y;
}

} // namespace

Mechanics* CopyStage::begin() {
    close();
    world_ = port::copyWorld(live().context.world);
    if (!port::isValid(world_)) {
        return nullptr;
    }
    mechanics_.emplace(world_);
    adoptTables();
    onlooker_.emplace(live().context.hook, Core::of(*mechanics_).context.hook, audience(), nullptr);
    for (const Body body : cast_.bodies) {
        copyOf(body);
    }
    if (cast_.vicinity) {
        copyAllIn(*cast_.vicinity);
    }
    finishBodies();
    findContacts();
    return &*mechanics_;
}

// Without contacts, nothing would stand on anything until the first step, and a heap would wake layer by layer.
void CopyStage::findContacts() {
    for (const Mover& mover : movers_) {
        port::wake(mover.body);
        port::setVelocity(mover.body, {0, 0});
        port::setSpin(mover.body, 0);
    }
    port::findContacts(world_, Core::of(*mechanics_).context.hook);
    for (const Mover& mover : movers_) {
        if (!port::isAwake(twins().bodies.originalOf(mover.body))) {
            port::putToSleep(mover.body);
        }
    }
    for (const Mover& mover : movers_) {
        if (const Body original = twins().bodies.originalOf(mover.body); port::isAwake(original)) {
            port::wake(mover.body);
            port::setVelocity(mover.body, port::velocityOf(original));
            port::setSpin(mover.body, port::spinOf(original));
        }
    }
}

void CopyStage::adoptTables() {
    Core& core = Core::of(*mechanics_);
    std::swap(core.oneWay.tables, spare_);
    portableTablesOf(core) = portableTablesOf(live());
    core.context.registry.moveTo(world_);
    core.context.worldToken = live().context.worldToken;
    if (live().projectiles.veto()) {
        static_cast<void>(core.projectiles.setVeto([this](const Impact& impact) { return askVeto(impact); }));
    }
}

knack::Ruling CopyStage::askVeto(Impact impact) const {
    impact.body = twins().bodies.forGame(impact.body);
    impact.target = twins().bodies.forGame(impact.target);
    impact.shape = twins().shapes.forGame(impact.shape);
    return live().context.hook.trap().ask(Ruling::allow, [&] { return live().projectiles.veto()(impact); });
}

void CopyStage::step() {
    if (cast_.vicinity) {
        grow();
    }
    Core& core = Core::of(*mechanics_);
    core.beforeStep();
    core.context.hook.step(core.context.stepping);
    core.afterStep();
    onlooker_->afterStep();
}

// With its registry emptied, Knack has nothing to put back in a world that is about to go.
void CopyStage::close() {
    if (mechanics_) {
        Core& core = Core::of(*mechanics_);
        core.context.registry.moveTo(world_);
        onlooker_.reset();
        core.detach();
        std::swap(core.oneWay.tables, spare_);
        mechanics_.reset();
        port::destroyWorld(world_);
    }
    twins().clear();
    whole_.clear();
    movers_.clear();
}

Body CopyStage::copyOf(Body original) {
    if (twins().bodies.knows(original)) {
        return twins().bodies.simulatedOf(original);
    }
    const Body copy = port::copyBody(original, world_);
    twins().bodies.add(original, copy);
    if (const BodyRecord* record = live().context.registry.find(original)) {
        Core::of(*mechanics_).context.registry.bind(record->self, copy);
    }
    if (const PoseRecord* past = live().context.history.find(original)) {
        Core::of(*mechanics_).context.history.adopt(copy, *past);
    }
    unfinished_.push_back(original);
    return copy;
}

void CopyStage::copyShape(Shape original) {
    if (twins().shapes.knows(original)) {
        return;
    }
    const Body body = twins().bodies.simulatedOf(port::bodyOf(original));
    if (!port::isValid(world_, body)) {
        return;
    }
    const Shape copy = port::copyShape(original, body);
    twins().shapes.add(original, copy);
    if (const ShapeRecord* record = live().context.registry.find(original)) {
        Core::of(*mechanics_).context.registry.bind(record->self, copy);
        wantRestOfProjectile(*record);
    }
}

// A stuck projectile needs the shape that holds it, and a host with a merged one needs that one's disabled body.
void CopyStage::wantRestOfProjectile(const ShapeRecord& record) {
    const Slot slot = record.roles[ShapeRole::projectile];
    const SlotTable<ProjectileRow>& projectiles = live().projectiles.tables.projectiles;
    if (!projectiles.isUsed(slot) || !projectiles[slot].grip) {
        return;
    }
    wanted_.push_back(live().context.registry.shape(projectiles[slot].grip->shape));
    for (const ProjectilePiece& piece : projectiles[slot].pieces) {
        wanted_.push_back(live().context.registry.shape(piece.shape));
        wanted_.push_back(live().context.registry.shape(piece.copy));
    }
}

void CopyStage::copyShapesOf(Body original) {
    if (whole_.find(port::keyOf(original)) != noSlot) {
        return;
    }
    whole_.insert(port::keyOf(original), 0);
    shapes_.clear();
    ShapesReader::read(live().context.world, original, shapes_);
    for (const Shape shape : shapes_) {
        copyShape(shape);
    }
}

// A whole level may be one static body, so of those only the shapes that are needed are copied.
void CopyStage::copyWithBody(Shape original) {
    const Body body = port::bodyOf(original);
    copyOf(body);
    if (port::kindOf(body) == BodyKind::fixed) {
        copyShape(original);
    }
}

void CopyStage::copyAllIn(const Box& box) {
    port::query(live().context.world, box, [this](Part part) {
        copyWithBody(part.shape);
        return true;
    });
}

void CopyStage::finishBody(Body original) {
    const bool moves = port::kindOf(original) != BodyKind::fixed;
    if (moves || !cast_.vicinity) {
        copyShapesOf(original);
    }
    if (moves) {
        const Body copy = twins().bodies.simulatedOf(original);
        port::finishBody(original, copy);
        port::listJoints(original, joints_);
        port::forEachJointed(original, [this](Body other, bool /*collide*/) { copyOf(other); });
        movers_.push_back({copy, cast_.vicinity.value_or(Box{})});
    }
}

// Each piece of work may add more of either kind.
void CopyStage::finishBodies() {
    joints_.clear();
    for (std::size_t body = 0, shape = 0; body < unfinished_.size() || shape < wanted_.size();) {
        if (body < unfinished_.size()) {
            finishBody(unfinished_[body++]);
        } else if (const Shape next = wanted_[shape++]; !isNone(next)) {
            copyWithBody(next);
        }
    }
    unfinished_.clear();
    wanted_.clear();
    for (const Joint joint : joints_) {
        port::copyJoint(joint, world_, twins());
    }
}

void CopyStage::grow() {
    const float timeStep = Core::of(*mechanics_).context.stepping.timeStep;
    for (std::size_t i = 0; i < movers_.size(); ++i) { // NOLINT(modernize-loop-convert): finishBodies() adds to it
        const Body body = movers_[i].body;
        if (!port::isValid(world_, body) || !port::isAwake(body)) {
            continue;
        }
        // A sleeper that this body may wake needs its own ground in the same step, so look twice as far.
        const Box bounds = port::quickBoundsOf(body);
        const float margin = neededMargin + 2 * timeStep * fastestSpeedOf(body, bounds);
        if (!encloses(movers_[i].covered, grown(bounds, margin))) {
            movers_[i].covered = grown(bounds, 4 * margin);
            copyAllIn(movers_[i].covered);
            finishBodies();
        }
    }
}

void CopyStage::admit(Body original) {
    if (port::isValid(live().context.world, original)) {
        copyOf(original);
        if (port::kindOf(original) == BodyKind::fixed) {
            copyShapesOf(original);
        }
        finishBodies();
    }
}

void CopyStage::admit(Shape original) {
    if (port::isValid(live().context.world, original)) {
        copyWithBody(original);
        finishBodies();
    }
}

void CopyStage::admit(Joint original) {
    if (!twins().joints.knows(original) && port::hasJoint(live().context.world, original)) {
        for (const Body body : port::bodiesOf(original)) {
            copyOf(body);
        }
        finishBodies();
    }
}

bool CopyStage::includes(Body original) const {
    return port::isValid(world_, twins().bodies.simulatedOf(original));
}

void CopyStage::watch(Body simulated) {
    if (cast_.vicinity && isNone(twins().bodies.originalOf(simulated))) {
        movers_.push_back({simulated, *cast_.vicinity});
    }
}

} // namespace knack::inline KNACK_PORT::detail
