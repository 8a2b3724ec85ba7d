#include <knack/engine.hpp>

#if KNACK_BOX2D == 24

#include "engine/box2d2/internals/members.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <utility>

namespace knack::inline KNACK_PORT::detail::port {
namespace internals {
namespace {

// What the engine's sources define and its headers don't. WorldSnapshot::isSupported() tests each.
constexpr std::size_t chunkSize = std::size_t{16} * 1024;
constexpr std::array<int, 14> blockSizes{16, 32, 64, 96, 128, 160, 192, 224, 256, 320, 384, 448, 512, 640};

struct Chunk {
    int32 blockSize;
    std::byte* blocks;
};

/// A fork with a member more or fewer has state that nothing here knows of. These are the sizes on 64-bit machines.
constexpr bool sizesAreKnown = sizeof(b2World) == 103288 && sizeof(b2BlockAllocator) == 128 &&
                               sizeof(b2ContactManager) == 120 && sizeof(b2TreeNode) == 48 && sizeof(b2Body) == 184 &&
                               sizeof(b2Fixture) == 80 && sizeof(b2FixtureProxy) == 32 && sizeof(b2Contact) == 208 &&
                               sizeof(b2Joint) == 128 && sizeof(b2ChainShape) == 48;
#ifdef B2_USER_SETTINGS
constexpr bool hasOwnSettings = true; // Its user data may own memory, and its allocator may be anything.
#else
constexpr bool hasOwnSettings = false;
#endif

Chunk chunkAt(const b2BlockAllocator& pool, std::size_t index) {
    Chunk chunk{};
    std::memcpy(&chunk, reinterpret_cast<const std::byte*>(chunkArray(pool)) + index * sizeof(Chunk), sizeof(Chunk));
    return chunk;
}

/// A free block begins with the address of the next, and so does the head of a free list.
void* linkAt(const void* place) {
    void* link = nullptr;
    std::memcpy(static_cast<void*>(&link), place, sizeof(link));
    return link;
}

void setLink(void* place, const void* link) {
    std::memcpy(place, static_cast<const void*>(&link), sizeof(link));
}

void append(std::vector<std::byte>& out, const void* from, std::size_t size) {
    out.insert(out.end(), static_cast<const std::byte*>(from), static_cast<const std::byte*>(from) + size);
}

/// Copies bytes out, and returns where the next ones are.
const std::byte* take(const std::byte* from, void* to, std::size_t size) {
    std::memcpy(to, from, size);
    return from + size;
}

template <typename Visit>
void forEachField(const b2World& world, Visit&& visit) {
    b2ContactManager& contacts = manager(world);
    const b2DynamicTree& index = tree(contacts.m_broadPhase);
    [&](auto&... field) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): some of the fields are pointers
        (visit(static_cast<void*>(&field), sizeof(field)), ...);
    }(bodyList(world), jointList(world), bodyCount(world), jointCount(world), gravity(world), allowSleep(world),
      lastRate(world), newContacts(world), clearForces(world), warmStarting(world), continuous(world),
      subStepping(world), stepComplete(world), profile(world), contacts.m_contactList, contacts.m_contactCount,
      proxyCount(contacts.m_broadPhase), moveCount(contacts.m_broadPhase), root(index), nodeCount(index),
      freeNode(index), insertions(index));
}

std::size_t vertexBytes(int vertices) {
    return vertices * sizeof(b2Vec2);
}

std::size_t proxyBytes(int vertices) {
    return (vertices - 1) * sizeof(b2FixtureProxy);
}

} // namespace
} // namespace internals

bool WorldSnapshot::isSupported() {
    return internals::sizesAreKnown && !internals::hasOwnSettings && allocatorIsAsExpected() && restoresExactly();
}

bool WorldSnapshot::allocatorIsAsExpected() {
    using namespace internals;
    b2BlockAllocator pool;
    for (std::size_t i = 0; i < blockSizes.size(); ++i) {
        const void* first = pool.Allocate(blockSizes[i]);
        if (chunkCount(pool) != static_cast<int>(i) + 1 || chunkAt(pool, i).blockSize != blockSizes[i] ||
            chunkAt(pool, i).blocks != first) {
            return false;
        }
        std::size_t blocks = 1;
        for (const void* block = freeLists(pool)[i]; block != nullptr; block = linkAt(block)) {
            ++blocks;
        }
        if (blocks != chunkSize / blockSizes[i]) {
            return false;
        }
    }
    pool.Free(pool.Allocate(blockSizes.back() + 1), blockSizes.back() + 1);
    return chunkCount(pool) == static_cast<int>(blockSizes.size());
}

bool WorldSnapshot::restoresExactly() {
    const auto world = std::make_unique<b2World>(b2Vec2{0, -10});
    b2BodyDef def;
    b2PolygonShape box;
    box.SetAsBox(1, 1);
    b2Body* ground = world->CreateBody(&def);
    ground->CreateFixture(&box, 1);
    def.type = b2_dynamicBody;
    def.position = {0.5f, 2};
    b2Body* crate = world->CreateBody(&def);
    crate->CreateFixture(&box, 1);
    const auto heightAfterStep = [&] {
        world->Step(1.0f / 60, 8, 3);
        return crate->GetPosition().y;
    };
    heightAfterStep();
    // The library that was linked must keep its fields where the headers say.
    if (world->GetBodyList() != crate || world->GetContactCount() != 1 || world->GetProxyCount() != 2 ||
        (internals::flags(*crate) & internals::wasAwakeFlag) != 0) {
        return false;
    }
    WorldSnapshot image;
    image.save(world.get());
    const float height = heightAfterStep();
    world->DestroyBody(ground);
    image.restore(world.get());
    return heightAfterStep() == height;
}

void WorldSnapshot::addChains(b2Body& body, std::vector<Chain>& out) {
    for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        if (fixture->GetType() == b2Shape::e_chain) {
            const auto* chain = static_cast<const b2ChainShape*>(fixture->GetShape());
            const bool onHeap = internals::proxyBytes(chain->m_count) > internals::blockSizes.back();
            out.push_back(
                {fixture, chain->m_count, chain->m_vertices, onHeap ? internals::proxies(*fixture) : nullptr, &body});
        }
    }
}

void WorldSnapshot::listChains(World world, std::vector<Chain>& out) {
    out.clear();
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        addChains(*body, out);
    }
}

void WorldSnapshot::save(World world) {
    using namespace internals;
    fields_.clear();
    forEachField(*world, [this](const void* field, std::size_t size) { append(fields_, field, size); });

    const b2BlockAllocator& pool = allocator(*world);
    chunks_.clear();
    if (const std::size_t size = chunkCount(pool) * chunkSize; size > chunks_.capacity()) {
        chunks_.reserve(size + size / 4);
    }
    for (int i = 0; i < chunkCount(pool); ++i) {
        append(chunks_, chunkAt(pool, i).blocks, chunkSize);
    }
    std::copy_n(freeLists(pool), freeLists_.size(), freeLists_.begin());

    const b2BroadPhase& broadPhase = manager(*world).m_broadPhase;
    nodes_.assign(nodes(tree(broadPhase)), nodes(tree(broadPhase)) + nodeCapacity(tree(broadPhase)));
    moves_.assign(moveBuffer(broadPhase), moveBuffer(broadPhase) + moveCount(broadPhase));

    listChains(world, chains_);
    present_.reserve(chains_.size());
    chainArrays_.clear();
    for (const Chain& chain : chains_) {
        append(chainArrays_, chain.vertices, vertexBytes(chain.count));
        if (chain.proxies != nullptr) {
            append(chainArrays_, chain.proxies, proxyBytes(chain.count));
        }
    }
}

void WorldSnapshot::restore(World world) {
    listChains(world, present_);
    // A frozen body is off the world's list, but its chains still own their arrays.
    const b2Body* last = nullptr;
    for (const Chain& chain : chains_) {
        if (std::exchange(last, chain.body) != chain.body && internals::isOffList(chain.body)) {
            addChains(*chain.body, present_);
        }
    }
    const std::byte* from = fields_.data();
    internals::forEachField(*world, [&](void* field, std::size_t size) { from = internals::take(from, field, size); });
    restoreChunks(world);
    restoreBroadPhase(world);
    restoreChains(world);
}

// Chunks made since the save are wiped, and go to the ends of their free lists. Blocks are then handed out in the
// same order as they were the first time.
void WorldSnapshot::restoreChunks(World world) const {
    using namespace internals;
    const b2BlockAllocator& pool = allocator(*world);
    const std::size_t saved = chunks_.size() / chunkSize;
    for (std::size_t i = 0; i < saved; ++i) {
        std::memcpy(chunkAt(pool, i).blocks, chunks_.data() + i * chunkSize, chunkSize);
    }
    std::array<void*, b2_blockSizeCount> ends{};
    for (std::size_t kind = 0; kind < ends.size(); ++kind) {
        ends[kind] = static_cast<void*>(&freeLists(pool)[kind]);
        setLink(ends[kind], freeLists_[kind]);
    }
    for (std::size_t i = saved; i < static_cast<std::size_t>(chunkCount(pool)); ++i) {
        const Chunk chunk = chunkAt(pool, i);
        void*& end = ends[std::find(blockSizes.begin(), blockSizes.end(), chunk.blockSize) - blockSizes.begin()];
        while (void* link = linkAt(end)) {
            end = link;
        }
        std::memset(chunk.blocks, 0, chunkSize);
        for (std::size_t offset = 0; offset + chunk.blockSize <= chunkSize; offset += chunk.blockSize) {
            setLink(end, chunk.blocks + offset);
            end = chunk.blocks + offset;
        }
    }
}

// The arrays only ever grow, so what was saved fits. Nodes added since go to the end of the free list in order, which
// gives out the same proxy ids as growing again would. Ids decide which shape of a pair is A.
void WorldSnapshot::restoreBroadPhase(World world) const {
    using namespace internals;
    const b2BroadPhase& broadPhase = manager(*world).m_broadPhase;
    const b2DynamicTree& index = tree(broadPhase);
    std::copy(moves_.begin(), moves_.end(), moveBuffer(broadPhase));
    std::copy(nodes_.begin(), nodes_.end(), nodes(index));
    int32* end = &freeNode(index);
    for (auto id = static_cast<int32>(nodes_.size()); id < nodeCapacity(index); ++id) {
        while (*end != b2_nullNode) {
            end = &nodes(index)[*end].next;
        }
        *end = id;
        nodes(index)[id].next = b2_nullNode;
        nodes(index)[id].height = -1;
    }
}

// A chain that is still there keeps its arrays. One destroyed since gets new ones, and one made since loses its own.
void WorldSnapshot::restoreChains(World world) {
    using namespace internals;
    const auto byAddress = [](const Chain& a, const Chain& b) { return std::less{}(a.fixture, b.fixture); };
    std::sort(present_.begin(), present_.end(), byAddress);
    const std::byte* from = chainArrays_.data();
    for (Chain chain : chains_) {
        const auto found = std::lower_bound(present_.begin(), present_.end(), chain, byAddress);
        if (found != present_.end() && found->fixture == chain.fixture && found->count == chain.count) {
            chain = *found;
            *found = {chain.fixture};
        } else {
            chain.vertices = static_cast<b2Vec2*>(b2Alloc(static_cast<int32>(vertexBytes(chain.count))));
            if (chain.proxies != nullptr) {
                chain.proxies = static_cast<b2FixtureProxy*>(b2Alloc(static_cast<int32>(proxyBytes(chain.count))));
            }
        }
        static_cast<b2ChainShape*>(chain.fixture->GetShape())->m_vertices = chain.vertices;
        from = take(from, chain.vertices, vertexBytes(chain.count));
        if (chain.proxies != nullptr) {
            proxies(*chain.fixture) = chain.proxies;
            from = take(from, chain.proxies, proxyBytes(chain.count));
            for (int i = 0; i < proxyCount(*chain.fixture); ++i) {
                nodes(tree(manager(*world).m_broadPhase))[chain.proxies[i].proxyId].userData = &chain.proxies[i];
            }
        }
    }
    for (const Chain& chain : present_) {
        b2Free(chain.vertices);
        b2Free(chain.proxies);
    }
}

std::size_t WorldSnapshot::bytes() const {
    return heapBytesOf(fields_, chunks_, nodes_, moves_, chains_, chainArrays_, present_);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
