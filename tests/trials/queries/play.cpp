// An agent runs a kinematic hero round a random course. The oracle is the trial's own geometry.

#include "harness/course.hpp"

namespace trials::queries {
namespace {

using namespace sandbox;

constexpr float playSeconds = 15;
constexpr float heroGravity = 25;

class KinematicPlay final : public Play {
public:
    KinematicPlay(Trial& trial, bool withKnack) : trial_{trial}, withKnack_{withKnack} {}

    Violation step() override {
        meddle();
        steer();
        const auto heights = course_.heightsOverLedges(hero_);
        const Vec2 start = position(hero_);
        course_.drive(timeStep_);
        const Vec2 wanted = velocity_;
        const knack::Slide slide =
            withKnack_ ? must(mechanics_.moveAndSlide(hero_, toGame(velocity_), timeStep_)) : slideByRays();
        velocity_ = fromGame(slide.velocity);
        grounded_ = slide.ground.has_value();
        must(mechanics_.step(timeStep_));
        seconds_ += timeStep_;
        dropping_ = dropping_ && mechanics_.oneWay().isPassing(hero_);
        if (trial_.alone()) {
            const Vec2 at = position(hero_) - course_.origin();
            std::printf("%.0f Hz: at %.4f %.4f, asked %.2f %.2f, ground %d, wall %d, gap %.4f\n", 1 / timeStep_, at.x,
                        at.y, wanted.x, wanted.y, grounded_, slide.hitWall, course_.gapToSolids(hero_));
        }
        if (Violation violation = course_.checkOutsideSolids(hero_)) {
            return violation;
        }
        if (Violation violation = dropping_ ? Violation{} : course_.checkLedges(hero_, heights)) {
            return violation;
        }
        if (slide.hitWall && !passedSolid(start)) {
            return "something that isn't solid stopped the hero";
        }
        if (distance(position(hero_), start) > timeStep_ * 2 * (length(wanted) + 2 * Course::fastestGround) + 0.7f) {
            return "the hero moved further than its velocity explains";
        }
        return checkReport(slide);
    }

    [[nodiscard]] bool isOver() const override { return seconds_ >= playSeconds; }
    [[nodiscard]] const World& world() const override { return world_; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return mechanics_; }
    [[nodiscard]] std::optional<Bounds> frame() const override { return course_.frame(); }

private:
    bool happens(float rate) { return trial_.chance(rate * timeStep_); }

    /// Whether the hero came near a solid on its way from `start`.
    [[nodiscard]] bool passedSolid(Vec2 start) const {
        return std::ranges::any_of(std::array{0.0f, 0.2f, 0.4f, 0.6f, 0.8f, 1.0f}, [&](float share) {
            return course_.gapToSolids(hero_, share * (start - position(hero_))) < 0.09;
        });
    }

    void meddle() {
        if (happens(0.2f)) {
            timeStep_ = 1 / trial_.logUniform(15, 240);
        }
        if (happens(0.1f)) {
            world_.shiftOrigin(course_.origin() - trial_.point({-200, -200}, {200, 200}));
        }
        if (happens(0.25f)) {
            setPose(hero_, {course_.anyOpenSpot(trial_), 0});
            for (const Shape old : shapes(hero_)) {
                world_.destroy(old);
            }
            world_.addShape(hero_, Course::anyFigure(trial_).front());
        }
    }

    void steer() {
        if (happens(1.2f)) {
            run_ = trial_.sign() * trial_.pick({0.0f, 1.0f, 1.0f, 1.0f}) * trial_.logUniform(0.3f, 14);
        }
        velocity_ = {run_, std::max(-30.0f, velocity_.y - heroGravity * timeStep_)};
        if (grounded_ && happens(1.5f)) {
            velocity_.y = trial_.uniform(2, 14);
        } else if (grounded_ && withKnack_ && happens(0.5f)) {
            dropping_ = mechanics_.oneWay().dropThrough(hero_) || dropping_;
        }
    }

    /// The usual recipe: a ray from the middle along each axis, which stops that axis.
    knack::Slide slideByRays() {
        const Bounds own = bounds(hero_);
        const Vec2 middle = 0.5f * (own.lower + own.upper);
        const auto isOther = [this](Shape shape) { return !knack::same(bodyOf(shape), hero_); };
        knack::Slide slide{.velocity = velocity_};
        Vec2 move = timeStep_ * velocity_;
        for (float Vec2::* axis : {&Vec2::x, &Vec2::y}) {
            Vec2 ray{0, 0};
            ray.*axis = move.*axis + std::copysign((own.upper - middle).*axis, move.*axis);
            if (const std::optional<RayHit> hit = world_.castRay(middle, middle + ray, isOther)) {
                move.*axis -= (1 - hit->fraction) * ray.*axis;
                slide.velocity.*axis = 0;
                slide.ground = ray.y < 0 ? std::optional{knack::Support{hit->shape, bodyOf(hit->shape)}} : slide.ground;
            }
        }
        setVelocity(hero_, (1 / timeStep_) * move);
        slide.position = position(hero_) + move;
        return slide;
    }

    [[nodiscard]] Violation checkReport(const knack::Slide& slide) const {
        if (distance(position(hero_), fromGame(slide.position)) > 0.001f) {
            return "the hero is not where it was said to end";
        }
        if (slide.ground && signedGap(hero_, slide.ground->shape) > 0.03) {
            return "the hero is said to stand on something that it doesn't touch";
        }
        const auto isUnderfoot = [](std::optional<float> height) { return height && *height > 0 && *height < 0.02f; };
        const bool onLedge =
            slide.ground && !dropping_ && std::ranges::any_of(course_.heightsOverLedges(hero_), isUnderfoot);
        return onLedge && !mechanics_.supportOf(hero_) ? Violation{"the hero stands on a ledge, but has no support"}
                                                       : Violation{};
    }

    Trial& trial_;
    bool withKnack_;
    World world_;
    knack::Mechanics mechanics_{world_.native()};
    Course course_{trial_, world_, mechanics_};
    Body hero_ = world_.add({.name = "hero",
                             .type = BodyType::kinematic,
                             .position = course_.anyOpenSpot(trial_),
                             .shapes = Course::anyFigure(trial_)});
    float timeStep_ = defaultTimeStep;
    float seconds_ = 0;
    float run_ = 0;
    Vec2 velocity_{0, 0};
    bool grounded_ = false;
    bool dropping_ = false;
};

Method kinematicMethod(std::string name, bool withKnack) {
    return playMethod(std::move(name),
                      [withKnack](Trial& trial) { return std::make_unique<KinematicPlay>(trial, withKnack); });
}

const Registration plays{
    playFamily("queries", {kinematicMethod("knack", true), kinematicMethod("two_rays", false)}, 400)};

} // namespace
} // namespace trials::queries
