// Maps byte offsets to lines and columns.
#include "compiler/syntax/source.h"

#include "compiler/syntax/span.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace howdah::syntax {

SourceFile::SourceFile(std::string path, std::string text)
    : filePath(std::move(path)), contents(std::move(text)), lineStarts{0} {
    for (size_t offset = 0; offset < contents.size(); ++offset) {
        const char byte = contents[offset];
        if (byte == '\n' || (byte == '\r' && contents[offset + 1] != '\n')) {
            lineStarts.push_back(static_cast<uint32_t>(offset + 1));
        } else if ((byte & 0xC0) == 0x80) {
            continuationBytes.push_back(static_cast<uint32_t>(offset));
        }
    }
}

uint32_t SourceFile::line(uint32_t offset) const {
    const auto next = std::upper_bound(lineStarts.begin(), lineStarts.end(), offset);
    return static_cast<uint32_t>(next - lineStarts.begin());
}

uint32_t SourceFile::column(uint32_t offset) const {
    const uint32_t start = lineStart(line(offset));
    const auto uncounted = std::ranges::lower_bound(continuationBytes, offset) -
                           std::ranges::lower_bound(continuationBytes, start);
    return 1 + offset - start - static_cast<uint32_t>(uncounted);
}

uint32_t SourceFile::lineStart(uint32_t line) const {
    if (line == 0 || line > lineCount()) {
        return static_cast<uint32_t>(contents.size());
    }
    return lineStarts[line - 1];
}

std::string_view SourceFile::lineText(uint32_t line) const {
    const std::string_view rest = std::string_view(contents).substr(lineStart(line));
    return rest.substr(0, rest.find_first_of("\r\n"));
}

uint32_t SourceSet::add(std::string path, std::string text) {
    files.push_back(std::make_shared<const SourceFile>(std::move(path), std::move(text)));
    return size() - 1;
}

std::string_view SourceSet::text(Span span) const {
    const std::string_view whole = file(span.file).text();
    return whole.substr(std::min<size_t>(span.begin, whole.size()), span.size());
}

} // namespace howdah::syntax
