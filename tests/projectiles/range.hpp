#pragma once

// A shooting range for the tests of projectiles.

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <vector>

namespace shooting {

using namespace knack;
using namespace sandbox;

inline constexpr float timeStep = 1.0f / 60;
inline constexpr float arrowMass = 0.2f;
inline const Vec2 arrowTip{0.6f, 0};
inline constexpr TargetOptions wood{.hardness = 5};
inline constexpr TargetOptions steel{.hardness = 100};

/// A 2 × 0.2 kite of 0.2 kg that points along its velocity.
BodyDef arrowDef(Vec2 position, Vec2 velocity);
/// A box, placed by the middle of its left face.
BodyDef blockDef(Vec2 face, float width, float height, BodyType type = BodyType::fixed);

struct Shot {
    Body body{};
    ProjectileId id{};
};

/// A world with Knack attached, which keeps every projectile event.
struct Range {
    explicit Range(float gravity = 0) : world{{.gravity = {0, -gravity}}} {}
    explicit Range(const WorldOptions& options) : world{options} {}

    Body addTarget(const BodyDef& def, const TargetOptions& options = {});
    Shot launch(const BodyDef& def, const ProjectileOptions& options = {});
    /// An arrow from the origin along +x.
    Shot shoot(float speed, const ProjectileOptions& options = {});
    void run(int steps, float step = timeStep);
    /// Steps until another projectile has stuck, and throws if none does in five seconds.
    StuckEvent runUntilStuck();

    sandbox::World world;
    Mechanics mechanics{world.native()};
    Projectiles& projectiles = mechanics.projectiles();
    std::vector<StuckEvent> stuck;
    std::vector<Impact> bounced;
    std::vector<Impact> pierced;
    std::vector<ReleasedEvent> released;
};

/// Of those that are enabled.
float kineticEnergyOf(const std::vector<Body>& bodies);

inline Vec2 tipOf(Body arrow) {
    return worldPoint(arrow, arrowTip);
}

/// The base of suites that run once for each way of attaching.
class EachAttachment : public testing::TestWithParam<Attachment> {
public:
    static auto all() { return testing::Values(Attachment::weld, Attachment::merge, Attachment::freeze); }
    static std::string nameOf(const testing::TestParamInfo<Attachment>& info);
};

} // namespace shooting
