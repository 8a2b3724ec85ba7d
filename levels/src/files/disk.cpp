#include "files/disk.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

std::filesystem::path nativePath(const std::string& utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

} // namespace

std::string pathBeside(const std::string& file, std::string reference) {
    std::replace(reference.begin(), reference.end(), '\\', '/');
    const auto path = (nativePath(file).parent_path() / nativePath(reference)).lexically_normal().generic_u8string();
    return {path.begin(), path.end()};
}

std::string readFromDisk(const std::string& path, Budget& bytes) {
    const auto native = nativePath(path);
    std::error_code error;
    const auto status = std::filesystem::status(native, error);
    if (!std::filesystem::is_regular_file(status)) {
        fail(error ? "it can't be read: " + error.message() : "it is a folder or a device, not a file");
    }
    std::ifstream stream{native, std::ios::binary};
    const auto size = std::filesystem::file_size(native, error);
    if (error || !stream) {
        fail("it can't be opened for reading");
    }
    bytes.spend(size);
    std::string content(size, '\0');
    stream.read(content.data(), static_cast<std::streamsize>(size));
    content.resize(static_cast<std::size_t>(stream.gcount())); // An editor may be saving it right now.
    return content;
}

} // namespace knack::inline KNACK_PORT::levels::detail
