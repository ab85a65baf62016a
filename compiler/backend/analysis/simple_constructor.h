// Recognizes a constructor that only checks its arguments and stores them, or literals, in `$this`.
#pragma once

#include "compiler/ir/module.h"

#include <optional>

namespace howdah::backend {

/// What such a constructor does for one number of arguments.
struct SimpleConstructor {
    /// A literal, or else the argument at a position.
    struct Source {
        const abi::Constant* literal = nullptr;
        size_t argument = 0;
    };

    struct Store {
        const std::string* property = nullptr;
        Source source;
    };

    /// No property and no argument is in two of them.
    std::vector<Store> stores;
};

/// Nothing if the constructor does anything else.
std::optional<SimpleConstructor> followConstructor(const ir::Function& constructor,
                                                   const abi::FunctionDeclaration& declaration,
                                                   size_t argumentCount);

} // namespace howdah::backend
