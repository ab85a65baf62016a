// Prints an expression back as PHP does in the message of a failed assert().
#pragma once

#include "compiler/syntax/node.h"

#include <string>

namespace howdah::syntax {

// Expects a tree that sema has not rewritten yet.
std::string exportExpression(const Expression& expression);

} // namespace howdah::syntax
