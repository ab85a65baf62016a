// Reads a whole file for the functions that digest or parse one.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/files/stream.h"

#include <cstdint>

namespace howdah::runtime {

/// The contents of the file that an argument names, or null after a warning.
inline StringHandle fileArgument(Arguments arguments, size_t index) {
    const ResourceHandle file = openStream(pathArgument(arguments, index), "rb");
    StringBuilder contents;
    if (!file || !streamOf(file.value())->read(contents, SIZE_MAX)) {
        return {};
    }
    return adopt(contents.take());
}

} // namespace howdah::runtime
