// The values of expressions that are known from their text.
#pragma once

#include "compiler/syntax/expressions.h"
#include "runtime/abi/declarations.h"

#include <optional>

namespace howdah::lower {

/// Nothing for an expression that has to run, which includes any that would warn.
std::optional<abi::Constant> foldLiteral(const syntax::Expression& expression);

/// The array key that an int or string stands for; nothing for other values.
std::optional<abi::Constant> asArrayKey(const abi::Constant& value);

} // namespace howdah::lower
