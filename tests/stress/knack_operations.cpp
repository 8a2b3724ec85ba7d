// What the game asks of Knack.

#include "stress/random_game.hpp"

namespace stress {

using namespace knack;

void RandomGame::act() {
    switch (random_.integer(-4, 19)) {
    case -4: useFields(); break;
    case -3: useQueries(); break;
    case -2:
    case -1: useCharacters(); break;
    case 0:
    case 1: useOneWay(); break;
    case 2:
    case 3: useSurfaces(); break;
    case 4:
    case 5: useProjectiles(); break;
    case 6: useBlast(); break;
    case 7: usePreview(); break;
    case 8: useTime(); break;
    case 9:
    case 10:
    case 11:
    case 12: step(); break;
    default: changeWorld(); break;
    }
}

void RandomGame::useOneWay() {
    OneWay& oneWay = mechanics_.oneWay();
    const OneWayOptions options{
        .facing = random_.chance() ? Vec2{0, 1} : vector(1),
        .solidArc = value(1, 4),
        .solidEnds = random_.chance(0.2f),
        .categories = random_.pick({allCategories, Categories{1}}),
        .mode = random_.pick({OneWayMode::oneWay, OneWayMode::oneWay, OneWayMode::solid, OneWayMode::open})};
    const Shapes some = anyShapes();
    switch (random_.integer(0, 7)) {
    case 0: call([&] { return oneWay.set(anyOf(platforms_), options); }); break;
    case 1: call([&] { return oneWay.remove(anyOf(platforms_)); }); break;
    case 2: call([&] { return oneWay.dropThrough(anyBody()); }); break;
    case 3: call([&] { return mechanics_.smoothSeams(some, random_.chance(0.7f)); }); break;
    case 4: EXPECT_TRUE(isFinite(attempt([&] { return mechanics_.supportOf(anyBody()); })->velocity)); break;
    default: keep(platforms_, [&] { return oneWay.add(some, options); }); break;
    }
}

SurfaceOptions RandomGame::anySurface() {
    SurfaceOptions options{.speed = value(-5, 5)};
    for (int count = random_.integer(-1, 2); count > 0; --count) {
        const Vec2 range{value(0, 3), value(0, 6)};
        options.regions.push_back({.where = random_.chance() ? byNormal(range.x, range.y) : byPlace(range.x, range.y),
                                   .speed = value(-5, 5),
                                   .friction = value(0, 1),
                                   .restitution = random_.uniform(0, 1),
                                   .maxAcceleration = value(1, 9),
                                   .coasting = random_.chance(0.2f)});
    }
    if (random_.chance(0.2f)) {
        options.profile = {{value(0, 1), value(-2, 2)}, {value(1, 4), value(-2, 2)}};
    }
    return options;
}

void RandomGame::useSurfaces() {
    Surfaces& surfaces = mechanics_.surfaces();
    const SurfaceOptions options = anySurface();
    const SurfaceId id = anyOf(surfaces_);
    const Shape shape = anyShape();
    switch (random_.integer(0, 7)) {
    case 0: call([&] { return surfaces.set(id, options); }); break;
    case 1: call([&] { return surfaces.remove(id); }); break;
    case 2: call([&] { return surfaces.setSpeed(id, options.speed); }); break;
    case 3: EXPECT_TRUE(std::isfinite(*attempt([&] { return surfaces.distance(id); }))); break;
    case 4: EXPECT_TRUE(isFinite(attempt([&] { return surfaces.sample(shape, vector(6)); })->point)); break;
    case 5: call([&] { return mechanics_.forget(shape); }); break;
    default: keep(surfaces_, [&] { return surfaces.add(anyShapes(), options); }); break;
    }
}

ProjectileOptions RandomGame::anyProjectile() {
    return {.drag = value(0, 0.5f),
            .sticking = random_.pick({Sticking::tipFirst, Sticking::anyPart, Sticking::anyPart, Sticking::never}),
            .maxDepth = value(0, 1),
            .attachment = random_.pick({Attachment::weld, Attachment::merge, Attachment::freeze}),
            .solid = random_.chance(),
            .breakForce = random_.chance(0.3f) ? std::optional{value(1, 500)} : std::nullopt,
            .lifetime = random_.chance(0.3f) ? std::optional{value(0.01f, 1)} : std::nullopt,
            .disposal = random_.pick({Disposal::drop, Disposal::destroy}),
            .shooter = random_.chance(0.3f) ? anyBody() : Body{}};
}

void RandomGame::useProjectiles() {
    Projectiles& projectiles = mechanics_.projectiles();
    const ProjectileOptions options = anyProjectile();
    const TargetOptions target{.hardness = value(0, 5), .minSpeed = value(0, 3), .pierceable = random_.chance(0.3f)};
    switch (random_.integer(0, 7)) {
    case 0: call([&] { return projectiles.set(anyOf(projectiles_), options); }); break;
    case 1: call([&] { return projectiles.remove(anyOf(projectiles_)); }); break;
    case 2: call([&] { return projectiles.release(anyOf(projectiles_)); }); break;
    case 3: call([&] { return projectiles.set(anyOf(targets_), target); }); break;
    case 4: call([&] { return projectiles.remove(anyOf(targets_)); }); break;
    case 5: call([&] { return projectiles.setSettings({.maxStuck = random_.integer(0, 20)}); }); break;
    case 6: keep(projectiles_, [&] { return projectiles.add(anyBody(), options); }); break;
    default: keep(targets_, [&] { return projectiles.addTarget(anyShapes(), target); }); break;
    }
}

void RandomGame::useBlast() {
    const float reach = value(0.5f, 10);
    const Vec2 aim = vector(1);
    const std::array areas{disc(reach), cone(reach, aim, value(0.1f, 6)), beam(reach, aim, value(0.1f, 3)),
                           areaOf(anyShape())};
    const BlastOptions options{.origin = vector(6),
                               .area = areas[static_cast<std::size_t>(random_.integer(0, 3))],
                               .impulse = value(-50, 100),
                               .falloff = random_.pick({Falloff::constant, Falloff::linear, Falloff::inverseSquare}),
                               .innerRadius = value(0, 0.4f),
                               .maxSpeed = value(0, 30),
                               .shooter = anyBody()};
    const Shapes some = anyShapes();
    switch (random_.integer(0, 3)) {
    case 0: call([&] { return mechanics_.setBlastTransmission(some, value(0, 1)); }); break;
    case 1: call([&] { return mechanics_.applyBlast(blast_); }); break;
    case 2: call([&] { return mechanics_.blast(options); }); break;
    default:
        if (attempt([&] { return mechanics_.queryBlast(options, blast_); })) {
            for (const BlastHit& hit : blast_.hits()) {
                EXPECT_TRUE(hit.exposure > 0 && hit.exposure <= 1 && isFinite(hit.impulse) &&
                            std::isfinite(hit.damage));
            }
            for (const auto& polygon : blast_.outline()) {
                EXPECT_TRUE(std::all_of(polygon.begin(), polygon.end(), isFinite));
            }
        }
    }
}

void RandomGame::usePreview() {
    const Body body = anyBody();
    const Vec2 velocity = vector(30);
    const PreviewOptions options{
        .steps = 30, .bounces = 2, .ray = random_.chance(0.2f), .moveKinematic = random_.chance()};
    const std::uint64_t before = *mechanics_.stateHash();
    if (attempt([&] { return mechanics_.preview(body, velocity, preview_, options); })) {
        for (const FlightState& state : preview_.path()) {
            EXPECT_TRUE(isFinite(state.centre) && isFinite(state.velocity) && std::isfinite(state.spin));
        }
    }
    const Flight flight{.position = vector(6), .linearDamping = value(0, 1), .force = vector(3)};
    const Vec2 target = vector(6);
    const auto arcs = attempt([&] { return aimWithSpeed(flight, target, value(1, 30), {.maxTime = 5}); });
    EXPECT_TRUE(isFinite(arcs->low.velocity) && isFinite(arcs->high.velocity));
    if (random_.chance(0.2f)) {
        const ClearShotOptions search{
            .aim = {.maxTime = 1}, .attempts = 20, .bounces = 1, .budget = 4, .progress = &searched_};
        const Flight real = *mechanics_.flightOf(body);
        EXPECT_TRUE(isFinite(
            attempt([&] { return mechanics_.findClearShot(body, real, target, 20, preview_, search); })->velocity));
    }
    EXPECT_EQ(*mechanics_.stateHash(), before);
}

void RandomGame::useCharacters() {
    Characters& characters = mechanics_.characters();
    const CharacterOptions options{.runSpeed = value(0, 12),
                                   .jumpHeight = value(0.1f, 4),
                                   .jumpTime = value(0.1f, 1),
                                   .stepHeight = value(0, 0.6f),
                                   .airJumps = random_.integer(0, 2),
                                   .wallSlideSpeed = value(0, 3),
                                   .wallJumpSpeed = value(0, 8),
                                   .crouchHeight = value(0, 1),
                                   .clings = random_.chance(),
                                   .up = random_.chance(0.8f) ? Vec2{0, 0} : vector(1)};
    const CharacterInput input{value(-1, 1), random_.chance(), random_.chance(), value(-1, 1), random_.chance(0.2f)};
    const CharacterId id = anyOf(characters_);
    const Body body = anyBody();
    switch (random_.integer(0, 11)) {
    case 0: call([&] { return characters.set(id, options); }); break;
    case 1: call([&] { return characters.remove(id); }); break;
    case 2: call([&] { return characters.startMove(id, {vector(20), value(0, 0.3f)}); }); break;
    case 3: call([&] { return characters.setLadder(anyShapes(), random_.chance(0.8f)); }); break;
    case 4: EXPECT_TRUE(std::isfinite(attempt([&] { return characters.state(id); })->speed)); break;
    case 5:
    case 6:
    case 7:
        if (mechanics_.isAlive(body)) {
            setFixedRotation(body, true);
        }
        keep(characters_, [&] { return characters.add(body, options); });
        break;
    default: call([&] { return characters.control(id, input); }); break;
    }
}

void RandomGame::useFields() {
    Fields& fields = mechanics_.fields();
    const FieldBlend blend = random_.pick({FieldBlend::add, FieldBlend::replace, FieldBlend::replaceGravity});
    UniformField uniform{
        .acceleration = vector(20), .damping = value(0, 3), .groundFriction = value(0, 3), .blend = blend};
    if (random_.chance()) {
        uniform.wind = vector(10);
    }
    const RadialField radial{value(-20, 20), value(-5, 5), static_cast<RadialFalloff>(random_.integer(0, 3)),
                             value(0, 3)};
    const Water water{value(0, 5), value(0, 2), value(0, 1), value(0, 3), vector(2)};
    const FieldId id = anyOf(fields_);
    const Body body = anyBody();
    switch (random_.integer(0, 11)) {
    case 0: keep(fields_, [&] { return fields.addUniform(body, uniform); }); break;
    case 1: keep(fields_, [&] { return fields.addRadial(body, radial); }); break;
    case 2:
    case 3: keep(fields_, [&] { return fields.addWater(body, water); }); break;
    case 4:
        call([&] { return fields.remove(worldField_); });
        anyOf(fields_) = worldField_ = *attempt([&] { return fields.addUniform(wholeWorld, uniform); });
        break;
    case 5: call([&] { return fields.setUniform(id, uniform); }); break;
    case 6: call([&] { return fields.setRadial(id, radial); }); break;
    case 7: call([&] { return fields.setWater(id, water); }); break;
    case 8: EXPECT_TRUE(std::isfinite(*attempt([&] { return fields.submergedShare(body); }))); break;
    default: call([&] { return fields.remove(id); }); break;
    }
}

void RandomGame::useQueries() {
    const Vec2 from = vector(8);
    const Vec2 to = vector(8);
    const Body body = anyBody();
    std::array<HitscanHit, 4> hits;
    std::array<QueryHit, 3> found;
    const QueryShape probe = random_.chance() ? QueryShape{body} : QueryShape::capsule({0, 0}, vector(1), value(0, 1));
    switch (random_.integer(0, 5)) {
    case 2: call([&] { return mechanics_.queries().castShapeAll(probe, {from, value(0, 6)}, to, found); }); break;
    case 3: call([&] { return mechanics_.queries().overlap(probe, {from, 0}, found, {.sensors = true}); }); break;
    case 4: EXPECT_TRUE(std::isfinite(*attempt([&] { return mechanics_.queries().castMover(probe, to); }))); break;
    case 0:
        EXPECT_TRUE(isFinite(attempt([&] { return mechanics_.queries().castRay(from, to, {.body = body}); })->point));
        break;
    case 1: call([&] { return mechanics_.hitscan(from, to, hits); }); break;
    default:
        EXPECT_TRUE(isFinite(attempt([&] { return mechanics_.moveAndSlide(body, to, defaultTimeStep); })->position));
    }
}

void RandomGame::useTime() {
    Saved& saved = saved_[static_cast<std::size_t>(random_.integer(0, 2))];
    const int choice = random_.integer(0, 19);
    if (choice < 8) {
        if (attempt([&] { return mechanics_.save(saved.snapshot); })) {
            saved.worldField = worldField_;
        }
    } else if (choice < 10) {
        if (attempt([&] { return mechanics_.restore(saved.snapshot); })) {
            worldField_ = saved.worldField;
        }
    } else if (choice < 13) {
        const std::array follow{anyBody()};
        const LookAheadOptions options{.steps = random_.integer(-1, 5),
                                       .follow = follow,
                                       .vicinity = random_.chance() ? std::optional{Vicinity{{-2, -2}, vector(4)}}
                                                                    : std::nullopt,
                                       .alwaysCopy = random_.chance(0.3f)};
        const std::uint64_t before = *mechanics_.stateHash();
        call([&] { return mechanics_.lookAhead(options, future_); });
        EXPECT_EQ(*mechanics_.stateHash(), before);
    }
}

} // namespace stress
