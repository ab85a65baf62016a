// Checks a trace's header and reads the rest in batches.
#include "compiler/triage/trace_reader.h"

#include <fmt/core.h>
#include <fstream>
#include <vector>

namespace howdah::triage {

std::string readTrace(const std::string& path,
                      const std::function<void(std::span<const abi::TraceEvent>)>& take,
                      const driver::Cancellation& cancellation) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return "The run left no trace.";
    }
    const abi::TraceHeader expected;
    abi::TraceHeader header;
    if (!file.read(reinterpret_cast<char*>(&header), sizeof header) ||
        header.title != expected.title) {
        return fmt::format("{} is not a Howdah trace.", path);
    }
    if (header.version > expected.version) {
        return fmt::format("{} is a trace of version {}, and this Howdah reads up to version {}.",
                           path, header.version, expected.version);
    }
    constexpr size_t batchSize = 1 << 16;
    std::vector<abi::TraceEvent> batch(batchSize);
    while (file && !cancellation.isCancelled()) {
        file.read(reinterpret_cast<char*>(batch.data()), batchSize * sizeof(abi::TraceEvent));
        take(std::span(batch).first(static_cast<size_t>(file.gcount()) / sizeof(abi::TraceEvent)));
    }
    return {};
}

} // namespace howdah::triage
