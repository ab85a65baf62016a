// Prints how many retains and releases a program executes without and with the optional passes.
#include "compiler/driver/compilation.h"
#include "compiler/triage/investigation.h"
#include "compiler/triage/savings.h"

#include <fmt/core.h>
#include <optional>

using namespace howdah;

namespace {

std::optional<uint64_t> countInRun(const driver::Source& source, const std::string& argument,
                                   bool optimizes) {
    const auto compilation = driver::compile(source, {.pipeline = {.optimize = optimizes}});
    const triage::Investigation found =
        triage::investigate(*compilation, {.optimization = backend::Optimization::O0},
                            {.arguments = {argument}}, {.time = {}});
    if (found.run.status != 0 || !found.analysis.caveat.empty()) {
        return std::nullopt;
    }
    return triage::executedCounting(*compilation->module, found.analysis);
}

} // namespace

int main(int count, char** arguments) {
    const auto source = count == 3 ? driver::readSource(arguments[1]).source : std::nullopt;
    if (!source) {
        fmt::print(stderr, "Usage: counting_benchmark FILE ARGUMENT, where FILE can be read\n");
        return 2;
    }
    const std::optional<uint64_t> before = countInRun(*source, arguments[2], false);
    const std::optional<uint64_t> after = countInRun(*source, arguments[2], true);
    if (!before || !after) {
        fmt::print(stderr, "{} was not recorded to its end\n", arguments[1]);
        return 1;
    }
    fmt::print("{} {}\n", *before, *after);
    return 0;
}
