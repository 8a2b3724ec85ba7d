#include "runtime/lookahead/body_selection.hpp"
#include "runtime/lookahead/simulation.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Shapes this near to a moving body, in metres, must be in the copy: far more than any contact's reach.
constexpr Metres neededMargin{0.25f};

} // namespace

Mechanics* CopiedSimulation::begin() {
    close();
    world_ = port::copyWorld(live().context.world);
    if (!port::isValid(world_)) {
        return nullptr;
    }
    mechanics_.emplace(world_);
    adoptTables();
    callbackProxy_.emplace(live().context.hook, Core::of(*mechanics_).context.hook, watchList(), nullptr);
    for (const Body body : request_.bodies) {
        copyOf(body);
    }
    if (request_.vicinity) {
        copyAllIn(*request_.vicinity);
    }
    finishBodies();
    findContacts();
    return &*mechanics_;
}

// Without contacts, nothing would stand on anything until the first step, and a heap would wake layer by layer.
void CopiedSimulation::findContacts() {
    for (const Mover& mover : movers_) {
        port::wake(mover.body);
        port::setVelocity(mover.body, {0, 0});
        port::setSpin(mover.body, 0);
    }
    port::findContacts(world_, Core::of(*mechanics_).context.hook);
    for (const Mover& mover : movers_) {
        if (!port::isAwake(remap().bodies.originalOf(mover.body))) {
            port::putToSleep(mover.body);
        }
    }
    for (const Mover& mover : movers_) {
        if (const Body original = remap().bodies.originalOf(mover.body); port::isAwake(original)) {
            port::wake(mover.body);
            port::setVelocity(mover.body, port::velocityOf(original));
            port::setSpin(mover.body, port::spinOf(original));
        }
    }
}

void CopiedSimulation::adoptTables() {
    Core& core = Core::of(*mechanics_);
    std::swap(core.oneWay.tables, spare_);
    portableTablesOf(core) = portableTablesOf(live());
    core.context.registry.moveTo(world_);
    core.context.worldToken = live().context.worldToken;
    if (live().projectiles.veto()) {
        static_cast<void>(core.projectiles.setVeto([this](const Impact& impact) { return askVeto(impact); }));
    }
}

knack::Ruling CopiedSimulation::askVeto(Impact impact) const {
    impact.body = remap().bodies.forGame(impact.body);
    impact.target = remap().bodies.forGame(impact.target);
    impact.shape = remap().shapes.forGame(impact.shape);
    return live().context.hook.trap().ask(Ruling::allow, [&] { return live().projectiles.veto()(impact); });
}

void CopiedSimulation::step() {
    if (request_.vicinity) {
        grow();
    }
    Core& core = Core::of(*mechanics_);
    core.beforeStep();
    core.context.hook.step(core.context.stepping);
    core.afterStep();
    callbackProxy_->afterStep();
}

// With its registry emptied, Knack has nothing to put back in a world that is about to go.
void CopiedSimulation::close() {
    if (mechanics_) {
        Core& core = Core::of(*mechanics_);
        core.context.registry.moveTo(world_);
        callbackProxy_.reset();
        core.detach();
        std::swap(core.oneWay.tables, spare_);
        mechanics_.reset();
        port::destroyWorld(world_);
    }
    remap().clear();
    whole_.clear();
    movers_.clear();
}

Body CopiedSimulation::copyOf(Body original) {
    if (remap().bodies.knows(original)) {
        return remap().bodies.simulatedOf(original);
    }
    const Body copy = port::copyBody(original, world_);
    remap().bodies.add(original, copy);
    if (const BodyRecord* record = live().context.registry.find(original)) {
        Core::of(*mechanics_).context.registry.bind(record->self, copy);
    }
    if (const PoseRecord* past = live().context.history.find(original)) {
        Core::of(*mechanics_).context.history.adopt(copy, *past);
    }
    unfinished_.push_back(original);
    return copy;
}

void CopiedSimulation::copyShape(Shape original) {
    if (remap().shapes.knows(original)) {
        return;
    }
    const Body body = remap().bodies.simulatedOf(port::bodyOf(original));
    if (!port::isValid(world_, body)) {
        return;
    }
    const Shape copy = port::copyShape(original, body);
    remap().shapes.add(original, copy);
    if (const ShapeRecord* record = live().context.registry.find(original)) {
        Core::of(*mechanics_).context.registry.bind(record->self, copy);
        wantRestOfProjectile(*record);
    }
}

// A stuck projectile needs the shape that holds it, and a host with a merged one needs that one's disabled body.
void CopiedSimulation::wantRestOfProjectile(const ShapeRecord& record) {
    const Slot slot = record.roles[ShapeRole::projectile];
    const SlotTable<ProjectileRow>& projectiles = live().projectiles.tables.projectiles;
    if (!projectiles.isUsed(slot) || !projectiles[slot].stuck) {
        return;
    }
    wanted_.push_back(live().context.registry.shape(projectiles[slot].stuck->shape));
    for (const ProjectilePiece& piece : projectiles[slot].pieces) {
        wanted_.push_back(live().context.registry.shape(piece.shape));
        wanted_.push_back(live().context.registry.shape(piece.copy));
    }
}

void CopiedSimulation::copyShapesOf(Body original) {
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
void CopiedSimulation::copyWithBody(Shape original) {
    const Body body = port::bodyOf(original);
    copyOf(body);
    if (port::kindOf(body) == BodyKind::fixed) {
        copyShape(original);
    }
}

void CopiedSimulation::copyAllIn(const Box& box) {
    port::query(live().context.world, box, [this](Part part) {
        copyWithBody(part.shape);
        return true;
    });
}

void CopiedSimulation::finishBody(Body original) {
    const bool moves = port::kindOf(original) != BodyKind::fixed;
    if (moves || !request_.vicinity) {
        copyShapesOf(original);
    }
    if (moves) {
        const Body copy = remap().bodies.simulatedOf(original);
        port::finishBody(original, copy);
        port::listJoints(original, joints_);
        port::forEachJointed(original, [this](Body other, bool /*collide*/) { copyOf(other); });
        movers_.push_back({copy, request_.vicinity.value_or(Box{})});
    }
}

// Each piece of work may add more of either kind.
void CopiedSimulation::finishBodies() {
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
        port::copyJoint(joint, world_, remap());
    }
}

void CopiedSimulation::grow() {
    const float timeStep = Core::of(*mechanics_).context.stepping.timeStep;
    for (std::size_t i = 0; i < movers_.size(); ++i) { // NOLINT(modernize-loop-convert): finishBodies() adds to it
        const Body body = movers_[i].body;
        if (!port::isValid(world_, body) || !port::isAwake(body)) {
            continue;
        }
        // A sleeper that this body may wake needs its own ground in the same step, so look twice as far.
        const Box bounds = port::quickBoundsOf(body);
        const float margin = neededMargin + 2 * timeStep * fastestSpeedOf(body, bounds);
        if (!contains(movers_[i].covered, grown(bounds, margin))) {
            movers_[i].covered = grown(bounds, 4 * margin);
            copyAllIn(movers_[i].covered);
            finishBodies();
        }
    }
}

void CopiedSimulation::admit(Body original) {
    if (port::isValid(live().context.world, original)) {
        copyOf(original);
        if (port::kindOf(original) == BodyKind::fixed) {
            copyShapesOf(original);
        }
        finishBodies();
    }
}

void CopiedSimulation::admit(Shape original) {
    if (port::isValid(live().context.world, original)) {
        copyWithBody(original);
        finishBodies();
    }
}

void CopiedSimulation::admit(Joint original) {
    if (!remap().joints.knows(original) && port::hasJoint(live().context.world, original)) {
        for (const Body body : port::bodiesOf(original)) {
            copyOf(body);
        }
        finishBodies();
    }
}

bool CopiedSimulation::includes(Body original) const {
    return port::isValid(world_, remap().bodies.simulatedOf(original));
}

void CopiedSimulation::watch(Body simulated) {
    if (request_.vicinity && isNone(remap().bodies.originalOf(simulated))) {
        movers_.push_back({simulated, *request_.vicinity});
    }
}

} // namespace knack::inline KNACK_PORT::detail
