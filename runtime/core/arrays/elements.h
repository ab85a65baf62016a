// What the other parts of the runtime need from places and elements.
#pragma once

#include "runtime/abi/layout.h"

namespace howdah::runtime {

/// PHP's `$container[$key]`, owned, with its warnings.
abi::Value readElement(abi::Value container, abi::Value key);

/// A place at a value that no variable holds, such as a result of __get. It consumes the value,
/// which may be a Reference.
abi::Place temporaryPlace(abi::Value value);

/// The place that an `unset` reaches through something missing. It holds null and is never written.
abi::Place missingPlace();

} // namespace howdah::runtime
