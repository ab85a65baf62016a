// The rules for what may be read, written, bound by reference and unset.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace howdah::sema {
namespace {

bool isWriting(Access access) {
    return access == Access::Write || access == Access::Unset;
}

// Null for anything but an element or a property.
const Expression* containerOf(const Expression& expression) {
    if (const auto* element = expression.tryAs<Index>()) {
        return element->base;
    }
    return expression.is<Property>() ? expression.as<Property>().object : nullptr;
}

// The array or object whose element or property is accessed.
void analyzeContainer(Context& context, Expression*& slot, Access access) {
    analyzeVariable(context, slot, access);
    if (!isWriting(access) || isPlace(*slot)) {
        return;
    }
    if (isIntrinsicCall(*slot)) {
        context.error(*slot, "Cannot use result of built-in function in write context");
    } else if (!isCall(*slot)) {
        context.error(*slot, "Cannot use temporary expression in write context");
    }
}

void analyzeIndex(Context& context, Index& element, Access access) {
    analyzeContainer(context, element.base, access);
    if (element.index != nullptr) {
        analyzeExpression(context, element.index);
    } else if (access == Access::Read) {
        context.error(element, "Cannot use [] for reading");
    } else if (access == Access::Unset) {
        context.error(element, "Cannot use [] for unsetting");
    } else if (isVariableNamed(*element.base, "GLOBALS")) {
        context.error(element, "Cannot append to $GLOBALS");
    }
}

void analyzeSimpleVariable(Context& context, Variable& variable, Access access) {
    analyzeExpression(context, variable.dynamicName);
    if (!isVariableNamed(variable, "http_response_header")) {
        return;
    }
    if (access == Access::Write) {
        context.functionScope->assignsResponseHeader = true;
    } else if (access != Access::Unset && !context.functionScope->assignsResponseHeader) {
        context.warn(PhpLevel::Deprecated, variable,
                     "The predefined locally scoped $http_response_header variable is deprecated, "
                     "call http_get_last_response_headers() instead");
    }
}

void analyzeAssign(Context& context, Assign& assignment) {
    const bool isPattern = assignment.target->is<ArrayLiteral>();
    if (!isPattern) {
        analyzeTarget(context, assignment.target);
    }
    if (!bindsReferences(*assignment.target)) {
        analyzeExpression(context, assignment.value);
    } else if (isPlace(*assignment.value) || isCall(*assignment.value)) {
        analyzeReferenceSource(context, assignment.value);
    } else {
        context.error(assignment, "Cannot assign reference to non referenceable value");
    }
    if (isPattern) {
        analyzeTarget(context, assignment.target);
    }
}

void analyzeAssignReference(Context& context, AssignReference& binding) {
    analyzeTarget(context, binding.target);
    if (isVariableNamed(*binding.value, "GLOBALS")) {
        context.error(*binding.value, "Cannot acquire reference to $GLOBALS");
    }
    analyzeReferenceSource(context, binding.value);
    if (isIntrinsicCall(*binding.value)) {
        context.error(*binding.value, "Cannot use result of built-in function in write context");
    }
}

// `??=` reads its target first, so no level of it may be `[]`.
void analyzeCompoundAssign(Context& context, CompoundAssign& assignment) {
    if (assignment.op != BinaryOperator::Coalesce) {
        checkWritable(context, *assignment.target);
        analyzeVariable(context, assignment.target, Access::Write);
    } else {
        for (const Expression* level = assignment.target; level != nullptr;
             level = containerOf(*level)) {
            if (level->is<Index>() && level->as<Index>().index == nullptr) {
                context.error(*level, "Cannot use [] for reading");
            }
        }
        analyzeTarget(context, assignment.target);
    }
    analyzeExpression(context, assignment.value);
}

} // namespace

bool isPlace(const Expression& expression) {
    return expression.is<Variable>() || expression.is<Index>() || expression.is<Property>() ||
           expression.is<StaticProperty>();
}

bool isCall(const Expression& expression) {
    return expression.is<Call>() || expression.is<MethodCall>() || expression.is<StaticCall>() ||
           (expression.is<Binary>() && expression.as<Binary>().op == BinaryOperator::Pipe);
}

bool isNullsafeChain(const Expression& expression) {
    switch (expression.kind) {
    case NodeKind::Index:
        return isNullsafeChain(*expression.as<Index>().base);
    case NodeKind::Property:
        return expression.as<Property>().nullsafe ||
               isNullsafeChain(*expression.as<Property>().object);
    case NodeKind::MethodCall:
        return expression.as<MethodCall>().nullsafe ||
               isNullsafeChain(*expression.as<MethodCall>().object);
    case NodeKind::StaticProperty:
        return isNullsafeChain(*expression.as<StaticProperty>().className);
    case NodeKind::StaticCall:
        return isNullsafeChain(*expression.as<StaticCall>().className);
    default:
        return false;
    }
}

bool isWritableChain(const Expression& expression) {
    const Expression* root = &expression;
    while (const Expression* container = containerOf(*root)) {
        root = container;
    }
    return (isPlace(*root) || isCall(*root)) && !isNullsafeChain(expression);
}

bool isAutoGlobal(std::string_view name) {
    static constexpr auto names =
        std::to_array<std::string_view>({"GLOBALS", "_GET", "_POST", "_COOKIE", "_SERVER", "_ENV",
                                         "_REQUEST", "_FILES", "_SESSION"});
    return std::ranges::find(names, name) != names.end();
}

void analyzeVariable(Context& context, Expression*& slot, Access access) {
    if (auto* variable = slot->tryAs<Variable>()) {
        analyzeSimpleVariable(context, *variable, access);
    } else if (auto* element = slot->tryAs<Index>()) {
        analyzeIndex(context, *element, access);
    } else if (auto* property = slot->tryAs<Property>()) {
        analyzeContainer(context, property->object, access);
        analyzeExpression(context, property->name);
    } else if (auto* shared = slot->tryAs<StaticProperty>()) {
        analyzeClassReference(context, shared->className);
        analyzeExpression(context, shared->name);
    } else {
        analyzeExpression(context, slot);
    }
}

void checkWritable(Context& context, const Expression& target) {
    if (target.is<MethodCall>() || target.is<StaticCall>()) {
        context.error(target, "Can't use method return value in write context");
    } else if (isCall(target)) {
        context.error(target, "Can't use function return value in write context");
    } else if (isNullsafeChain(target)) {
        context.error(target, "Can't use nullsafe operator in write context");
    } else if (isVariableNamed(target, "GLOBALS")) {
        context.error(target,
                      "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
    }
}

void analyzeReferenceSource(Context& context, Expression*& slot) {
    if (isNullsafeChain(*slot)) {
        context.error(*slot, "Cannot take reference of a nullsafe chain");
    }
    analyzeVariable(context, slot, Access::Write);
}

void analyzeTarget(Context& context, Expression*& slot) {
    if (auto* pattern = slot->tryAs<ArrayLiteral>()) {
        analyzePattern(context, *pattern);
        return;
    }
    if (isVariableNamed(*slot, "this")) {
        context.error(*slot, "Cannot re-assign $this");
    }
    checkWritable(context, *slot);
    analyzeVariable(context, slot, Access::Write);
}

void analyzeAssignment(Context& context, Expression& assignment) {
    if (auto* plain = assignment.tryAs<Assign>()) {
        analyzeAssign(context, *plain);
    } else if (auto* binding = assignment.tryAs<AssignReference>()) {
        analyzeAssignReference(context, *binding);
    } else if (auto* compound = assignment.tryAs<CompoundAssign>()) {
        analyzeCompoundAssign(context, *compound);
    } else {
        Expression*& target = assignment.as<Increment>().target;
        checkWritable(context, *target);
        analyzeVariable(context, target, Access::Write);
    }
}

} // namespace howdah::sema
