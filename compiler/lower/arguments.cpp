// Positional, named and unpacked arguments.
#include "compiler/lower/arguments.h"

#include "compiler/lower/paths.h"

#include <algorithm>

namespace howdah::lower {

namespace {

bool isPositional(const syntax::Argument* argument) {
    return argument->name.empty() && !argument->spread;
}

/// A path whose root is an ordinary temporary, such as `[1][0]`, cannot be written.
bool hasTemporaryRoot(const Path& path) {
    return path.root == Path::Root::Value && !isCall(*path.node) && !path.node->is<syntax::New>() &&
           !path.node->is<syntax::Clone>();
}

ValueId passPath(FunctionLowering& lowering, const syntax::Expression& expression, ValueId callee,
                 ValueId position) {
    const At at(expression);
    const Path path = prepareTarget(lowering, expression);
    const BlockId byReference = lowering.block("argument.reference");
    const BlockId byValue = lowering.block("argument.value");
    lowering.branch(at, lowering.emit(at, Op::ArgumentByReference, {callee, position}), byReference,
                    byValue);
    Join join(lowering, at, "argument.done");
    lowering.start(byReference);
    if (hasTemporaryRoot(path)) {
        lowering.emit(at, Op::Raise, {},
                      {.number = static_cast<int64_t>(abi::Raise::Error),
                       .name = "Cannot use temporary expression in write context"});
        join.add(lowering.null());
    } else {
        join.add(referenceToPath(lowering, path));
    }
    lowering.start(byValue);
    join.add(readPath(lowering, path, path.steps.size(), false));
    return join.finish();
}

/// Only the callee can tell whether it takes this argument by reference.
ValueId passUndecided(FunctionLowering& lowering, const syntax::Expression& expression,
                      ValueId callee, ValueId position) {
    if (isWritablePath(expression)) {
        return passPath(lowering, expression, callee, position);
    }
    const bool isResult = isCall(expression) || expression.is<syntax::New>() ||
                          expression.is<syntax::AssignReference>() ||
                          expression.is<syntax::Yield>();
    const ValueId value = lowerExpression(lowering, expression, Use::Reference);
    return lowering.emit(At(expression), Op::ArgumentTemporary, {callee, position, value},
                         {.number = isResult ? 1 : 0});
}

ValueList lowerPositional(FunctionLowering& lowering, const CallSite& site, const Target& target) {
    if (site.piped) {
        if (!target.mayTakeReference.contains(0)) {
            return {site.piped};
        }
        return {lowering.emit(At(site.node), Op::ArgumentTemporary,
                              {target.callee, lowering.integer(0), site.piped})};
    }
    ValueList values;
    for (const syntax::Argument* argument : site.arguments.items) {
        if (!isPositional(argument)) {
            break;
        }
        const size_t position = values.size();
        values.push_back(target.mayTakeReference.contains(position)
                             ? passUndecided(lowering, *argument->value, target.callee,
                                             lowering.integer(static_cast<int64_t>(position)))
                             : lowerExpression(lowering, *argument->value));
    }
    return values;
}

ValueId addToArgumentArray(FunctionLowering& lowering, const Target& target, ValueId array,
                           const syntax::Argument& argument) {
    const At at(argument);
    const bool mayTakeReference = target.mayTakeReference.bits != 0;
    if (argument.spread) {
        const ValueId source = mayTakeReference && asSlotVariable(*argument.value)
                                   ? lowerReference(lowering, *argument.value)
                                   : lowerExpression(lowering, *argument.value);
        return lowering.emit(at, Op::ArgumentsSpread, {target.callee, array, source});
    }
    const ValueId name = lowering.string(argument.name);
    const ValueId value = mayTakeReference
                              ? passUndecided(lowering, *argument.value, target.callee, name)
                              : lowerExpression(lowering, *argument.value);
    return lowering.emit(at, Op::ArgumentsName, {target.callee, array, name, value});
}

} // namespace

ir::Attributes callAttributes(FunctionLowering& lowering, Use use) {
    if (use == Use::Reference && lowering.program.facts.hasReferenceResults()) {
        return {.number = abi::call::keepsReference, .type = ir::types::passed};
    }
    if (use == Use::Discard) {
        return {
            .number = abi::call::discarded, .reason = "unused result", .type = ir::types::mixed};
    }
    return {.type = ir::types::mixed};
}

ValueId finishCall(FunctionLowering& lowering, const CallSite& site, const Target& target) {
    const At at(site.node);
    if (site.arguments.makesCallable && !site.piped) {
        return lowering.emit(at, Op::ClosureFromCallee, {target.callee, target.holder});
    }
    ValueList values = lowerPositional(lowering, site, target);
    const std::vector<syntax::Argument*>& items = site.arguments.items;
    if (values.size() >= items.size()) {
        values.insert(values.begin(), {target.callee, target.holder});
        return lowering.emit(at, Op::Call, std::move(values), callAttributes(lowering, site.use));
    }
    const size_t positional = values.size();
    ValueId array = lowering.emit(at, Op::ArrayList, std::move(values));
    for (size_t position = positional; position < items.size(); ++position) {
        array = addToArgumentArray(lowering, target, array, *items[position]);
    }
    return lowering.emit(at, Op::CallArray, {target.callee, target.holder, array},
                         callAttributes(lowering, site.use));
}

bool passesDirectly(const CallSite& site, ArgumentSet references) {
    if (site.piped) {
        return !references.contains(0);
    }
    const std::vector<syntax::Argument*>& items = site.arguments.items;
    for (size_t position = 0; position < items.size(); ++position) {
        if (references.contains(position) && !isWritablePath(*items[position]->value)) {
            return false;
        }
    }
    return !site.arguments.makesCallable && std::ranges::all_of(items, isPositional);
}

void appendDirectArguments(FunctionLowering& lowering, const CallSite& site, ArgumentSet references,
                           ValueList& operands) {
    if (site.piped) {
        operands.push_back(site.piped);
    }
    size_t position = 0;
    for (const syntax::Argument* argument : site.arguments.items) {
        operands.push_back(references.contains(position++)
                               ? lowerReference(lowering, *argument->value)
                               : lowerExpression(lowering, *argument->value));
    }
}

} // namespace howdah::lower
