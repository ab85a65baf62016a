// Internet addresses as text, numbers and bytes.
#include "runtime/library/builtin.h"

#include <arpa/inet.h>
#include <array>
#include <string>

namespace howdah::runtime {
namespace {

/// Empty unless the first argument is an address of the family.
std::string addressArgument(Arguments arguments, int family) {
    if (arguments.text(0).find('\0') != std::string_view::npos) {
        arguments.failValue(0, "must not contain any null bytes");
    }
    std::string bytes(family == AF_INET ? sizeof(in_addr) : sizeof(in6_addr), '\0');
    return inet_pton(family, bytesOf(arguments.string(0)), bytes.data()) == 1 ? bytes : "";
}

Result addressText(int family, const void* bytes) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    return inet_ntop(family, bytes, text.data(), text.size());
}

} // namespace

HOWDAH_FUNCTION(ip2long, "(string $ip): int|false") {
    const std::string bytes = addressArgument(arguments, AF_INET);
    int64_t number = 0;
    for (const char byte : bytes) {
        number = number << 8 | static_cast<uint8_t>(byte);
    }
    return bytes.empty() ? Result(false) : Result(number);
}

HOWDAH_FUNCTION(long2ip, "(int $ip): string") {
    const uint32_t address = htonl(static_cast<uint32_t>(arguments.integer(0)));
    return addressText(AF_INET, &address);
}

HOWDAH_FUNCTION(inet_pton, "(string $ip): string|false") {
    const bool isLong = arguments.text(0).find(':') != std::string_view::npos;
    const std::string bytes = addressArgument(arguments, isLong ? AF_INET6 : AF_INET);
    return bytes.empty() ? Result(false) : Result(bytes);
}

HOWDAH_FUNCTION(inet_ntop, "(string $ip): string|false") {
    const std::string_view bytes = arguments.text(0);
    if (bytes.size() != sizeof(in_addr) && bytes.size() != sizeof(in6_addr)) {
        return false;
    }
    return addressText(bytes.size() == sizeof(in_addr) ? AF_INET : AF_INET6, bytes.data());
}

} // namespace howdah::runtime
