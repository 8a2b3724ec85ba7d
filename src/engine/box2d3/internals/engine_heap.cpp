// A shared engine hides its allocator, but the public dynamic tree allocates and frees through it. A tree that is
// rebuilt with room for n proxies allocates 4n bytes of leaf indices and 8n of leaf centres, and frees what it then
// holds.

#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals/engine_heap.hpp"
#include "engine/box2d3/shims.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::detail::port::internals {
namespace {

constexpr std::size_t leafIndexSize = sizeof(int);

} // namespace

void* allocateBlock(std::size_t bytes) {
    if (bytes == 0) {
        return nullptr;
    }
    b2DynamicTree tree = shims::emptyTree();
    b2DynamicTree_CreateProxy(&tree, {{0, 0}, {1, 1}}, 1, 0);
    // A rebuild makes room for half as many proxies again, so each two of them give three centres.
    constexpr std::size_t bytesPerTwoProxies = 3 * sizeof(b2Vec2);
    tree.proxyCount = 2 * static_cast<int>((bytes + bytesPerTwoProxies - 1) / bytesPerTwoProxies);
    b2DynamicTree_Rebuild(&tree, true);
    void* block = std::exchange(tree.leafCenters, nullptr);
    // Freeing the indices under this size takes all but `bytes` off the engine's count.
    tree.rebuildCapacity = 3 * tree.rebuildCapacity - static_cast<int>(bytes / leafIndexSize);
    b2DynamicTree_Destroy(&tree);
    return block;
}

void freeBlock(void* block, std::size_t bytes) {
    b2DynamicTree tree{};
    tree.leafIndices = static_cast<int*>(block);
    tree.rebuildCapacity = static_cast<int>(bytes / leafIndexSize);
    b2DynamicTree_Destroy(&tree);
}

} // namespace knack::inline KNACK_PORT::detail::port::internals

#endif
