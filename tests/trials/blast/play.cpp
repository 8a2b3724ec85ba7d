// Rockets and grenades go off in and around closed rooms while the game meddles. The oracle is the rooms' outlines,
// and the engine's ray cast.

#include "harness/play.hpp"

#include "blast/rooms.hpp"
#include "recipes/blast.hpp"

#include <algorithm>

namespace trials::blast {
namespace {

using namespace sandbox;

constexpr int stepsInPlay = 400;
constexpr int cratesInPlay = 12;
constexpr float blastRadius = 9;
const Vec2 yardHalfSize{13, 7};
/// The index of the room that something is in, or this for the yard around them.
constexpr int yard = -1;

ShapeDef crateShape(Random& random) {
    const float size = random.logUniform(0.15f, 0.9f);
    return {random.chance() ? knack::levels::Geometry{circle(size / 2)} : box(size, size)};
}

class RoomsPlay final : public Play {
public:
    RoomsPlay(Trial& trial, bool withKnack) : trial_{trial}, withKnack_{withKnack} {
        for (const float x : {-5.5f, 5.5f}) {
            rooms_.emplace_back(world_, trial_, Vec2{x, 0});
        }
        for (int i = 0; i < cratesInPlay; ++i) {
            crates_.push_back(world_.add({.type = trial_.pick({BodyType::fixed, BodyType::dynamic, BodyType::dynamic}),
                                          .position = anySpot(),
                                          .shapes = {crateShape(trial_)}}));
        }
    }

    Violation step() override {
        ++step_;
        meddle();
        if (trial_.chance(0.15f)) {
            launch();
        }
        if (const Vec2 spot = anySpot(); trial_.chance(0.05f) && world_.shapesAt(spot).empty()) {
            detonate(spot, {0, 0}, placeOf({&spot, 1}, 0.002f), "in the open");
        }
        for (Rocket& rocket : rockets_) {
            rocket.place = placeOf(rocket.body);
        }
        must(mechanics_.step(timeStep_));
        detonateRockets();
        if (isOver()) {
            trial_.measure("blasts", blasts_);
        }
        return violation_;
    }

    [[nodiscard]] bool isOver() const override { return step_ == stepsInPlay; }
    [[nodiscard]] const sandbox::World& world() const override { return world_; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return mechanics_; }
    [[nodiscard]] std::optional<Bounds> frame() const override { return bounds(fence_); }

private:
    struct Rocket {
        Body body{};
        std::optional<int> place{}; ///< Before the step.
    };

    Vec2 anySpot() {
        const Vec2 offset = trial_.point({-2, -2}, {2, 2});
        const Vec2 inRoom = position(rooms_[trial_.integer(0, 1)].body) + offset;
        return trial_.chance() ? inRoom : position(fence_) + 0.9f * trial_.point(-yardHalfSize, yardHalfSize);
    }

    /// Empty if the thing may reach into a wall.
    [[nodiscard]] std::optional<int> placeOf(std::span<const Vec2> points, float radius) const {
        int place = yard;
        for (int i = 0; i < std::ssize(rooms_); ++i) {
            const std::optional<bool> inside = rooms_[i].holds(points, radius);
            if (!inside) {
                return std::nullopt;
            }
            place = *inside ? i : place;
        }
        return place;
    }

    /// A body that rests on a wall has sunk into it a little, and is still on its side.
    [[nodiscard]] std::optional<int> placeOf(Body body) const {
        constexpr float restingDepth = 0.008f;
        const Piece piece = pieces(shape(body)).front();
        return placeOf(piece.points(), piece.radius - restingDepth);
    }

    void meddleWithCrate(Body crate) {
        const int choice = trial_.integer(0, 4);
        if (choice == 0) {
            setPose(crate, {anySpot(), trial_.angle()});
        } else if (choice == 1 && type(crate) == BodyType::dynamic) {
            setVelocity(crate, trial_.uniformVector(0, 10));
        } else if (choice == 2) {
            world_.destroy(shape(crate));
            world_.addShape(crate, crateShape(trial_));
        } else if (choice == 3) {
            setType(crate, trial_.pick({BodyType::fixed, BodyType::dynamic, BodyType::dynamic}));
        } else if (!isEnabled(crate) || trial_.chance(0.3f)) {
            setEnabled(crate, !isEnabled(crate));
        }
    }

    // A room that moves heads for a spot near its home, so the two never meet.
    void meddleWithRoom(int index) {
        Room& room = rooms_[index];
        const Vec2 spot = position(fence_) + Vec2{index == 0 ? -5.5f : 5.5f, 0} + trial_.point({-1, -1}, {1, 1});
        const int choice = trial_.integer(0, 3);
        if (choice == 0) {
            room.rebuild(world_, trial_);
        } else if (choice == 1) {
            setPose(room.body, {spot, trial_.angle()});
        } else if (choice == 2) {
            setType(room.body, BodyType::fixed);
        } else {
            setType(room.body, BodyType::kinematic);
            setVelocity(room.body, 3 * (spot - position(room.body)));
            setAngularVelocity(room.body, trial_.uniform(-1, 1));
        }
    }

    void meddle() {
        for (int i = 0; i < std::ssize(rooms_); ++i) {
            const Vec2 offset = position(rooms_[i].body) - position(fence_) - Vec2{i == 0 ? -5.5f : 5.5f, 0};
            if (length(offset) > 1 && dot(offset, velocity(rooms_[i].body)) > 0) {
                setVelocity(rooms_[i].body, -velocity(rooms_[i].body));
            }
            if (trial_.chance(0.01f)) {
                meddleWithRoom(i);
            }
        }
        if (trial_.chance(0.1f)) {
            meddleWithCrate(crates_[trial_.integer(0, cratesInPlay - 1)]);
        }
        if (trial_.chance(0.01f)) {
            timeStep_ = 1 / trial_.logUniform(15, 240);
        }
        if (trial_.chance(0.02f)) {
            world_.shiftOrigin(position(fence_) - trial_.logUniformVector(0.01f, 500));
        }
    }

    /// Fires a rocket, or sets off a blast where its preview ends.
    void launch() {
        const Vec2 spot = anySpot();
        const float heading = trial_.angle();
        const Vec2 reach{0.25f, 0.25f};
        const std::vector<Shape> near = world_.shapesNear({spot - reach, spot + reach});
        const Body rocket = world_.add({.type = BodyType::dynamic,
                                        .position = spot,
                                        .angle = heading,
                                        .velocity = trial_.logUniform(8, 80) * direction(heading),
                                        .bullet = true,
                                        .shapes = {{box(0.4f, 0.1f)}}});
        if (std::ranges::any_of(near, [&](Shape each) { return gap(each, shape(rocket)) < 0.02f; })) {
            world_.destroy(rocket);
            return;
        }
        const bool previewed = trial_.chance(0.4f);
        if (!previewed || trial_.chance()) {
            const knack::Sticking sticking = trial_.pick({knack::Sticking::tipFirst, knack::Sticking::never});
            must(mechanics_.projectiles().add(rocket, {.sticking = sticking}));
        }
        if (!previewed) {
            rockets_.push_back({rocket});
            return;
        }
        must(mechanics_.preview(rocket, toGame(velocity(rocket)), preview_, {.ray = trial_.chance(0.3f)}));
        const std::optional<int> place = placeOf(rocket);
        world_.destroy(rocket);
        if (!preview_.hits().empty()) {
            detonate(fromGame(preview_.hits()[0].point), gameDirection(preview_.hits()[0].normal), place,
                     "at a preview's hit");
        }
    }

    void detonateRockets() {
        const knack::Events events = mechanics_.events();
        std::vector<knack::Impact> hits{events.stuck.begin(), events.stuck.end()};
        hits.insert(hits.end(), events.bounced.begin(), events.bounced.end());
        for (const knack::Impact& hit : hits) {
            const auto rocket =
                std::ranges::find_if(rockets_, [&](const Rocket& each) { return knack::same(each.body, hit.body); });
            if (rocket != rockets_.end()) {
                const std::optional<int> place = rocket->place;
                rockets_.erase(rocket);
                world_.destroy(hit.body);
                detonate(fromGame(hit.point), gameDirection(hit.normal), place, "at a rocket's hit");
            }
        }
    }

    /// `place` is where the blast should go off. `normal` leads off the surface, and is zero in the open.
    void detonate(Vec2 origin, Vec2 normal, std::optional<int> place, const std::string& where) {
        ++blasts_;
        check(origin, normal, place, where);
        if (!withKnack_) {
            return;
        }
        const std::span<const knack::BlastHit> hits = must(mechanics_.applyBlast(result_));
        if (!hits.empty() && trial_.chance(0.3f)) {
            const Vec2 point = fromGame(hits[trial_.bits() % hits.size()].point);
            check(point, {0, 0}, place, "at another blast's hit", false);
        }
    }

    void check(Vec2 origin, Vec2 normal, std::optional<int> place, const std::string& where, bool mustReach = true) {
        if (withKnack_) {
            must(mechanics_.queryBlast({.origin = toGame(origin),
                                        .area = knack::disc(toGame(blastRadius)),
                                        .impulse = toGame(5),
                                        .maxSpeed = toGame(8)},
                                       result_));
        } else {
            recipes::castFan(world_, {.origin = origin, .radius = blastRadius}, 128, pushes_);
        }
        if (!place) {
            return;
        }
        for (const Body crate : crates_) {
            const bool hit = withKnack_ ? result_.find(crate) != nullptr
                                        : std::ranges::any_of(pushes_, [&](const recipes::RayPush& push) {
                                              return knack::same(push.body, crate);
                                          });
            const std::optional<int> cratePlace = placeOf(crate);
            if (hit && cratePlace && *cratePlace != *place) {
                violation_ = "a blast " + where + " reached through a wall";
            } else if (!hit && mustReach && cratePlace && *cratePlace == *place && isExposed(crate, origin, normal)) {
                violation_ = "a blast " + where + " missed a crate in plain view";
            }
        }
    }

    /// Whether the engine's rays reach a crate's middle and both its sides, from all around where the blast goes off.
    [[nodiscard]] bool isExposed(Body crate, Vec2 origin, Vec2 normal) const {
        constexpr float leeway = 0.03f; // Metres: a blast on a surface moves 2 cm off it.
        const Vec2 way = normalised(position(crate) - origin);
        if (distance(origin, position(crate)) > 0.9f * blastRadius || dot(way, normal) < 0.1f * length(normal)) {
            return false;
        }
        const Vec2 aside{-leeway * way.y, leeway * way.x};
        const Vec2 clear = origin + leeway * normal;
        for (const Vec2 from : {origin + 0.1f * leeway * normal, clear, clear + 0.9f * aside, clear - 0.9f * aside}) {
            for (const Vec2 to : {position(crate), position(crate) + aside, position(crate) - aside}) {
                const std::optional<RayHit> ray = world_.castRay(from, to);
                if (!ray || !knack::same(bodyOf(ray->shape), crate) || !world_.shapesAt(from).empty()) {
                    return false;
                }
            }
        }
        return true;
    }

    Trial& trial_;
    bool withKnack_;
    sandbox::World world_;
    knack::Mechanics mechanics_{world_.native()};
    Body fence_ =
        world_.add({.shapes = {{knack::levels::Chain{.points = box(2 * yardHalfSize.x, 2 * yardHalfSize.y).points,
                                                     .loop = true,
                                                     .sides = knack::levels::Sides::both}}}});
    std::vector<Room> rooms_;
    std::vector<Body> crates_;
    std::vector<Rocket> rockets_;
    knack::Preview preview_;
    knack::BlastResult result_;
    std::vector<recipes::RayPush> pushes_;
    Violation violation_;
    float timeStep_ = defaultTimeStep;
    int step_ = 0;
    int blasts_ = 0;
};

Method roomsMethod(std::string name, bool withKnack) {
    return playMethod(std::move(name),
                      [withKnack](Trial& trial) { return std::make_unique<RoomsPlay>(trial, withKnack); });
}

const Registration plays{playFamily("blast", {roomsMethod("knack", true), roomsMethod("fan_128", false)}, 400)};

} // namespace
} // namespace trials::blast
