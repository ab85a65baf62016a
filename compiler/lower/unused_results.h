// Which functions the program may call as a statement.
#pragma once

#include "compiler/syntax/ast.h"

#include <string>
#include <unordered_set>

namespace howdah::lower {

class UnusedResults {
public:
    /// Looks at the node, but not into it.
    void note(const syntax::Node& node);
    bool includes(const syntax::Function& function) const;

private:
    void noteStatement(const syntax::Expression& expression);
    void noteMethod(const syntax::Expression& name);

    /// Of functions and methods alike, in lower case and without a namespace.
    std::unordered_set<std::string> names{"__construct", "__call", "__callstatic"};
    bool hasUnknownCallee = false;
};

} // namespace howdah::lower
