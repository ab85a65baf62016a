// Assignment to a list() or [...] pattern.
#include "compiler/lower/paths.h"

#include <algorithm>

namespace howdah::lower {

namespace {

bool isPlainItem(const syntax::ArrayItem* item) {
    return item && !item->key && !item->byReference && !item->spread;
}

/// `[$a, $b] = [$b, $a]` needs no array between the two sides.
bool isParallelAssignment(const syntax::ArrayLiteral& pattern, const syntax::Expression& source) {
    const auto* values = source.tryAs<syntax::ArrayLiteral>();
    return values && values->items.size() == pattern.items.size() &&
           std::ranges::all_of(values->items, isPlainItem) &&
           std::ranges::all_of(pattern.items, isPlainItem) && !takesReferences(pattern);
}

/// If the way to a target throws, PHP frees the array before the value that it took out. That shows
/// when the array alone holds the values.
bool showsTheArray(const syntax::ArrayLiteral& pattern, const syntax::ArrayLiteral& source) {
    const auto isComputed = [](const syntax::ArrayItem* item) {
        return !isPath(*item->value);
    };
    const auto isVariable = [](const syntax::ArrayItem* item) {
        return asSlotVariable(*item->value) != nullptr;
    };
    return std::ranges::any_of(source.items, isComputed) &&
           !std::ranges::all_of(pattern.items, isVariable);
}

void assignInParallel(FunctionLowering& lowering, const syntax::ArrayLiteral& pattern,
                      const syntax::ArrayLiteral& source) {
    ValueList values;
    values.reserve(source.items.size());
    for (const syntax::ArrayItem* item : source.items) {
        values.push_back(lowerExpression(lowering, *item->value));
    }
    for (size_t position = 0; position < values.size(); ++position) {
        assignTo(lowering, *pattern.items[position]->value, values[position]);
    }
    if (lowering.program.module.hasDestructors) {
        for (const ValueId value : values) {
            lowering.keep(source, value);
        }
    }
}

ValueId referenceToElement(FunctionLowering& lowering, At at, ValueId container, ValueId key) {
    const ValueId place = lowering.emit(at, Op::PlaceTemporary, {container});
    const ValueId element =
        lowering.emit(at, Op::PlaceElement, {place, key}, {.number = abi::access::forReference});
    return lowering.emit(at, Op::PlaceReference, {element});
}

} // namespace

bool takesReferences(const syntax::Expression& pattern) {
    const auto* list = pattern.tryAs<syntax::ArrayLiteral>();
    return list && std::ranges::any_of(list->items, [](const syntax::ArrayItem* item) {
               return item && (item->byReference || takesReferences(*item->value));
           });
}

void destructure(FunctionLowering& lowering, const syntax::ArrayLiteral& pattern, ValueId source) {
    int64_t position = -1;
    for (const syntax::ArrayItem* item : pattern.items) {
        ++position;
        if (!item) {
            continue;
        }
        const At at(*item);
        const ValueId key =
            item->key ? lowerExpression(lowering, *item->key) : lowering.integer(position);
        if (item->byReference || takesReferences(*item->value)) {
            bindTo(lowering, *item->value, referenceToElement(lowering, at, source, key));
        } else {
            const ValueId container = lowering.dereference(at, source);
            assignTo(lowering, *item->value,
                     lowering.emit(at, Op::ElementDestructure, {container, key}));
        }
    }
    lowering.keep(pattern, source);
}

ValueId lowerDestructuring(FunctionLowering& lowering, const syntax::Assign& assign, Use use) {
    const auto& pattern = assign.target->as<syntax::ArrayLiteral>();
    if (use == Use::Discard && isParallelAssignment(pattern, *assign.value)) {
        const auto& values = assign.value->as<syntax::ArrayLiteral>();
        if (!lowering.program.module.hasDestructors || !showsTheArray(pattern, values)) {
            assignInParallel(lowering, pattern, values);
            return {};
        }
    }
    const ValueId source =
        takesReferences(pattern)
            ? lowerReference(lowering, *assign.value,
                             "Attempting to set reference to non referenceable value")
            : lowerExpression(lowering, *assign.value);
    destructure(lowering, pattern, source);
    return use == Use::Discard ? ValueId{} : lowering.dereference(assign, source);
}

} // namespace howdah::lower
