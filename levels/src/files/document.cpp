#include "files/document.hpp"

#include "files/encoding.hpp"
#include "text.hpp"

#include <knack/levels/limits.hpp>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

using Json = nlohmann::json;

Json& asJson(void* data) {
    return *static_cast<Json*>(data);
}

pugi::xml_node asElement(void* data) {
    return pugi::xml_node{static_cast<pugi::xml_node_struct*>(data)};
}

[[noreturn]] void failTooDeep(std::string_view text, std::size_t offset) {
    failAtOffset(text, offset, "the nesting is over the limit of " + std::to_string(maxNesting) + " levels");
}

/// The offset of the last character of the string or comment that starts at `start`, or else `start`.
std::size_t endOfLiteral(std::string_view text, std::size_t start) {
    std::size_t end = start;
    if (text[start] == '"') {
        for (++end; end < text.size() && text[end] != '"';) {
            end += text[end] == '\\' ? 2 : 1;
        }
    } else if (text.substr(start, 2) == "//") {
        end = text.find_first_of("\r\n", start);
    } else if (text.substr(start, 2) == "/*") {
        end = std::min(text.find("*/", start + 2), text.size()) + 1;
    }
    return std::min(end, text.size());
}

/// Applies the limits before the parser allocates anything.
void measureJson(std::string_view text, Budget& elements) {
    std::size_t depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        switch (text[i]) {
        case '[':
        case '{':
            if (++depth > maxNesting) {
                failTooDeep(text, i);
            }
            [[fallthrough]];
        case ':': elements.spend(1); break;
        case ']':
        case '}': depth -= depth > 0 ? 1 : 0; break;
        case '"':
        case '/': i = endOfLiteral(text, i); break;
        default: break;
        }
    }
}

/// The parser's own words, without its error number, its position or the text that it quotes.
std::string jsonCause(const Json::exception& error) {
    std::string_view words = error.what();
    words = words.substr(0, std::min(words.find("; last read"), words.find(" parsing '")));
    const std::size_t dash = words.find(" - ");
    return "invalid JSON: " +
           std::string{words.substr(dash != std::string_view::npos ? dash + 3 : words.find(' ') + 1)};
}

Json parseJson(const std::string& text, Budget& elements) {
    measureJson(text, elements);
    try {
        return Json::parse(text, nullptr, true, true);
    } catch (const Json::parse_error& error) {
        failAtOffset(text, error.byte - 1, jsonCause(error));
    } catch (const Json::exception& error) {
        // A number that overflows. The parser quotes it, but doesn't say where it is.
        const std::string_view words = error.what();
        const std::size_t quote = words.find('\'') + 1;
        failAtOffset(text, text.find(words.substr(quote, words.size() - quote - 1)), jsonCause(error));
    }
}

void checkXmlDepth(std::string_view text, pugi::xml_node node, std::size_t depth) {
    if (depth > maxNesting) {
        failTooDeep(text, static_cast<std::size_t>(node.offset_debug()));
    }
    for (const pugi::xml_node child : node.children()) {
        checkXmlDepth(text, child, depth + 1);
    }
}

void parseXml(const std::string& text, Budget& elements, pugi::xml_document& document) {
    elements.spend(std::count_if(text.begin(), text.end(), [](char c) { return c == '<' || c == '='; }));
    const auto result = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        failAtOffset(text, static_cast<std::size_t>(result.offset),
                     std::string{"invalid XML: "} + result.description());
    }
    checkXmlDepth(text, document, 0);
}

} // namespace

Document::Document(std::string bytes, Budget& elements) {
    const std::string text = toUtf8(std::move(bytes));
    const std::string_view content = trimmed(text);
    if (content.starts_with('<')) {
        auto xml = std::make_shared<pugi::xml_document>();
        parseXml(text, elements, *xml);
        root_ = {Node::Kind::element, xml->document_element().internal_object(), xml->document_element().name()};
        tree_ = std::move(xml);
    } else if (content.starts_with('{') || content.starts_with('[') || content.starts_with('/')) {
        tree_ = std::make_shared<Json>(parseJson(text, elements));
        root_ = {Node::Kind::json, tree_.get(), "the file"};
    } else {
        fail(content.empty() ? "the file is empty" : "the file is neither XML nor JSON");
    }
}

bool Node::isArray() const {
    return kind_ == Kind::json && asJson(data_).is_array();
}

bool Node::isObject() const {
    return kind_ == Kind::json && asJson(data_).is_object();
}

bool Node::isText() const {
    return isXml() || (kind_ == Kind::json && asJson(data_).is_string());
}

Node Node::operator[](const char* name) const {
    if (isObject()) {
        const auto found = asJson(data_).find(name);
        if (found != asJson(data_).end()) {
            return {found->is_null() ? Kind::null : Kind::json, &*found, name};
        }
    } else if (kind_ == Kind::element) {
        if (const auto attribute = asElement(data_).attribute(name)) {
            return {Kind::attribute, attribute.internal_object(), name};
        }
        if (const auto child = asElement(data_).child(name)) {
            return {Kind::element, child.internal_object(), name};
        }
    } else if (*this) {
        refuse(isXml() ? "an element" : "an object");
    }
    return {Kind::missing, nullptr, name};
}

std::vector<Node> Node::children() const {
    std::vector<Node> nodes;
    if (kind_ == Kind::element) {
        for (const pugi::xml_node child : asElement(data_).children()) {
            if (child.type() == pugi::node_element) {
                nodes.push_back({Kind::element, child.internal_object(), child.name()});
            }
        }
    } else if (isArray() || isObject()) {
        Json& json = asJson(data_);
        nodes.reserve(json.size());
        for (auto item = json.begin(); item != json.end(); ++item) {
            nodes.push_back({Kind::json, &*item, json.is_object() ? std::string_view{item.key()} : name_});
        }
    } else if (*this) {
        refuse("a list");
    }
    return nodes;
}

std::size_t Node::size() const {
    return isArray() ? asJson(data_).size() : 0;
}

Node Node::item(std::size_t index) const {
    if (index >= size()) {
        refuse("a list of at least " + std::to_string(index + 1));
    }
    Json& value = asJson(data_)[index];
    return {value.is_null() ? Kind::null : Kind::json, &value, name_};
}

std::vector<Node> Node::list(const char* tag, const char* key) const {
    if (isXml()) {
        std::vector<Node> nodes = children();
        std::erase_if(nodes, [&](const Node& node) { return node.name() != tag; });
        return nodes;
    }
    const Node array = (*this)[key];
    if (array.isObject()) {
        array.refuse("a list");
    }
    return array.children();
}

std::string Node::text() const {
    if (!*this) {
        return {};
    }
    if (kind_ == Kind::json) {
        const Json& json = asJson(data_);
        if (json.is_structured()) {
            refuse("text");
        }
        return json.is_string() ? json.get<std::string>() : json.dump();
    }
    std::string content;
    if (kind_ == Kind::attribute) {
        content = pugi::xml_attribute{static_cast<pugi::xml_attribute_struct*>(data_)}.value();
    } else {
        for (const pugi::xml_node part : asElement(data_).children()) {
            content += part.value();
        }
    }
    if (!isUnicode(content)) {
        fail(std::string{name_} + " has a character reference that is not a character");
    }
    return content;
}

double Node::number(double fallback) const {
    if (kind_ == Kind::missing) {
        return fallback;
    }
    if (kind_ == Kind::json && asJson(data_).is_number()) {
        return asJson(data_).get<double>();
    }
    const auto parsed = isText() ? parseNumber(text()) : std::nullopt;
    if (!parsed) {
        refuse("a finite number");
    }
    return *parsed;
}

std::int64_t Node::whole(std::int64_t lowest, std::int64_t highest, std::int64_t fallback) const {
    const double read = number(static_cast<double>(fallback));
    if (read < static_cast<double>(lowest) || read > static_cast<double>(highest) || read != std::floor(read)) {
        refuse("a whole number from " + std::to_string(lowest) + " to " + std::to_string(highest));
    }
    return static_cast<std::int64_t>(read);
}

bool Node::flag(bool fallback) const {
    const auto parsed = !*this ? fallback : isArray() || isObject() ? std::nullopt : parseBool(text());
    if (!parsed) {
        refuse("true or false");
    }
    return *parsed;
}

decltype(Property::value) Node::value() const {
    if (kind_ == Kind::json) {
        const Json& json = asJson(data_);
        if (json.is_boolean()) {
            return json.get<bool>();
        }
        if (json.is_number_integer() && (!json.is_number_unsigned() || json.get<std::uint64_t>() <= INT64_MAX)) {
            return json.get<std::int64_t>();
        }
        if (json.is_number()) {
            return json.get<double>();
        }
    }
    return text();
}

void Node::refuse(const std::string& wanted) const {
    const std::string found = isNull()     ? "null"
                              : !*this     ? "missing"
                              : isArray()  ? "a list"
                              : isObject() ? "an object"
                                           : inQuotes(text());
    fail(std::string{name_} + " must be " + wanted + ", not " + found);
}

} // namespace knack::inline KNACK_PORT::levels::detail
