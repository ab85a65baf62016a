// The global constants that a program defines. `findConstant` in program.h reads them.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/core/values/handles.h"

#include <string>
#include <string_view>
#include <vector>

namespace howdah::runtime {

struct GlobalConstant {
    std::string name;
    Value value;
    /// For a deprecated builtin, what follows "Constant NAME is deprecated ".
    const char* deprecation = nullptr;
    const abi::Attribute* deprecatedBy = nullptr;
    bool isBeingReported = false;
};

/// Consumes the value. If the name is taken it warns and gives null.
GlobalConstant* defineConstant(std::string_view name, Value value);

/// In order of definition.
const std::vector<GlobalConstant*>& userConstants();

/// For the end of the program.
void releaseConstants();

} // namespace howdah::runtime
