#include "text.hpp"
#include "tiled/assets.hpp"

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// Whole numbers up to this are exact in a double.
constexpr double largestWhole = 9e15;

/// XML has only text, and so may hand-edited JSON. What doesn't fit its type stays as it is.
decltype(Property::value) typedValue(Node value, const std::string& type) {
    if (value.isNull() && (type == "float" || type == "int")) {
        value.refuse("a number");
    }
    const std::string text = value.text();
    const auto number = parseNumber(text);
    if (const auto flag = parseBool(text); flag && type == "bool") {
        return *flag;
    }
    if (number && (type == "int" || type == "object") && *number == std::floor(*number) &&
        std::abs(*number) < largestWhole) {
        return static_cast<std::int64_t>(*number);
    }
    if (number && (type == "float" || type == "int")) {
        return *number;
    }
    return value.value();
}

class PropertyReader {
public:
    PropertyReader(const std::string& place, ReadContext& reading) : place_{place}, reading_{reading} {}

    Properties read(Node list) && {
        addAll(list, "");
        return std::move(properties_);
    }

private:
    /// A list of entries, or in old JSON and in JSON's classes a dictionary.
    void addAll(Node collection, const std::string& prefix) {
        for (const Node node : collection.children()) {
            if (collection.isObject()) {
                addValue(node, prefix + std::string{node.name()}, "");
            } else {
                addEntry(node, prefix + node["name"].text());
            }
        }
    }

    void addEntry(Node entry, const std::string& name) {
        reading_.textBytes.spend(name.size());
        const std::string type = entry["type"].text();
        if (type == "class") {
            // The members of the classes that Knack ships are its own properties, whatever the whole is called.
            const bool isKnacks = folded(entry["propertytype"].text()).starts_with("knack");
            addAll(entry[entry.isXml() ? "properties" : "value"], isKnacks ? "" : name + ".");
        } else if (type == "list") {
            addItems(entry.list("item", "value"), name);
        } else {
            addValue(entry.isXml() && !entry["value"] ? entry : entry["value"], name, type);
        }
    }

    void addItems(const std::vector<Node>& items, const std::string& name) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (items[i].isXml() || (items[i].isObject() && items[i]["type"] && items[i]["value"])) {
                addEntry(items[i], name + "." + std::to_string(i));
            } else {
                addValue(items[i], name + "." + std::to_string(i), "");
            }
        }
    }

    void addValue(Node value, const std::string& name, const std::string& type) {
        reading_.textBytes.spend(sizeof(Property) + name.size());
        if (value.isObject()) {
            addAll(value, name + ".");
        } else if (value.isArray()) {
            addItems(value.children(), name);
        } else {
            reading_.noteNearMiss(name, place_);
            properties_.push_back(
                {name, at([&] { return "property " + inQuotes(name); }, [&] { return typedValue(value, type); })});
        }
    }

    const std::string& place_;
    ReadContext& reading_;
    Properties properties_;
};

} // namespace

Properties readPropertyList(Node list, const std::string& place, ReadContext& reading) {
    return PropertyReader{place, reading}.read(list);
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
