#pragma once

#include "engine/types.hpp"

#include <optional>
#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// The parts around each of many paths. Paths that lie close together share one broad-phase query, which costs far
/// less than one each. A path that is alone, or in a crowd of parts, gets no answer and must ask for itself.
class BatchedQuery {
public:
    void clear() { paths_.clear(); }
    /// Paths are numbered in the order of these calls.
    void add(Body body, const Box& bounds);
    /// Finds the parts within `reach` metres of each path's bounds.
    void gather(World world, float reach);
    /// Withdraws the answers of the paths that meet a box, in which something has changed.
    void disturb(const Box& box);
    /// The parts that may be around a path, leaving out sensors and its own body's.
    [[nodiscard]] std::optional<std::span<const Part>> of(std::size_t path) const;

private:
    static constexpr std::size_t mostParts = 8;

    struct Path {
        Body body{};
        Box bounds{};
        bool answered = false;
        std::size_t count = 0;
        std::array<Part, mostParts> parts{};
    };

    struct Member {
        Vec2 place{0, 0};
        std::uint32_t path = 0;
    };

    /// A run of `members_`.
    struct Group {
        std::size_t first = 0;
        std::size_t count = 0;
        Box bounds{};
    };

    void formGroups();
    void queryGroup(World world, Group& group);
    [[nodiscard]] std::size_t divide(const Group& group);

    std::vector<Path> paths_;
    std::vector<Member> members_;
    std::vector<Group> groups_;
};

} // namespace knack::inline KNACK_PORT::detail
