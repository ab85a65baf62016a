// File access through the system's calls, which say why they fail.
#include "compiler/project/file_access.h"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <fmt/core.h>
#include <system_error>
#include <unistd.h>

namespace howdah::project {

std::string describeError(int code) {
    return std::generic_category().message(code);
}

void Descriptor::reset(int next) {
    if (number >= 0) {
        close(number);
    }
    number = next;
}

std::string readFile(const std::string& path, size_t maximumBytes, std::string& contents) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, 16384> buffer{};
    while (file) {
        const ssize_t count = read(file.get(), buffer.data(), buffer.size());
        if (count == 0) {
            return "";
        }
        if (count < 0 && errno != EINTR) {
            break;
        }
        contents.append(buffer.data(), count < 0 ? 0 : count);
        if (contents.size() > maximumBytes) {
            return fmt::format("Cannot read {}: it is larger than the limit of {} MB.", path,
                               maximumBytes >> 20);
        }
    }
    return fmt::format("Cannot read {}: {}.", path, describeError(errno));
}

std::string writeFile(const std::string& path, std::string_view contents) {
    constexpr mode_t readWrite = 0666;
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, readWrite));
    while (file) {
        if (contents.empty()) {
            return "";
        }
        const ssize_t count = write(file.get(), contents.data(), contents.size());
        if (count < 0 && errno != EINTR) {
            break;
        }
        contents.remove_prefix(count < 0 ? 0 : count);
    }
    return fmt::format("Cannot write {}: {}.", path, describeError(errno));
}

} // namespace howdah::project
