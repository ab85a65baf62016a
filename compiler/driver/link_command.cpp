// Finds the runtime and the start files beside the running program, and the C library in use.
#include "compiler/driver/link_command.h"

#include <algorithm>
#include <filesystem>
#include <link.h>

namespace howdah::driver {
namespace {

namespace fs = std::filesystem;

constexpr const char* runtimeArchive = "libhowdah_runtime.a";

/// `lib/howdah` beside the `bin` folder, or beside its parent as for the test programs.
fs::path findSupportFolder() {
    std::error_code error;
    const fs::path prefix = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    const fs::path outer = prefix.parent_path() / "lib/howdah";
    const fs::path usual = prefix / "lib/howdah";
    return !fs::exists(usual, error) && fs::exists(outer, error) ? outer : usual;
}

/// The path of a shared library that this process has loaded.
std::string loadedLibrary(std::string_view namePrefix) {
    struct Search {
        std::string_view namePrefix;
        std::string path;
    } search{namePrefix, ""};
    const auto visit = [](dl_phdr_info* library, size_t, void* context) {
        auto& state = *static_cast<Search*>(context);
        if (fs::path(library->dlpi_name).filename().string().starts_with(state.namePrefix)) {
            state.path = library->dlpi_name;
        }
        return state.path.empty() ? 0 : 1;
    };
    dl_iterate_phdr(visit, &search);
    return search.path;
}

std::vector<std::string> archivesIn(const fs::path& folder) {
    std::vector<std::string> archives;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".a" && entry.path().filename() != runtimeArchive) {
            archives.push_back(entry.path());
        }
    }
    std::ranges::sort(archives);
    return archives;
}

/// The shared libraries that a runtime built with sanitizers needs. Their own comes first by name.
std::vector<std::string> sanitizerArguments(const fs::path& folder) {
    std::vector<std::string> arguments;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        arguments.push_back(entry.path());
    }
    std::ranges::sort(arguments);
    if (!arguments.empty()) {
        arguments.insert(arguments.end(), {"-rpath", folder, "--allow-shlib-undefined"});
    }
    return arguments;
}

} // namespace

LinkCommand linkCommand(const std::vector<std::string>& objects, const std::string& output,
                        const backend::CodeOptions& options, Linkage linkage) {
    const fs::path folder = findSupportFolder();
    std::error_code error;
    if (!fs::exists(folder / runtimeArchive, error)) {
        return {.error = "Howdah's runtime is missing: there is no " +
                         (folder / runtimeArchive).string() + "."};
    }

    const std::string loader = loadedLibrary("ld-linux");
    std::vector<std::string> arguments{"-o",
                                       output,
                                       "--threads=1",
                                       "--eh-frame-hdr",
                                       "--gc-sections",
                                       "--hash-style=gnu",
                                       "-O0",
                                       "--dynamic-linker",
                                       loader};
    const std::vector<std::string> sanitizers = sanitizerArguments(folder / "sanitizers");
    std::ranges::copy(sanitizers, std::back_inserter(arguments));
    if (linkage == Linkage::Quick && !options.debugInfo && sanitizers.empty()) {
        arguments.emplace_back("--strip-all");
    }
    arguments.insert(arguments.end(),
                     {folder / "crt1.o", folder / "crti.o", folder / "crtbegin.o"});
    std::ranges::copy(objects, std::back_inserter(arguments));
    arguments.push_back(folder / runtimeArchive);
    std::ranges::copy(archivesIn(folder), std::back_inserter(arguments));
    arguments.insert(arguments.end(),
                     {loadedLibrary("libm.so"), loadedLibrary("libc.so"), "--as-needed", loader,
                      folder / "crtend.o", folder / "crtn.o"});
    return {.arguments = std::move(arguments)};
}

} // namespace howdah::driver
