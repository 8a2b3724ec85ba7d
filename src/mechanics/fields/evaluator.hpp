#pragma once

#include "mechanics/fields/accelerations.hpp"
#include "mechanics/fields/displacement.hpp"
#include "world/field_source.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Works out what the fields do to one body. The step, previews and aiming all come here.
class FieldEvaluator {
public:
    /// It holds only room to work in, so each thread has one for all worlds.
    static FieldEvaluator& ofThisThread();

    /// Starts on a body, or on a ball if that is none, and lists the regions that meet a box.
    std::span<const Slot> begin(const FieldTables& tables, const Registry& registry, Body body, const Ball& ball,
                                const Box& box);
    /// The box must hold the subject's path, and if there is water, its shapes.
    FieldEffect evaluate(const FieldSubject& subject);
    /// Only the gravity of that.
    Vec2 gravityOn(const FieldSubject& subject);

    /// What the last evaluation found the body in.
    [[nodiscard]] std::span<const FieldBlender::Crossing> crossings() const { return blender_.crossings(); }
    [[nodiscard]] std::span<const WaterClipper::Dip> dips() const {
        return isWet_ ? clipper_.dips() : std::span<const WaterClipper::Dip>{};
    }

private:
    /// Keeps those of the regions that apply to the subject, with the topmost first.
    void sortRegions(const FieldSubject& subject);
    [[nodiscard]] Categories categories() const;
    /// The solid pieces, from the centre of mass, as they are turned at the subject's delay.
    void placePieces(const FieldSubject& subject);
    [[nodiscard]] float solidArea() const;
    Load airLoad(const FieldSum& sum, float dryShare, const FieldSubject& subject, const Load& others);

    const FieldTables* tables_ = nullptr;
    const Registry* registry_ = nullptr;
    Body body_{};
    Ball ball_{};
    bool isWet_ = false;
    std::vector<Slot> near_;
    std::vector<Slot> fields_;
    std::vector<Slot> waters_;
    std::vector<Convex> pieces_;
    Outline outline_;
    ScratchList<WettedEdge> airEdges_;
    FieldBlender blender_;
    WaterClipper clipper_;
};

} // namespace knack::inline KNACK_PORT::detail
