// Questions about the current scope, and the reporting of diagnostics.
#include "compiler/sema/context.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/span.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace howdah::sema {

std::string_view beforeNul(std::string_view name) {
    return name.substr(0, name.find('\0'));
}

std::string_view Context::className() const {
    return classScope == nullptr ? "" : beforeNul(classScope->declaration->name);
}

bool Context::inClosure() const {
    return function() != nullptr && (function()->functionKind == FunctionKind::Closure ||
                                     function()->functionKind == FunctionKind::Arrow);
}

bool Context::isScopeKnown() const {
    if (inClosure()) {
        return false;
    }
    return classScope == nullptr ? function() != nullptr
                                 : activeClass()->classKind != ClassKind::Trait;
}

// A second error at one place would only be a consequence of the first.
void Context::report(PhpLevel level, const Node& node, uint32_t line, std::string message) {
    const bool isDeclaration = node.kind >= NodeKind::Function && node.kind < NodeKind::TraitUse;
    const Span span = isDeclaration ? static_cast<const Declaration&>(node).nameSpan : node.span;
    if (level == PhpLevel::FatalError && !diagnostics.empty() &&
        diagnostics.all().back().level == level && diagnostics.all().back().span == span) {
        return;
    }
    diagnostics.report(level, span, line, std::move(message));
}

Literal* Context::literal(const Node& origin, LiteralValue value) {
    auto* result = make<Literal>(origin);
    result->value = std::move(value);
    return result;
}

} // namespace howdah::sema
