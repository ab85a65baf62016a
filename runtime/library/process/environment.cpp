// The version of PHP that Howdah follows, and the process that a program runs in.
#include "runtime/core/arrays/array.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/process/superglobals.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace howdah::runtime {
namespace {

constexpr std::string_view phpVersion = "8.5.9";
constexpr auto extensionNames = std::to_array<std::string_view>(
    {"Core", "date", "pcre", "ctype", "filter", "hash", "iconv", "json", "mbstring", "SPL",
     "random", "Reflection", "standard", "tokenizer"});

bool isLoadedExtension(std::string_view name) {
    return std::ranges::any_of(extensionNames,
                               [name](auto known) { return sameName(known, name); });
}

} // namespace

HOWDAH_CONSTANT(PHP_VERSION, "\"8.5.9\"")
HOWDAH_CONSTANT(PHP_MAJOR_VERSION, "8")
HOWDAH_CONSTANT(PHP_MINOR_VERSION, "5")
HOWDAH_CONSTANT(PHP_RELEASE_VERSION, "9")
HOWDAH_CONSTANT(PHP_EXTRA_VERSION, "\"\"")
HOWDAH_CONSTANT(PHP_VERSION_ID, "80509")
HOWDAH_CONSTANT(PHP_ZTS, "false")
HOWDAH_CONSTANT(PHP_DEBUG, "false")
HOWDAH_CONSTANT(ZEND_THREAD_SAFE, "false")
HOWDAH_CONSTANT(ZEND_DEBUG_BUILD, "false")
HOWDAH_CONSTANT(PHP_OS, "\"Linux\"")
HOWDAH_CONSTANT(PHP_OS_FAMILY, "\"Linux\"")
HOWDAH_CONSTANT(PHP_SAPI, "\"cli\"")
// No interpreter runs the program, and this is what PHP says when it cannot find its own.
HOWDAH_CONSTANT(PHP_BINARY, "\"\"")
HOWDAH_CONSTANT(PHP_SHLIB_SUFFIX, "\"so\"")
HOWDAH_CONSTANT(PHP_EOL, R"("\n")")
HOWDAH_CONSTANT(PHP_MAXPATHLEN, "4096")
HOWDAH_CONSTANT(PHP_FD_SETSIZE, "1024")
HOWDAH_CONSTANT(PHP_INT_MAX, "9223372036854775807")
HOWDAH_CONSTANT(PHP_INT_MIN, "-9223372036854775808")
HOWDAH_CONSTANT(PHP_INT_SIZE, "8")
HOWDAH_CONSTANT(PHP_FLOAT_DIG, "15")
HOWDAH_CONSTANT(PHP_FLOAT_EPSILON, "2.220446049250313e-16")
HOWDAH_CONSTANT(PHP_FLOAT_MAX, "1.7976931348623157e308")
HOWDAH_CONSTANT(PHP_FLOAT_MIN, "2.2250738585072014e-308")

HOWDAH_FUNCTION(phpversion, "(?string $extension = null): string|false") {
    const bool isKnown = arguments.isNull(0) || isLoadedExtension(arguments.text(0));
    return isKnown ? Result(phpVersion) : Result(false);
}

HOWDAH_FUNCTION(zend_version, "(): string") {
    return joined('4', phpVersion.substr(1));
}

HOWDAH_FUNCTION(php_sapi_name, "(): string|false") {
    return "cli";
}

HOWDAH_FUNCTION(extension_loaded, "(string $extension): bool") {
    return isLoadedExtension(arguments.text(0));
}

HOWDAH_FUNCTION(get_loaded_extensions, "(bool $zend_extensions = false): array") {
    Array* names = newList();
    for (const std::string_view name :
         std::span(extensionNames).first(arguments.boolean(0) ? 0 : extensionNames.size())) {
        arrayAppend(names, newStringValue(name));
    }
    return names;
}

HOWDAH_FUNCTION(php_uname, R"((string $mode = "a"): string)") {
    if (arguments.text(0).size() != 1) {
        arguments.failValue(0, "must be a single character");
    }
    utsname host{};
    uname(&host);
    const std::array<const char*, 5> parts = {host.sysname, host.nodename, host.release,
                                              host.version, host.machine};
    const size_t mode = std::string_view("snrvma").find(arguments.text(0)[0]);
    if (mode == std::string_view::npos) {
        arguments.failValue(0, R"(must be one of "a", "m", "n", "r", "s", or "v")");
    }
    if (mode < parts.size()) {
        return parts[mode];
    }
    return joined(parts[0], ' ', parts[1], ' ', parts[2], ' ', parts[3], ' ', parts[4]);
}

HOWDAH_FUNCTION(getmypid, "(): int|false") {
    return getpid();
}

HOWDAH_FUNCTION(gethostname, "(): string|false") {
    utsname host{};
    uname(&host);
    return std::string_view(host.nodename);
}

HOWDAH_FUNCTION(getenv, "(?string $name = null, bool $local_only = false): array|string|false") {
    if (!arguments.isNull(0)) {
        const char* value = std::getenv(bytesOf(arguments.string(0)));
        return value != nullptr ? Result(value) : Result(false);
    }
    Array* variables = newHash();
    visitEnvironment([variables](std::string_view name, std::string_view value) {
        arraySet(variables, name, newStringValue(value));
    });
    return variables;
}

HOWDAH_FUNCTION(putenv, "(string $assignment): bool") {
    const std::string_view assignment = arguments.text(0);
    const size_t equals = assignment.find('=');
    if (assignment.empty() || equals == 0) {
        arguments.failValue(0, "must have a valid syntax");
    }
    const std::string name(assignment.substr(0, equals));
    if (equals == std::string_view::npos) {
        return unsetenv(name.c_str()) == 0;
    }
    return setenv(name.c_str(), bytesOf(arguments.string(0)) + equals + 1, 1) == 0;
}

HOWDAH_FUNCTION(getrusage, "(int $mode = 0): array|false") {
    rusage usage{};
    getrusage(arguments.integer(0) == 1 ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
    const std::initializer_list<std::pair<const char*, int64_t>> fields = {
        {"ru_oublock", usage.ru_oublock},
        {"ru_inblock", usage.ru_inblock},
        {"ru_msgsnd", usage.ru_msgsnd},
        {"ru_msgrcv", usage.ru_msgrcv},
        {"ru_maxrss", usage.ru_maxrss},
        {"ru_ixrss", usage.ru_ixrss},
        {"ru_idrss", usage.ru_idrss},
        {"ru_minflt", usage.ru_minflt},
        {"ru_majflt", usage.ru_majflt},
        {"ru_nsignals", usage.ru_nsignals},
        {"ru_nvcsw", usage.ru_nvcsw},
        {"ru_nivcsw", usage.ru_nivcsw},
        {"ru_nswap", usage.ru_nswap},
        {"ru_utime.tv_usec", usage.ru_utime.tv_usec},
        {"ru_utime.tv_sec", usage.ru_utime.tv_sec},
        {"ru_stime.tv_usec", usage.ru_stime.tv_usec},
        {"ru_stime.tv_sec", usage.ru_stime.tv_sec}};
    Array* result = newHash(fields.size());
    for (const auto& [name, value] : fields) {
        arraySet(result, name, intValue(value));
    }
    return result;
}

} // namespace howdah::runtime
