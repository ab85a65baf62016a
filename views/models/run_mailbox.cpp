// Gathers output into chunks of one stream each.
#include "views/models/run_mailbox.h"

#include <algorithm>
#include <utility>

namespace howdah::views {

void RunMailbox::post(driver::Stream stream, std::string_view bytes) {
    if (stream == driver::Stream::Output) {
        append(stream, bytes);
        return;
    }
    for (const char byte : bytes) {
        errorLine += byte;
        if (byte == '\n') {
            flushErrorLine();
        }
    }
}

std::vector<OutputChunk> RunMailbox::take() {
    const std::lock_guard lock(mutex);
    return std::exchange(chunks, {});
}

std::string RunMailbox::close() {
    flushErrorLine();
    return std::move(standardOutput);
}

void RunMailbox::flushErrorLine() {
    errorLine.resize(std::min(errorLine.find("HEAP DEBUG: "), errorLine.size()));
    if (!errorLine.empty()) {
        append(driver::Stream::Error, std::exchange(errorLine, {}));
    }
}

void RunMailbox::append(driver::Stream stream, std::string_view bytes) {
    constexpr qsizetype chunkBytes = 64 << 10;
    const std::lock_guard lock(mutex);
    if (chunks.empty() || chunks.back().stream != stream ||
        chunks.back().bytes.size() > chunkBytes) {
        chunks.push_back({stream, {}});
    }
    chunks.back().bytes.append(bytes.data(), std::ssize(bytes));
    standardOutput += stream == driver::Stream::Output ? bytes : "";
}

} // namespace howdah::views
