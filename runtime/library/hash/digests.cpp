// The digests that have functions of their own.
#include "runtime/library/encoding/file_contents.h"
#include "runtime/library/encoding/hex.h"
#include "runtime/library/hash/algorithms.h"

#include <libdeflate.h>
#include <md5.h>
#include <sha1.h>

namespace howdah::runtime {
namespace {

Result digestFile(Arguments arguments, std::string (*digest)(std::string_view, uint64_t)) {
    const StringHandle contents = fileArgument(arguments, 0);
    if (!contents) {
        return false;
    }
    return shownDigest(digest(view(contents), 0), arguments.boolean(1));
}

} // namespace

std::string md5Digest(std::string_view bytes, uint64_t /*seed*/) {
    return libraryDigest<MD5_CTX, MD5Init, MD5Update, MD5Final, 16>(bytes);
}

std::string sha1Digest(std::string_view bytes, uint64_t /*seed*/) {
    return libraryDigest<SHA1_CTX, SHA1Init, SHA1Update, SHA1Final, 20>(bytes);
}

String* shownDigest(std::string_view digest, bool isBinary) {
    return isBinary ? newString(digest) : toHex(digest);
}

bool equalsInConstantTime(std::string_view known, std::string_view given) {
    if (known.size() != given.size()) {
        return false;
    }
    volatile int difference = 0;
    for (size_t index = 0; index < known.size(); ++index) {
        difference = difference | (known[index] ^ given[index]);
    }
    return difference == 0;
}

HOWDAH_FUNCTION(crc32, "pure (string $string): int") {
    return libdeflate_crc32(0, arguments.text(0).data(), arguments.text(0).size());
}

HOWDAH_FUNCTION(md5, "pure (string $string, bool $binary = false): string") {
    return shownDigest(md5Digest(arguments.text(0)), arguments.boolean(1));
}

HOWDAH_FUNCTION(sha1, "pure (string $string, bool $binary = false): string") {
    return shownDigest(sha1Digest(arguments.text(0)), arguments.boolean(1));
}

HOWDAH_FUNCTION(md5_file, "(string $filename, bool $binary = false): string|false") {
    return digestFile(arguments, md5Digest);
}

HOWDAH_FUNCTION(sha1_file, "(string $filename, bool $binary = false): string|false") {
    return digestFile(arguments, sha1Digest);
}

} // namespace howdah::runtime
