// The C headers have every call, option, constant and enum value of the C++ ones, with the same names and order.

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>

namespace {

using Names = std::vector<std::string>;

/// Without case or underscores, so that `OneWay::add` and `OneWay_Add` are alike.
std::string plain(std::string name) {
    std::erase(name, '_');
    std::ranges::transform(name, name.begin(), [](char c) { return static_cast<char>(std::tolower(c)); });
    return name;
}

/// The public declarations of headers. It reads only as much of the language as Knack's headers use.
class Declarations {
public:
    explicit Declarations(const std::string& text) {
        std::istringstream lines{text};
        bool isForBox2d2 = false;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("#define KN_")) {
                calls.push_back(plain(line.substr(8, line.find_first_of(" (", 8) - 8)));
            } else if (line.starts_with('#')) {
                isForBox2d2 = line.starts_with("#if KNACK_BOX2D == 24");
            } else if (!isForBox2d2 && !line.ends_with('\\') && line != "    } Name") {
                text_ += line.substr(0, line.find("//")) + ' ';
            }
        }
        readScope("", true);
    }

    std::map<std::string, Names> members; ///< Of each struct or enum.
    Names calls;                          ///< And constants. Each overload is listed.

private:
    /// Up to the next `;`, `{` or `}` outside parentheses, which is put in `end`.
    std::string readHead(char& end) {
        std::string head;
        for (int depth = 0; next_ < text_.size(); head += end) {
            end = text_[next_++];
            depth += (end == '(' ? 1 : 0) - (end == ')' ? 1 : 0);
            if (depth == 0 && (end == ';' || end == '{' || end == '}')) {
                return head;
            }
        }
        end = '}';
        return head;
    }

    void readScope(const std::string& owner, bool isPublic, bool isHidden = false) {
        static const std::regex type{R"((enum class|enum|struct|class) (KNACK_API )?(\w+)( : \w+)? $)"};
        for (char end = ';'; end != '}';) {
            std::string head = readHead(end);
            isPublic =
                (isPublic || head.find("public:") != std::string::npos) && head.find("private:") == std::string::npos;
            const bool hides = isHidden || !isPublic;
            if (std::smatch found; end == '{' && std::regex_search(head, found, type)) {
                const std::string name = owner + found.str(3);
                found.str(1).starts_with("enum") ? readEnum(name, hides) : readScope(name, found[1] == "struct", hides);
            } else if (end == '{' && head.find("namespace") != std::string::npos) {
                readScope(owner, true, hides || head.find("detail") != std::string::npos);
            } else {
                if (!hides) {
                    declare(owner, head);
                }
                if (end == '{') {
                    readScope(owner, false, true);
                }
            }
        }
    }

    void readEnum(const std::string& name, bool isHidden) {
        static const std::regex word{R"([a-z]\w*)"};
        char end = 0;
        const std::string body = readHead(end);
        for (std::sregex_iterator value{body.begin(), body.end(), word}; !isHidden && value != std::sregex_iterator{};
             ++value) {
            members[plain(name)].push_back(
                plain(value->str().starts_with("kn_") ? value->str() : "kn" + name + value->str()));
        }
    }

    void declare(const std::string& owner, std::string head) {
        static const std::regex other{
            R"(\b(operator|friend|using|typedef|struct|class|static_assert|delete|requires)\b)"};
        static const std::regex angles{R"(<[^<>]*>|\[\[\w+\]\])"};
        static const std::regex name{R"(\(\*(\w+)\)|(\w+)(\()|[ *](\w+) *(=|$))"};
        head = std::regex_replace(std::regex_replace(head, angles, " "), angles, " ");
        std::smatch found;
        if (std::regex_search(head, other) || !std::regex_search(head, found, name)) {
            return;
        }
        const std::string word = found.str(1) + found.str(2) + found.str(4);
        if (word == owner || word.ends_with('_') ||
            (owner.empty() && !found[3].matched && head.find("constexpr") == std::string::npos)) {
            return;
        }
        (found[3].matched || owner.empty() ? calls.emplace_back(plain(owner + word))
                                           : members[plain(owner)].emplace_back(plain(word)));
    }

    std::string text_;
    std::size_t next_ = 0;
};

std::string headersIn(const std::string& folder, const std::string& extension) {
    std::ostringstream text;
    for (const auto& entry : std::filesystem::directory_iterator{KNACK_SOURCE_DIR "/include/" + folder}) {
        if (entry.path().extension() == extension) {
            text << std::ifstream{entry.path()}.rdbuf();
        }
    }
    return text.str();
}

/// What C has in another form: as ids, lists, a status, or functions whose names begin with the mechanic's.
bool hasAnotherForm(const std::string& name) {
    static const std::regex names{"error(message)?|result.*|handle|bodies(begin|end)|same|wholeworld|"
                                  "mechanics(oneway|surfaces|characters|fields|queries|projectiles)"};
    return std::regex_match(name, names);
}

Names lackedByC(const std::string& cppHeaders) {
    const Declarations cpp{cppHeaders};
    Declarations c{headersIn("knack/c", ".h")};
    Names lacked;
    for (const auto& [type, members] : cpp.members) {
        if (!hasAnotherForm(type) && std::ranges::search(c.members["kn" + type], members).empty()) {
            lacked.push_back(type);
        }
    }
    // An overload has a suffix in C. Longer names choose first, so that `set` doesn't take the function of `setMode`.
    Names calls = cpp.calls;
    std::ranges::sort(calls, std::greater{}, [](const std::string& call) { return std::pair{call.size(), call}; });
    for (const std::string& call : calls) {
        const auto found = std::ranges::find_if(
            c.calls, [&](const std::string& name) { return name.starts_with("kn" + call) || name == "knget" + call; });
        if (found != c.calls.end()) {
            c.calls.erase(found);
        } else if (!hasAnotherForm(call)) {
            lacked.push_back(call);
        }
    }
    return lacked;
}

TEST(Parity, CLacksNothing) {
    EXPECT_THAT(lackedByC(headersIn("knack", ".hpp")), testing::IsEmpty());
}

TEST(Parity, EachKindOfAdditionIsNoticed) {
    std::string headers = headersIn("knack", ".hpp");
    const auto insertBefore = [&](const std::string& place, const std::string& text) {
        headers.insert(headers.find(place), text);
    };
    insertBefore("bool solidEnds = false;", "float thickness = 0;");
    insertBefore("Status dropThrough(Body body);", "Status climbDown(Body body); Status dropThrough(Shape shape);");
    insertBefore("tipFirst, ", "sideways, ");
    insertBefore("struct RangeOptions {",
                 "struct Wind { float speed = 0; }; Result<Shot> aimAway(float by); inline constexpr int most = 1;");
    EXPECT_THAT(lackedByC(headers),
                testing::UnorderedElementsAre("onewayoptions", "onewayclimbdown", "onewaydropthrough", "sticking",
                                              "wind", "aimaway", "most"));
}

} // namespace
