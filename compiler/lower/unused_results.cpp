// Gathers the names in the calls that are statements.
#include "compiler/lower/unused_results.h"

#include "compiler/syntax/characters.h"

namespace howdah::lower {

namespace {

std::string shortName(std::string_view name) {
    return syntax::lowerCase(name.substr(name.rfind('\\') + 1));
}

} // namespace

void UnusedResults::note(const syntax::Node& node) {
    if (const auto* statement = node.tryAs<syntax::ExpressionStatement>()) {
        noteStatement(*statement->expression);
    } else if (const auto* loop = node.tryAs<syntax::For>()) {
        for (const auto* list : {&loop->initializers, &loop->conditions, &loop->steps}) {
            const bool lastDecides = list == &loop->conditions;
            for (const syntax::Expression* expression : *list) {
                if (!lastDecides || expression != list->back()) {
                    noteStatement(*expression);
                }
            }
        }
    } else if (const auto* adaptation = node.tryAs<syntax::TraitAdaptation>()) {
        names.insert(shortName(adaptation->method));
    }
}

bool UnusedResults::includes(const syntax::Function& function) const {
    return hasUnknownCallee || names.contains(shortName(function.name));
}

void UnusedResults::noteStatement(const syntax::Expression& expression) {
    if (const auto* call = expression.tryAs<syntax::Call>()) {
        const auto* name = call->callee->tryAs<syntax::Name>();
        if (!name || names.insert(shortName(name->resolved)).first->starts_with("call_user_func")) {
            hasUnknownCallee = true;
        }
    } else if (const auto* method = expression.tryAs<syntax::MethodCall>()) {
        noteMethod(*method->name);
    } else if (const auto* staticMethod = expression.tryAs<syntax::StaticCall>()) {
        noteMethod(*staticMethod->name);
    } else if (const auto* unary = expression.tryAs<syntax::Unary>()) {
        noteStatement(*unary->operand);
    } else if (const auto* binary = expression.tryAs<syntax::Binary>()) {
        hasUnknownCallee = hasUnknownCallee || binary->op == syntax::BinaryOperator::Pipe;
    }
}

void UnusedResults::noteMethod(const syntax::Expression& name) {
    if (const std::string* text = syntax::stringLiteral(name)) {
        names.insert(shortName(*text));
    } else {
        hasUnknownCallee = true;
    }
}

} // namespace howdah::lower
