// InternalIterator, which a built-in IteratorAggregate returns from `getIterator`.
#pragma once

#include "runtime/core/arrays/iteration.h"

#include <memory>

namespace howdah::runtime {

/// An owned Iterator that takes the steps of a native walk.
abi::Object* newInternalIterator(std::unique_ptr<ObjectIterator> walk);

} // namespace howdah::runtime
