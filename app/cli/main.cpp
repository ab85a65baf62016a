// `howdahc`, the command line.
#include "app/cli/commands.h"

#include <exception>
#include <fmt/core.h>

int main(int argumentCount, char** arguments) {
    using namespace howdah::cli;
    try {
        const ParsedRequest parsed = parseCommandLine({arguments + 1, arguments + argumentCount});
        return parsed.request ? execute(*parsed.request) : parsed.status;
    } catch (const std::exception& error) {
        fmt::print(stderr, "howdahc: {}\n", error.what());
        return failureStatus;
    }
}
