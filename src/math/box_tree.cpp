#include "math/box_tree.hpp"

namespace knack::inline KNACK_PORT::detail {

Slot BoxTree::insert(const Box& box, Slot item) {
    const Slot leaf = nodes_.insert({.box = box, .children = {item, noSlot}}).slot;
    if (root_ == noSlot) {
        return root_ = leaf;
    }
    const auto distanceTo = [&](Slot slot) {
        return lengthSquared((nodes_[slot].box.lower + nodes_[slot].box.upper) - (box.lower + box.upper));
    };
    Slot sibling = root_;
    while (nodes_[sibling].height > 0) {
        const auto [first, second] = nodes_[sibling].children;
        sibling = distanceTo(first) <= distanceTo(second) ? first : second;
    }
    const Slot branch = nodes_.insert({.children = {sibling, leaf}}).slot;
    replaceChild(nodes_[sibling].parent, sibling, branch);
    nodes_[sibling].parent = nodes_[leaf].parent = branch;
    balanceUpwards(branch);
    return leaf;
}

void BoxTree::erase(Slot leaf) {
    const Slot branch = nodes_[leaf].parent;
    nodes_.erase(leaf);
    if (branch == noSlot) {
        root_ = noSlot;
        return;
    }
    const Node old = nodes_[branch];
    replaceChild(old.parent, branch, old.children[old.children[0] == leaf ? 1 : 0]);
    nodes_.erase(branch);
    balanceUpwards(old.parent);
}

void BoxTree::replaceChild(Slot parent, Slot old, Slot replacement) {
    nodes_[replacement].parent = parent;
    (parent == noSlot ? root_ : nodes_[parent].children[nodes_[parent].children[0] == old ? 0 : 1]) = replacement;
}

void BoxTree::fit(Slot slot) {
    const Node& first = nodes_[nodes_[slot].children[0]];
    const Node& second = nodes_[nodes_[slot].children[1]];
    nodes_[slot].box = merged(first.box, second.box);
    nodes_[slot].height = 1 + std::max(first.height, second.height);
}

// Where one child is too tall, its own taller child changes places with the short one. Of two as tall, the one that is
// nearer to the short one stays to be its sibling.
void BoxTree::balanceUpwards(Slot slot) {
    const auto isLower = [this](Slot a, Slot b) { return nodes_[a].height < nodes_[b].height; };
    for (; slot != noSlot; slot = nodes_[slot].parent) {
        const auto [first, second] = nodes_[slot].children;
        const Slot low = isLower(first, second) ? first : second;
        const Slot tall = low == first ? second : first;
        if (nodes_[tall].height > nodes_[low].height + 1) {
            const auto rank = [&](Slot child) {
                const Box both = merged(nodes_[child].box, nodes_[low].box);
                return std::pair{nodes_[child].height, lengthSquared(both.upper - both.lower)};
            };
            const auto [left, right] = nodes_[tall].children;
            const Slot raised = rank(left) < rank(right) ? right : left;
            replaceChild(slot, low, raised);
            replaceChild(tall, raised, low);
            fit(tall);
        }
        fit(slot);
    }
}

} // namespace knack::inline KNACK_PORT::detail
