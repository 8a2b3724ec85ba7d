#pragma once

#include "base/slot_table.hpp"
#include "math/vector.hpp"

#include <array>
#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// A balanced tree of boxes. Unlike the engines' trees it is plain data, so a snapshot can copy it.
class BoxTree {
public:
    /// Returns the leaf that holds the item.
    Slot insert(const Box& box, Slot item);
    void erase(Slot leaf);
    [[nodiscard]] const Box& boxOf(Slot leaf) const { return nodes_[leaf].box; }
    [[nodiscard]] std::optional<Box> bounds() const {
        return root_ != noSlot ? std::optional{boxOf(root_)} : std::nullopt;
    }

    /// Calls `visit(item)` for each box that meets this one, in no order.
    template <typename Visit>
    void query(const Box& box, Visit&& visit) const {
        if (root_ != noSlot) {
            descend(root_, box, visit);
        }
    }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(nodes_); }

private:
    struct Node {
        Box box{};
        Slot parent = noSlot;
        std::array<Slot, 2> children{}; ///< A leaf has its item in the first.
        int height = 0;                 ///< 0 for a leaf.
    };

    template <typename Visit>
    void descend(Slot slot, const Box& box, Visit& visit) const {
        for (const Node* node = &nodes_[slot]; overlap(node->box, box); node = &nodes_[node->children[1]]) {
            if (node->height == 0) {
                visit(node->children[0]);
                return;
            }
            descend(node->children[0], box, visit);
        }
    }

    /// Puts a node in the place that another has under `parent`, or at the root.
    void replaceChild(Slot parent, Slot old, Slot replacement);
    void fit(Slot slot);
    void balanceUpwards(Slot slot);

    SlotTable<Node> nodes_;
    Slot root_ = noSlot;
};

} // namespace knack::inline KNACK_PORT::detail
