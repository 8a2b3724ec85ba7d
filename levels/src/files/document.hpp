#pragma once

/// @file
/// One view of XML and JSON, so that Tiled's two formats share a reader and the parsers' headers are compiled once.

#include "files/budget.hpp"

#include <knack/levels/properties.hpp>

#include <memory>

namespace knack::inline KNACK_PORT::levels::detail {

/// A JSON value, an XML element or an XML attribute. It may be missing, and then reads as each call's fallback.
/// A value of the wrong type fails with its name; numbers and booleans may be written as text.
class Node {
public:
    Node() = default;

    explicit operator bool() const { return kind_ != Kind::missing && kind_ != Kind::null; }
    [[nodiscard]] bool isXml() const { return kind_ == Kind::element || kind_ == Kind::attribute; }
    [[nodiscard]] bool isNull() const { return kind_ == Kind::null; }
    [[nodiscard]] bool isArray() const;
    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool isText() const;

    /// The tag, or the name that it was found under.
    [[nodiscard]] std::string_view name() const { return name_; }

    /// A JSON member, or an XML attribute or else child element. Null counts as missing, except to number():
    /// it is what JSON writers put for NaN.
    Node operator[](const char* name) const;

    /// An array's items, an object's members, or an element's child elements.
    [[nodiscard]] std::vector<Node> children() const;

    /// An array's items, one by one. Anything else has none.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Node item(std::size_t index) const;

    /// An element's children with that tag, or the items of an object's array with that key.
    [[nodiscard]] std::vector<Node> list(const char* tag, const char* key) const;

    /// An element's text is its content.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] std::int64_t whole(std::int64_t lowest, std::int64_t highest, std::int64_t fallback = 0) const;
    [[nodiscard]] bool flag(bool fallback = false) const;

    /// A boolean, number or text, as the file types it.
    [[nodiscard]] decltype(Property::value) value() const;

    /// Fails with "NAME must be `wanted`, not VALUE".
    [[noreturn]] void refuse(const std::string& wanted) const;

private:
    friend class Document;
    enum class Kind { missing, null, json, element, attribute };

    Node(Kind kind, void* data, std::string_view name) : kind_{kind}, data_{data}, name_{name} {}

    Kind kind_ = Kind::missing;
    void* data_ = nullptr;
    std::string_view name_;
};

/// A parsed file, which owns its nodes.
class Document {
public:
    Document(std::string bytes, Budget& elements);

    [[nodiscard]] Node root() const { return root_; }

private:
    std::shared_ptr<void> tree_;
    Node root_;
};

} // namespace knack::inline KNACK_PORT::levels::detail
