#include "text.hpp"
#include "tiled/assets.hpp"
#include "tiled/shipped_classes.hpp"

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
    PropertyReader(const std::string& place, ReadContext& reading, PropertySources* sources)
        : place_{place}, reading_{reading}, sources_{sources} {}

    Properties read(Node list) && {
        for (const Node node : list.children()) {
            const std::size_t first = properties_.size();
            const std::string name = addMember(list, node, "");
            if (sources_ != nullptr) {
                sources_->names.insert(name);
                for (std::size_t i = first; i < properties_.size(); ++i) {
                    reading_.textBytes.spend(name.size());
                    if (properties_[i].name != name) {
                        sources_->ofMember.emplace(properties_[i].name, name);
                    }
                }
            }
        }
        return std::move(properties_);
    }

private:
    /// Of a list of entries, or in old JSON and in JSON's classes of a dictionary. Returns its name.
    std::string addMember(Node collection, Node node, const std::string& prefix) {
        std::string name = collection.isObject() ? std::string{node.name()} : node["name"].text();
        if (collection.isObject()) {
            addValue(node, prefix + name, "");
        } else {
            addEntry(node, prefix + name);
        }
        return name;
    }

    void addAll(Node collection, const std::string& prefix) {
        for (const Node node : collection.children()) {
            addMember(collection, node, prefix);
        }
    }

    static std::string_view shippedClassLike(Node members) {
        std::vector<std::string> names;
        for (const Node member : members.children()) {
            names.push_back(members.isObject() ? std::string{member.name()} : member["name"].text());
        }
        return classWithMembers(names);
    }

    void noteUntypedClass(Node value, const std::string& name) {
        if (const std::string_view shipped = shippedClassLike(value); !shipped.empty()) {
            reading_.note(NoteKind::warning, place_,
                          "the property " + inQuotes(name) + " looks like a " + std::string{shipped} +
                              ", but JSON doesn't name the class of a member, so it does nothing; make it a property "
                              "of its own, or save as TMX");
        }
    }

    void addEntry(Node entry, const std::string& name) {
        reading_.textBytes.spend(name.size());
        const std::string type = entry["type"].text();
        if (type == "class") {
            // The members of the classes that Knack ships are its own properties, whatever the whole is called.
            const bool isKnacks = folded(entry["propertytype"].text()).starts_with("knack");
            const Node members = entry[entry.isXml() ? "properties" : "value"];
            const std::size_t first = properties_.size();
            addAll(members, isKnacks ? "" : name + ".");
            // Tiled 1.8 leaves the class out when it exports from the command line.
            if (!entry["propertytype"] && !shippedClassLike(members).empty()) {
                addAll(members, "");
            }
            dropResolvedDefaults(entry["propertytype"].text(), properties_, first);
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
            noteUntypedClass(value, name);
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
    PropertySources* sources_;
    Properties properties_;
};

} // namespace

Properties readPropertyList(Node list, const std::string& place, ReadContext& reading, PropertySources* sources) {
    return PropertyReader{place, reading, sources}.read(list);
}

// A layer's `type` is its kind, so there the class is always under its own name.
Properties readProperties(Node owner, const std::string& place, ReadContext& reading, PropertySources* sources) {
    Properties properties = readPropertyList(owner["properties"], place, reading, sources);
    if (!properties.empty()) {
        dropResolvedDefaults(owner[owner["class"] ? "class" : "type"].text(), properties, 0);
    }
    return properties;
}

Properties notOverridden(Properties properties, const PropertySources& sources, const PropertySources& nearer) {
    std::erase_if(properties, [&](const Property& property) {
        const auto source = sources.ofMember.find(property.name);
        return source != sources.ofMember.end() && nearer.names.contains(source->second);
    });
    return properties;
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
