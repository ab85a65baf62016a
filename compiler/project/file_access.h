// Reads and writes whole files, with errors as sentences.
#pragma once

#include <string>
#include <string_view>

namespace howdah::project {

/// What the system says about an `errno` value.
std::string describeError(int code);

/// Each gives an empty string on success, or else a sentence that names the file and the cause.
std::string readFile(const std::string& path, size_t maximumBytes, std::string& contents);
std::string writeFile(const std::string& path, std::string_view contents);

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number(number) {}
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return number; }
    explicit operator bool() const { return number >= 0; }
    void reset(int next = -1);

private:
    int number;
};

} // namespace howdah::project
