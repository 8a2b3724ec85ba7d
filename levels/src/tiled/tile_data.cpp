#include "tiled/tile_data.hpp"

#include "text.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

using Bytes = std::vector<unsigned char>;
using Gids = std::vector<std::uint32_t>;

/// Cells from the origin. Sums of two still fit an int.
constexpr int farthestCell = 100'000'000;

[[noreturn]] void failCount(const std::string& found, std::size_t cells) {
    fail("its size is " + std::to_string(cells) + " tiles, but its data has " + found);
}

int base64Digit(char c) {
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

Bytes fromBase64(std::string_view text) {
    Bytes bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char c : text) {
        if (const int digit = base64Digit(c); digit >= 0) {
            bits = bits << 6U | static_cast<unsigned>(digit);
            count += 6;
        } else if (std::string_view{"= \t\r\n"}.find(c) == std::string_view::npos) {
            fail("its data is not valid base64");
        }
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<unsigned char>(bits >> count));
        }
    }
    return bytes;
}

/// Unpacks no more than the layer's cells, however much the data would give.
Bytes decompressed(const Bytes& packed, Node compression, std::size_t cells) {
    const std::string method = compression.text();
    Bytes bytes(4 * cells + 1);
    std::size_t size = 0;
    if (method == "zstd") {
        size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
            size = bytes.size();
        } else if (ZSTD_isError(size) != 0) {
            fail(std::string{"its zstd data is damaged: "} + ZSTD_getErrorName(size));
        }
    } else if (method == "zlib" || method == "gzip") {
        z_stream stream{};
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        stream.next_out = bytes.data();
        stream.avail_out = static_cast<uInt>(bytes.size());
        constexpr int eitherHeader = MAX_WBITS + 32;
        const bool ended = inflateInit2(&stream, eitherHeader) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
        size = stream.total_out;
        inflateEnd(&stream);
        if (!ended && size < bytes.size()) {
            fail("its " + method + " data is damaged or cut short");
        }
    } else {
        compression.refuse("gzip, zlib or zstd");
    }
    if (size == bytes.size()) {
        failCount("more", cells);
    }
    bytes.resize(size);
    return bytes;
}

Gids fromBytes(const Bytes& bytes, std::size_t cells) {
    if (bytes.size() % 4 != 0) {
        failCount(std::to_string(bytes.size()) + " bytes", cells);
    }
    Gids gids(bytes.size() / 4);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        gids[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
    }
    return gids;
}

/// A line may end without a comma.
Gids fromCsv(std::string_view text) {
    constexpr std::string_view separators = ", \t\r\n";
    Gids gids;
    for (std::size_t i = text.find_first_not_of(separators); i != text.npos;
         i = text.find_first_not_of(separators, i)) {
        const std::string_view word = text.substr(i, text.find_first_of(separators, i) - i);
        std::int64_t gid = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), gid);
        if (error != std::errc{} || end != word.data() + word.size() || gid < INT32_MIN || gid > UINT32_MAX) {
            fail("value " + std::to_string(gids.size() + 1) + " of its data must be a tile id, not " + inQuotes(word));
        }
        gids.push_back(static_cast<std::uint32_t>(gid));
        i += word.size();
    }
    return gids;
}

struct Format {
    Node encoding;
    Node compression;
};

Gids decode(Node data, const Format& format, std::size_t cells) {
    const std::string encoding = format.encoding.text();
    if (data.isArray() || (data.isXml() && encoding.empty())) {
        Gids gids;
        for (const Node item : data.children()) {
            gids.push_back(readGid(item.isXml() ? item["gid"] : item).bits);
        }
        return gids;
    }
    if (encoding == "csv") {
        return fromCsv(data.text());
    }
    if (encoding != "base64") {
        format.encoding.refuse("csv or base64");
    }
    const Bytes bytes = fromBase64(data.text());
    const Node compression = format.compression;
    return compression.text().empty() ? fromBytes(bytes, cells)
                                      : fromBytes(decompressed(bytes, compression, cells), cells);
}

/// `extent` has the size.
Chunk readChunk(Node extent, Node data, const Format& format, Budget& tiles) {
    const auto width = extent["width"].whole(0, farthestCell);
    const auto cells = static_cast<std::uint64_t>(width * extent["height"].whole(0, farthestCell));
    tiles.spend(cells);
    Chunk chunk{.width = static_cast<int>(width), .gids = decode(data, format, cells)};
    if (chunk.gids.size() != cells) {
        failCount(std::to_string(chunk.gids.size()), cells);
    }
    return chunk;
}

} // namespace

std::vector<Chunk> readChunks(Node layer, bool isInfinite, Budget& tiles) {
    const Node holder = layer.isXml() ? layer["data"] : layer;
    const Format format{holder["encoding"], holder["compression"]};
    std::vector<Chunk> chunks;
    for (const Node node : holder.list("chunk", "chunks")) {
        const auto x = static_cast<int>(node["x"].whole(-farthestCell, farthestCell));
        const auto y = static_cast<int>(node["y"].whole(-farthestCell, farthestCell));
        chunks.push_back(at("chunk at " + std::to_string(x) + "," + std::to_string(y),
                            [&] { return readChunk(node, node.isXml() ? node : node["data"], format, tiles); }));
        chunks.back().x = x;
        chunks.back().y = y;
    }
    const Node data = layer["data"];
    const bool emptyAndInfinite = isInfinite && data.isXml() && data.children().empty() && trimmed(data.text()).empty();
    if (chunks.empty() && data && !emptyAndInfinite) {
        chunks.push_back(readChunk(layer, data, format, tiles));
    }
    return chunks;
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
