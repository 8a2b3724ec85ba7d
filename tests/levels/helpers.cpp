#include "helpers.hpp"

#include <fstream>
#include <sstream>

namespace levels_tests {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_THAT(text, HasSubstr(from));
    for (std::size_t i = text.find(from); i != std::string::npos; i = text.find(from, i + to.size())) {
        text.replace(i, from.size(), to);
    }
    return text;
}

std::string readData(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream{dataFolder + name, std::ios::binary}.rdbuf();
    return text.str();
}

std::string tmx(const std::string& content) {
    return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16">)" + content + "</map>";
}

LevelResult<Level> loadTmx(const std::string& content, const LoadOptions& options) {
    return loadText(tmx(content), dataFolder + "tiled/map.tmx", options);
}

std::string tileLayer(const std::vector<std::vector<std::uint32_t>>& rows, const std::string& name,
                      const std::string& inside) {
    std::ostringstream xml;
    xml << "<layer name='" << name << "' width='" << rows[0].size() << "' height='" << rows.size() << "'>" << inside
        << "<data encoding='csv'>";
    for (const auto& row : rows) {
        for (const std::uint32_t gid : row) {
            xml << std::to_string(gid) << ',';
        }
    }
    return xml.str() + "</data></layer>";
}

std::string collision(const std::string& objects) {
    return "<objectgroup id='1' name='Collision'>" + objects + "</objectgroup>";
}

std::string properties(std::initializer_list<std::pair<std::string, std::string>> values) {
    std::ostringstream xml;
    for (const auto& [name, value] : values) {
        xml << "<property name='" << name << "' value='" << value << "'/>";
    }
    return "<properties>" + xml.str() + "</properties>";
}

std::string textOf(const std::vector<Note>& notes) {
    std::string text;
    for (const Note& note : notes) {
        text += note.message() + "\n";
    }
    return text;
}

std::string fingerprint(const Level& level) {
    sandbox::World world;
    std::ostringstream text;
    const auto addProperties = [&](const Properties& all) {
        for (const Property& property : all) {
            text << ' ' << property.name << '=' << numberProperty(all, property.name).value_or(0)
                 << textProperty(all, property.name).value_or("") << boolProperty(all, property.name).value_or(false);
        }
    };
    addProperties(level.properties);
    for (const BodyDef& def : level.bodies) {
        const knack::Body body = world.add(def);
        text << '\n' << def.name << ' ' << sandbox::mass(body);
        addProperties(def.properties);
        for (const knack::Shape shape : sandbox::shapes(body)) {
            for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
                text << "\n  " << sandbox::friction(shape) << ' ' << piece.radius;
                for (const Vec2 point : piece.points()) {
                    text << ' ' << point.x << ',' << point.y;
                }
            }
        }
    }
    for (const Marker& marker : level.markers) {
        text << '\n' << marker.name << ' ' << marker.type << ' ' << marker.position.x << ',' << marker.position.y;
        addProperties(marker.properties);
    }
    return text.str();
}

bool isSolidAt(knack::Body body, Vec2 point) {
    int winding = 0;
    for (const knack::Shape shape : sandbox::shapes(body)) {
        if (sandbox::contains(shape, point)) {
            return true;
        }
        for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
            const Vec2 a = piece.storage[0];
            const Vec2 b = piece.storage[1];
            if (piece.kind == sandbox::Piece::Kind::chainSegment && (a.y <= point.y) != (b.y <= point.y)) {
                const bool upwards = b.y > a.y;
                const bool onRight = (sandbox::cross(b - a, point - a) > 0) == upwards;
                winding += !onRight ? 0 : upwards ? 1 : -1;
            }
        }
    }
    EXPECT_TRUE(winding == 0 || winding == 1) << "the chains overlap, face inwards or don't close";
    return winding == 1;
}

} // namespace levels_tests
