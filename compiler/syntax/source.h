// The text of a program's files, and the lines and columns of offsets into it.
#pragma once

#include "compiler/syntax/span.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

// As in PHP, a line ends with "\n", "\r\n" or a lone "\r".
class SourceFile {
public:
    SourceFile(std::string path, std::string text);

    const std::string& path() const { return filePath; }
    const std::string& text() const { return contents; }

    // Lines and columns count from 1. A column counts UTF-8 characters, not bytes.
    uint32_t line(uint32_t offset) const;
    uint32_t column(uint32_t offset) const;

    uint32_t lineCount() const { return static_cast<uint32_t>(lineStarts.size()); }
    uint32_t lineStart(uint32_t line) const;
    // Without the line's ending; empty for a line that the file does not have.
    std::string_view lineText(uint32_t line) const;

private:
    std::string filePath;
    std::string contents;
    std::vector<uint32_t> lineStarts;
    std::vector<uint32_t> continuationBytes; // Offsets of the bytes that start no character.
};

// Copies share their files, and a reference to a file stays valid when more are added.
class SourceSet {
public:
    // The path is what __FILE__ and PHP's messages show. Returns the file's index.
    uint32_t add(std::string path, std::string text);

    const SourceFile& file(uint32_t index) const { return *files[index]; }
    uint32_t size() const { return static_cast<uint32_t>(files.size()); }

    std::string_view text(Span span) const;
    uint32_t line(Span span) const { return file(span.file).line(span.begin); }
    uint32_t column(Span span) const { return file(span.file).column(span.begin); }

private:
    std::vector<std::shared_ptr<const SourceFile>> files;
};

} // namespace howdah::syntax
