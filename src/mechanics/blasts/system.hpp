#pragma once

#include "base/event_list.hpp"
#include "base/hasher.hpp"
#include "base/key_map.hpp"
#include "mechanics/blasts/query.hpp"

#include <knack/events.hpp>

#include <atomic>

namespace knack::inline KNACK_PORT::detail {

class ProjectileSystem;

/// Hits with the shapes that they point to. A copy's hits point to the copy's shapes.
struct HitList {
    HitList() = default;
    HitList(const HitList& other) { *this = other; }
    HitList(HitList&& other) noexcept = default;
    HitList& operator=(const HitList& other);
    HitList& operator=(HitList&& other) noexcept = default;

    void reset(std::size_t shapeCount);
    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(hits, shapes); }

    std::vector<BlastHit> hits;
    std::vector<BlastShapeHit> shapes;
    std::uint64_t destructions = 0; ///< How many the system had counted when it was made.
};

struct BlastTables {
    SlotTable<blast::Pane> panes;
    std::uint32_t lastPane = 0;
    Tag lastShot = 0;
    /// A list for each blast applied since the last step, so that one may be fired while another's hits are read.
    std::vector<HitList> pending;
    std::size_t pendingCount = 0;
    HitList published;

    std::uint64_t destructions = 0;
    KeyMap destroyedBodies;
    std::vector<std::uint64_t> destroyedAt; ///< The number of the last destruction at each address.

    [[nodiscard]] std::size_t heapBytes() const {
        return heapBytesOf(panes, pending, published, destroyedBodies, destroyedAt);
    }
};

/// Answers and applies blasts, and keeps the shapes that let them through.
class BlastSystem {
public:
    static constexpr auto eventKinds = std::make_tuple(EventKind{&Events::blastHits, &BlastHit::body});

    BlastSystem(Context& context, const CollisionRule& rule, ProjectileSystem& projectiles)
        : context_{context}, rule_{rule}, projectiles_{projectiles} {}

    Status query(const BlastOptions& options, BlastResult& result) const;
    Result<std::span<const BlastHit>> apply(const BlastResult& result);
    Result<std::span<const BlastHit>> fire(const BlastOptions& options);

    Status setTransmission(const Shapes& shapes, float share);
    Result<float> transmissionOf(Shape shape) const;

    /// Box2D 2.4 only. Its next body may have the same address, which a stored result must not take for this one.
    void onDestroyed(Body body);

    void onGone(const ShapeRecord& record);
    void onGone(const BodyRecord& /*record*/) {}
    void beforeStep() {}
    void afterStep();
    void detach() {}
    void hash(Hasher& hasher) const {
        hasher.add(tables.lastShot);
        tables.panes.forEach([&](Slot, const blast::Pane& pane) { hasher.add(pane.transmission, pane.id); });
    }
    void fill(Events& events) const { events.blastHits = tables.published.hits; }

    BlastTables tables;

private:
    /// What one hit does to a stuck projectile: to its own body, or to the copies of its shapes on its host.
    struct Strain {
        ProjectileId projectile;
        BlastHit* hit;
        Vec2 impulse;
        Vec2 point;
    };

    void findStrains(HitList& list);
    void tearLoose(const Strain& strain, std::optional<float> maxSpeed);
    /// Copies the hits whose bodies still exist, with the shapes that do. `to` must have room for the shapes.
    void copyLiving(std::span<const BlastHit> hits, std::uint64_t destructions, HitList& to) const;

    Context& context_;
    const CollisionRule& rule_;
    ProjectileSystem& projectiles_;
    BlastResult own_;
    std::vector<Strain> strains_;
    HitList beforeTearing_;
    std::vector<Shape> gathered_;

    /// Until the first query, no result can outlive a body, so a game without blasts keeps no list of them.
    mutable std::atomic<bool> queried_ = false;
};

} // namespace knack::inline KNACK_PORT::detail
