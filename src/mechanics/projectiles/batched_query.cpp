#include "mechanics/projectiles/batched_query.hpp"

#include "engine/loose_query.hpp"

#include <algorithm>
#include <bit>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// One bit of a mask for each member.
constexpr std::size_t largestGroup = 32;
/// Fewer paths than this gain nothing by sharing.
constexpr std::size_t smallestGroup = 4;
/// A shared query gives up after this many parts for each member, so that what lies between them can't add to the cost.
constexpr std::size_t partsPerMember = 10;

/// The bounds of a group's members, laid out so that the compiler tests several at once.
class MemberBounds {
public:
    void add(const Box& box) {
        left_[count_] = box.lower.x;
        bottom_[count_] = box.lower.y;
        right_[count_] = box.upper.x;
        top_[count_] = box.upper.y;
        bits_[count_] = std::uint32_t{1} << count_;
        ++count_;
    }

    /// A bit for each member that meets a box.
    [[nodiscard]] std::uint32_t meeting(const Box& box) const {
        const auto all = [](bool holds) { return 0U - static_cast<std::uint32_t>(holds); };
        std::uint32_t mask = 0;
        for (std::size_t i = 0; i < largestGroup; ++i) {
            mask |= bits_[i] & all(left_[i] <= box.upper.x) & all(right_[i] >= box.lower.x) &
                    all(bottom_[i] <= box.upper.y) & all(top_[i] >= box.lower.y);
        }
        return mask;
    }

private:
    std::array<float, largestGroup> left_{};
    std::array<float, largestGroup> bottom_{};
    std::array<float, largestGroup> right_{};
    std::array<float, largestGroup> top_{};
    std::array<std::uint32_t, largestGroup> bits_{};
    std::size_t count_ = 0;
};

} // namespace

void BatchedQuery::add(Body body, const Box& bounds) {
    Path& path = paths_.emplace_back();
    path.body = body;
    path.bounds = bounds;
}

void BatchedQuery::gather(World world, float reach) {
    members_.clear();
    for (Path& path : paths_) {
        path.bounds = grown(path.bounds, reach);
        members_.push_back({path.bounds.lower, static_cast<std::uint32_t>(members_.size())});
    }
    formGroups();
    for (Group& group : groups_) {
        queryGroup(world, group);
    }
}

void BatchedQuery::formGroups() {
    groups_.clear();
    groups_.reserve(paths_.capacity());
    groups_.push_back({.count = members_.size()});
    for (std::size_t i = 0; i < groups_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
        while (groups_[i].count > largestGroup) {
            const Group whole = groups_[i];
            const std::size_t kept = divide(whole);
            groups_[i].count = kept;
            groups_.push_back({.first = whole.first + kept, .count = whole.count - kept});
        }
    }
    std::erase_if(groups_, [](const Group& group) { return group.count < smallestGroup; });
}

// Cuts across the middle of the longer side, and returns how many come first. Members are swapped whichever side they
// are on, as a branch here can't be predicted.
std::size_t BatchedQuery::divide(const Group& group) {
    const std::span<Member> members{members_.data() + group.first, group.count};
    Box span{members.front().place, members.front().place};
    for (const Member& member : members) {
        span = merged(span, {member.place, member.place});
    }
    const Vec2 size = span.upper - span.lower;
    const Vec2 axis = size.x > size.y ? Vec2{1, 0} : Vec2{0, 1};
    const float cut = dot(lerp(span.lower, span.upper, 0.5f), axis);
    std::size_t before = 0;
    for (Member& member : members) {
        const bool comesFirst = dot(member.place, axis) < cut;
        std::swap(member, members[before]);
        before += static_cast<std::size_t>(comesFirst);
    }
    return before > 0 && before < group.count ? before : group.count / 2;
}

void BatchedQuery::queryGroup(World world, Group& group) {
    const std::span<const Member> members{members_.data() + group.first, group.count};
    MemberBounds bounds;
    group.bounds = paths_[members.front().path].bounds;
    for (const Member& member : members) {
        bounds.add(paths_[member.path].bounds);
        group.bounds = merged(group.bounds, paths_[member.path].bounds);
    }
    std::size_t partsLeft = partsPerMember * group.count;
    port::queryLoosely(world, group.bounds, [&](Part part, const Box& box) {
        if (partsLeft == 0) { // Box2D 3 goes on to its next tree when told to stop.
            return false;
        }
        std::uint32_t met = bounds.meeting(box);
        if (met != 0 && !port::isSensor(part.shape)) {
            for (const Body owner = port::bodyOf(part.shape); met != 0; met &= met - 1) {
                Path& path = paths_[members[std::countr_zero(met)].path];
                if (!same(owner, path.body)) {
                    path.parts[path.count++ % mostParts] = part;
                }
            }
        }
        return --partsLeft > 0;
    });
    for (const Member& member : members) {
        Path& path = paths_[member.path];
        path.answered = partsLeft > 0 && path.count <= mostParts;
    }
}

void BatchedQuery::disturb(const Box& box) {
    const Box loose = grown(box, port::looseMargin);
    for (const Group& group : groups_) {
        if (!overlap(group.bounds, loose)) {
            continue;
        }
        for (const Member& member : std::span{members_.data() + group.first, group.count}) {
            Path& path = paths_[member.path];
            path.answered = path.answered && !overlap(path.bounds, loose);
        }
    }
}

std::optional<std::span<const Part>> BatchedQuery::of(std::size_t path) const {
    const Path& found = paths_[path];
    return found.answered ? std::optional{std::span{found.parts.data(), found.count}} : std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
