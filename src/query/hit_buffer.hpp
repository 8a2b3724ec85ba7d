#pragma once

#include "query/query_filter.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail {

/// The nearest hits so far, in order, in the game's own array. Of those at one fraction, the deepest comes first.
class HitBuffer {
public:
    explicit HitBuffer(std::span<QueryHit> storage) : storage_{storage} {}

    /// The fraction beyond which no hit would be kept.
    [[nodiscard]] float reach() const { return count_ < storage_.size() ? 1 : storage_.back().fraction; }
    [[nodiscard]] std::span<QueryHit> hits() const { return storage_.first(count_); }

    void add(const QueryTarget& target, Vec2 point, Vec2 normal, float fraction, float depth = 0) {
        std::size_t place = count_;
        count_ += count_ < storage_.size() ? 1 : 0;
        for (; place > 0 && comesBefore(fraction, depth, storage_[place - 1]); --place) {
            if (place < count_) {
                storage_[place] = storage_[place - 1];
            }
        }
        if (place < count_) {
            storage_[place] = {target.shape, target.body, {}, point, normal, fraction, depth, target.sensor};
        }
    }

private:
    static bool comesBefore(float fraction, float depth, const QueryHit& other) {
        return fraction != other.fraction ? fraction < other.fraction : depth > other.depth;
    }

    std::span<QueryHit> storage_;
    std::size_t count_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
