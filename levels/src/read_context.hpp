#pragma once

/// @file
/// What the readers share while they fill in one level: the limits, the notes, and the rules for a sound shape.

#include "files/document.hpp"

#include <knack/levels/load.hpp>

#include <set>

namespace knack::inline KNACK_PORT::levels::detail {

class ReadContext {
public:
    explicit ReadContext(const LoadOptions& loadOptions);

    /// Reads and parses a file, and lists it in the level.
    [[nodiscard]] Document open(const std::string& path);
    [[nodiscard]] Document open(const std::string& path, std::string_view bytes);
    /// The same for a file that another one names, whose errors say so.
    [[nodiscard]] Document openReferred(const std::string& path, const std::string& referrer);

    void note(NoteKind kind, std::string place, std::string text);

    /// Call it for each property as it is read. It warns, once for each name, of one that is nearly Knack's.
    void noteNearMiss(const std::string& name, const std::string& place);

    /// Counts a copy of properties towards the limit.
    void spendOn(const Properties& properties);

    /// Appends properties that are inherited from further away.
    void inherit(Properties& properties, const Properties& further);

    /// Sets the level's gravity and scale from its properties and the options, and returns the scale.
    double readGravityAndScale(double cellHeight);

    /// Adds a shape, or the nearest thing that Box2D can take, or only a note if it has no size.
    void addShape(BodyDef& body, ShapeDef shape);
    void addBody(BodyDef body);

    const LoadOptions& options;
    Level level;
    Budget tiles;
    Budget shapes;
    Budget tileEdges; ///< Before merging. It has the same limit as `shapes`.
    Budget textBytes;

private:
    Budget fileBytes_;
    Budget elements_;
    std::set<std::string> seenNames_;
};

/// The readers, in rube/, tiled/ and ldtk/.
void readRube(Node root, ReadContext& reading);
void readTiled(Node root, const std::string& path, ReadContext& reading);
void readLdtk(Node root, const std::string& path, ReadContext& reading);
std::vector<LevelEntry> listLdtkLevels(Node root, ReadContext& reading);

} // namespace knack::inline KNACK_PORT::levels::detail
