// The rules for array literals and destructuring patterns.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"

#include <algorithm>
#include <cstdint>

namespace howdah::sema {
namespace {

// PHP builds an array of constants while compiling, and so raises its errors then.
void checkConstantArray(Context& context, const ArrayLiteral& array) {
    for (const ArrayItem* item : array.items) {
        const uint32_t type = item->spread ? constantType(*item->value) : BuiltinTypes::array;
        if (type != BuiltinTypes::array) {
            context.error(*item, "Only arrays and Traversables can be unpacked, {} given",
                          constantTypeName(type));
        } else if (item->key != nullptr && constantType(*item->key) == BuiltinTypes::array) {
            context.error(*item->key, "Illegal offset type");
        }
    }
}

void analyzePatternItem(Context& context, const ArrayLiteral& pattern, ArrayItem& item,
                        bool isKeyed) {
    if (item.spread) {
        context.error(item, "Spread operator is not supported in assignments");
    } else if (isKeyed != (item.key != nullptr)) {
        context.error(item, "Cannot mix keyed and unkeyed array entries in assignments");
    }
    analyzeExpression(context, item.key);
    const auto* nested = item.value->tryAs<ArrayLiteral>();
    if (nested == nullptr && !isWritableChain(*item.value)) {
        context.error(*item.value, "Assignments can only happen to writable values");
        return;
    }
    if (nested != nullptr && nested->syntax == ArraySyntax::ArrayKeyword) {
        context.error(*nested, "Cannot assign to array(), use [] instead");
    } else if (nested != nullptr && nested->syntax != pattern.syntax) {
        context.error(*nested, "Cannot mix [] and list()");
    }
    analyzeTarget(context, item.value);
}

} // namespace

void analyzeArray(Context& context, ArrayLiteral& array) {
    if (array.syntax == ArraySyntax::ListKeyword) {
        context.error(array, "Cannot use list() as standalone expression");
    }
    uint32_t line = array.line;
    for (ArrayItem* item : array.items) {
        if (item == nullptr) {
            context.report(PhpLevel::FatalError, array, line,
                           "Cannot use empty array elements in arrays");
            continue;
        }
        line = item->line;
        analyzeExpression(context, item->key);
        if (item->byReference) {
            checkWritable(context, *item->value);
        }
        analyzeVariable(context, item->value, item->byReference ? Access::Write : Access::Read);
    }
    if (constantType(array) != 0) {
        checkConstantArray(context, array);
    }
}

void analyzePattern(Context& context, ArrayLiteral& pattern) {
    const auto first =
        std::ranges::find_if(pattern.items, [](const ArrayItem* item) { return item != nullptr; });
    if (first == pattern.items.end()) {
        context.error(pattern, "Cannot use empty list");
        return;
    }
    const bool isKeyed = (*first)->key != nullptr;
    for (ArrayItem* item : pattern.items) {
        if (item != nullptr) {
            analyzePatternItem(context, pattern, *item, isKeyed);
        } else if (isKeyed) {
            context.error(pattern, "Cannot use empty array entries in keyed array assignment");
        }
    }
}

bool bindsReferences(const Expression& target) {
    const auto binds = [](const ArrayItem* item) {
        return item != nullptr && (item->byReference || bindsReferences(*item->value));
    };
    const auto* pattern = target.tryAs<ArrayLiteral>();
    return pattern != nullptr && std::ranges::any_of(pattern->items, binds);
}

} // namespace howdah::sema
