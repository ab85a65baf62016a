// The ways to make a program smaller, as edits of its text.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/span.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::triage {

/// Replaces `removed` with `inserted`, but leaves the part `kept` of it where it is.
struct Edit {
    syntax::Span removed;
    syntax::Span kept;
    std::string_view inserted;
};

/// From the coarsest to the finest.
enum class EditKind : uint8_t {
    DropComments,
    DropStatements,   ///< And members of classes.
    UnwrapStatements, ///< A function, loop, branch or `try` becomes its body.
    DropListItems,    ///< Arguments, parameters, array items and the like.
    SimplifyExpressions,
};

/// For a tree that sema has not rewritten. The most promising edits come first; some will not
/// compile.
std::vector<Edit> listEdits(EditKind kind, const syntax::File& tree, std::string_view text);

/// Keeps the newlines of what it removes.
std::string applyEdit(std::string_view text, const Edit& edit);

} // namespace howdah::triage
