// The records of the built-in classes that the running program is linked with.
#pragma once

#include "runtime/abi/class_families.h"

#include <span>

namespace howdah::runtime {

/// Calls `visit` with each table of records, which is sorted by lower-case name.
template <typename Visit>
void forEachClassTable(Visit visit) {
    visit(std::span(hw_classes_by_name.entries, hw_classes_by_name.size));
    for (const auto* family : std::span(hw_class_families.entries, hw_class_families.size)) {
        visit(std::span(family->entries, family->size));
    }
}

} // namespace howdah::runtime
