#pragma once

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <gtest/gtest.h>

#include <array>

namespace stress {

using namespace sandbox;

/// A game that does anything in any order, with bad values mixed in. It keeps old handles, and so uses stale ones.
class RandomGame {
public:
    explicit RandomGame(std::uint64_t seed) : random_{seed} {}

    /// One random operation.
    void act();

    [[nodiscard]] int accepted() const { return accepted_; }
    [[nodiscard]] int refused() const { return refused_; }
    [[nodiscard]] int eventsRead() const { return eventsRead_; }
    [[nodiscard]] std::uint64_t hash() const { return world_.hash(); }

private:
    template <typename Id>
    using Recent = std::array<Id, 12>;

    struct Saved {
        knack::Snapshot snapshot;
        knack::FieldId worldField{};
    };

    void step();
    void readEvents();
    void changeWorld();
    void changeBody(Body body);
    /// These four keep clear of faults that Box2D 3.1.1 has with or without Knack.
    static void wakeJointed(Body body);
    void enable(Body body);
    void disable(Body body);
    void putToSleep(Body body);
    void changeType(Body body, BodyType to);
    void addBody();
    void addJoint();
    void useOneWay();
    void useSurfaces();
    void useProjectiles();
    void useBlast();
    void usePreview();
    void useCharacters();
    void useFields();
    void useQueries();
    void useTime();

    /// Usually from `low` to `high`, and now and then something absurd.
    float value(float low, float high);
    Vec2 vector(float size) { return {value(-size, size), value(-size, size)}; }
    ShapeDef anyShapeDef();
    /// These may be none.
    Body anyBody();
    Shape anyShape();
    knack::Shapes anyShapes() { return random_.chance() ? knack::Shapes{anyBody()} : knack::Shapes{anyShape()}; }
    knack::SurfaceOptions anySurface();
    knack::ProjectileOptions anyProjectile();

    template <typename Id>
    Id& anyOf(Recent<Id>& recent) {
        return recent[static_cast<std::size_t>(random_.integer(0, static_cast<int>(recent.size()) - 1))];
    }

    /// Makes a call, and checks that it changed nothing if it was refused.
    template <typename Call>
    auto attempt(Call&& what) {
        const std::uint64_t before = *mechanics_.stateHash();
        auto result = what();
        ++(result ? accepted_ : refused_);
        if (!result) {
            EXPECT_FALSE(result.error().field.empty() || result.error().cause.empty());
            EXPECT_EQ(*mechanics_.stateHash(), before) << result.error().message();
        }
        return result;
    }

    template <typename Call>
    void call(Call&& what) {
        static_cast<void>(attempt(what));
    }

    template <typename Id, typename Call>
    void keep(Recent<Id>& recent, Call&& what) {
        if (const auto made = attempt(what)) {
            anyOf(recent) = *made;
        }
    }

    Random random_;
    World world_;
    knack::Mechanics mechanics_{world_.native()};
    Recent<knack::OneWayId> platforms_{};
    Recent<knack::SurfaceId> surfaces_{};
    Recent<knack::ProjectileId> projectiles_{};
    Recent<knack::TargetId> targets_{};
    Recent<knack::CharacterId> characters_{};
    Recent<knack::FieldId> fields_{};
    knack::FieldId worldField_{}; ///< No body's end removes this one, so its handle must not be lost.
    std::array<Saved, 3> saved_;
    knack::BlastResult blast_;
    knack::Preview preview_;
    knack::LookAheadBuffer future_;
    int searched_ = 0;
    int accepted_ = 0;
    int refused_ = 0;
    int eventsRead_ = 0;
};

inline bool isFinite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

} // namespace stress
