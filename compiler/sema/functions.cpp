// The rules for functions and closures, their results and their yields.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"
#include "runtime/abi/builtins.h"

#include <algorithm>
#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace howdah::sema {
namespace {

// A function or class inside has yields of its own.
bool containsYield(const Node& node) {
    bool found = node.is<Yield>() || node.is<YieldFrom>();
    if (!node.is<Function>() && !node.is<Class>()) {
        forEachChild(node, [&](const Node& child) { found = found || containsYield(child); });
    }
    return found;
}

bool returnsOnly(const Function& function, uint32_t builtin) {
    return function.returnType != nullptr && function.returnType->builtins == builtin;
}

// "function" or "method".
std::string_view nounOfFunction(const Context& context) {
    return context.activeClass() == nullptr ? "function" : "method";
}

bool admitsGenerator(const Type& type) {
    const auto isSupertype = [](const std::string& name) {
        return equalsIgnoringCase(name, "Traversable") || equalsIgnoringCase(name, "Iterator") ||
               equalsIgnoringCase(name, "Generator");
    };
    const auto holdsSupertype = [&](const std::vector<std::string>& names) {
        return std::ranges::any_of(names, isSupertype);
    };
    return (type.builtins & (BuiltinTypes::object | BuiltinTypes::mixed)) != 0 ||
           std::ranges::any_of(type.classes, holdsSupertype);
}

void checkResultType(Context& context, const Function& function) {
    if (function.isGenerator && function.returnType != nullptr &&
        !admitsGenerator(*function.returnType)) {
        context.error(function, "Generator return type must be a supertype of Generator, {} given",
                      function.returnType->display);
    }
    const bool isVoid = returnsOnly(function, BuiltinTypes::voidResult);
    if ((isVoid || returnsOnly(function, BuiltinTypes::never)) &&
        function.functionKind != FunctionKind::Hook && hasAttribute(function, "NoDiscard")) {
        context.error(
            function,
            R"(A {} {} does not return a value, but #[\NoDiscard] requires a return value)",
            isVoid ? "void" : "never returning", nounOfFunction(context));
    }
}

void checkCaptures(Context& context, const Function& closure) {
    for (const Capture* capture : closure.captures) {
        if (capture->name == "this") {
            context.error(*capture, "Cannot use $this as lexical variable");
        } else if (isAutoGlobal(capture->name)) {
            context.error(*capture, "Cannot use auto-global as lexical variable");
        } else if (!context.functionScope->staticVariables.insert(capture->name).second) {
            context.error(*capture, "Cannot use variable ${} twice", capture->name);
        } else if (std::ranges::find(closure.parameters, capture->name, &Parameter::name) !=
                   closure.parameters.end()) {
            context.error(*capture, "Cannot use lexical variable ${} as a parameter name",
                          capture->name);
        }
    }
}

// `known` holds the names that are not to be captured, or are already.
void captureMentioned(Context& context, Function& arrow, const Node& node,
                      std::unordered_set<std::string>& known) {
    const auto mention = [&](const Node& origin, const std::string& name) {
        if (!isAutoGlobal(name) && known.insert(name).second) {
            arrow.captures.push_back(context.make<Capture>(origin));
            arrow.captures.back()->name = name;
        }
    };
    if (const auto* inner = node.tryAs<Function>()) {
        for (const Capture* capture : inner->captures) {
            mention(*capture, capture->name);
        }
    } else if (node.is<Variable>() && node.as<Variable>().dynamicName == nullptr) {
        mention(node, node.as<Variable>().name);
    } else if (!node.is<Class>()) {
        forEachChild(node,
                     [&](const Node& child) { captureMentioned(context, arrow, child, known); });
    }
}

void discardShortBodyResult(Context& context, Function& arrow) {
    Statement*& only = arrow.body->statements.front();
    auto* statement = context.make<ExpressionStatement>(*only);
    statement->expression = only->as<Return>().value;
    only = statement;
}

std::string displayNameOf(const Context& context, const Function& function) {
    switch (function.functionKind) {
    case FunctionKind::Method:
        return fmt::format("{}::{}", context.activeClass()->name, function.name);
    case FunctionKind::Hook:
        return fmt::format("{}::${}::{}", context.activeClass()->name, context.property->name,
                           function.name);
    default:
        return function.name;
    }
}

void checkHoistedFunction(Context& context, const Function& function) {
    const auto [earlier, isNew] =
        context.hoistedFunctions.emplace(lowerCase(function.name), &function);
    if (!isNew) {
        context.error(function, "Cannot redeclare function {}() (previously declared in {}:{})",
                      function.name, context.source.path(), earlier->second->line);
    } else if (abi::findBuiltinFunction(function.name) != nullptr) {
        context.error(function, "Cannot redeclare function {}()", function.name);
    }
}

void checkReturnedValue(Context& context, const Return& statement, const Type& type) {
    const bool hasValue = statement.value != nullptr;
    if (type.builtins == BuiltinTypes::never) {
        context.error(statement, "A never-returning {} must not return", nounOfFunction(context));
    } else if (type.builtins == BuiltinTypes::voidResult && hasValue) {
        const bool isNull = constantType(*statement.value) == BuiltinTypes::null;
        context.error(statement, "A void {} must not return a value{}", nounOfFunction(context),
                      isNull ? R"x( (did you mean "return;" instead of "return null;"?))x" : "");
    } else if (type.builtins != BuiltinTypes::voidResult && !hasValue) {
        const bool allowsNull = (type.builtins & (BuiltinTypes::null | BuiltinTypes::mixed)) != 0;
        context.error(
            statement, "A {} with return type must return a value{}", nounOfFunction(context),
            allowsNull ? R"x( (did you mean "return null;" instead of "return;"?))x" : "");
    }
}

} // namespace

void analyzeNamedFunction(Context& context, Function& function, bool isHoisted) {
    const bool isAssert = equalsIgnoringCase(function.name, "assert");
    if (!declareName(context, function, ImportKind::Function)) {
        context.error(function,
                      "Cannot redeclare function {}() (previously declared as local import)",
                      function.name);
    } else if (equalsIgnoringCase(function.name, "__autoload")) {
        context.error(function,
                      "__autoload() is no longer supported, use spl_autoload_register() instead");
    } else if (isAssert) {
        context.error(function, "Defining a custom assert() function is not allowed, as the "
                                "function has special semantics");
    }
    function.isHoisted = isHoisted;
    context.ast.root().functions.push_back(&function);
    const Scoped noClass(context.classScope, nullptr);
    analyzeFunction(context, function);
    if (isHoisted) {
        checkHoistedFunction(context, function);
    }
}

void analyzeClosure(Context& context, Function& function) {
    std::string origin = context.functionScope->displayName;
    if (context.function() == nullptr) {
        origin = context.source.path();
    } else if (!context.inClosure()) {
        origin += "()";
    }
    function.name = fmt::format("{{closure:{}:{}}}", origin, function.line);
    analyzeFunction(context, function);
    if (function.functionKind == FunctionKind::Arrow) {
        std::unordered_set<std::string> known{"this"};
        for (const Parameter* parameter : function.parameters) {
            known.insert(parameter->name);
        }
        captureMentioned(context, function, *function.body, known);
    }
}

void analyzeFunction(Context& context, Function& function) {
    const FunctionKind kind = function.functionKind;
    const bool isMember = kind == FunctionKind::Method || kind == FunctionKind::Hook;
    FunctionScope scope{.function = &function, .displayName = displayNameOf(context, function)};
    const Scoped inFunction(context.functionScope, &scope);
    const Scoped inProperty(context.property,
                            kind == FunctionKind::Hook ? context.property : nullptr);
    const Scoped inCode(context.inConstantExpression, false);
    function.isGenerator = function.body != nullptr && containsYield(*function.body);

    analyzeAttributes(context, function,
                      isMember ? AttributeTarget::Method : AttributeTarget::Function);
    analyzeType(context, function.returnType);
    if (function.returnsReference && returnsOnly(function, BuiltinTypes::voidResult)) {
        context.warn(PhpLevel::Deprecated, function,
                     "{}(): Returning by reference from a void function is deprecated",
                     beforeNul(scope.displayName));
    }
    analyzeParameters(context, function);
    checkResultType(context, function);
    checkCaptures(context, function);
    if (kind == FunctionKind::Arrow && returnsOnly(function, BuiltinTypes::never)) {
        discardShortBodyResult(context, function);
    }
    if (function.body != nullptr) {
        analyzeStatement(context, *function.body);
    }
    scope.jumps.finish(context);
}

void analyzeReturn(Context& context, Return& statement) {
    const Function* function = context.function();
    const bool isOrdinary = function != nullptr && !function->isGenerator;
    if (isOrdinary && function->returnsReference && statement.value != nullptr &&
        isPlace(*statement.value)) {
        analyzeReferenceSource(context, statement.value);
    } else {
        analyzeExpression(context, statement.value);
    }
    if (isOrdinary && function->returnType != nullptr) {
        checkReturnedValue(context, statement, *function->returnType);
    }
}

void analyzeYield(Context& context, Expression& yield) {
    const Function* function = context.function();
    if (function == nullptr && !context.inConstantExpression) {
        context.error(yield, R"(The "yield" expression can only be used inside a function)");
    }
    const bool byReference = function != nullptr && function->returnsReference;
    auto* single = yield.tryAs<Yield>();
    if (single == nullptr && byReference) {
        context.error(yield, R"(Cannot use "yield from" inside a by-reference generator)");
    }
    if (single != nullptr && byReference && single->value != nullptr && isPlace(*single->value)) {
        analyzeExpression(context, single->key);
        analyzeReferenceSource(context, single->value);
    } else {
        analyzeChildren(context, yield);
    }
}

} // namespace howdah::sema
