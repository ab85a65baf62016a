// Fast paths for instanceof and for the declared types of parameters and results.
#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// A table for each name holds a class that is an instance, or one past a class that is not.
llvm::Value* isInstance(Run& run, const Operand& object, const std::string& name) {
    Builder& builder = run.builder;
    Globals& globals = run.activation.globals;
    llvm::Value* type = builder.load(builder.pointer(object), field::objectClass);
    const size_t size = classTableSize(run.facts.classes);
    llvm::Value* table = globals.sharedZeroed("instances." + name, size * sizeof(void*));
    llvm::Value* entry = entryForClass(run, table, type, sizeof(void*));
    llvm::Value* difference = builder.CreateSub(builder.loadWord(entry, field::metadataPointer),
                                                builder.convert(type, builder.getInt64Ty()));
    return builder.chooseWord(
        builder.CreateICmpULE(difference, builder.getInt64(1)), Odds::Likely,
        [&] { return builder.CreateIsNull(difference); },
        [&] {
            return run.callPure("hw_learn_instance", builder.getInt1Ty(),
                                {type, globals.stringLiteral(name), entry});
        });
}

llvm::Value* hasClassType(Run& run, const Operand& object, const std::string& name,
                          ClassIndex scope) {
    const bool isSelf = llvm::StringRef(name).equals_insensitive("self");
    const ClassIndex known = isSelf ? scope : run.facts.classes.find(name);
    if (known && run.facts.classes.isLeaf(*known)) {
        return run.builder.CreateICmpEQ(
            run.builder.load(run.builder.pointer(object), field::objectClass),
            loadClass(run, *known));
    }
    return isInstance(run, object, known ? run.facts.classes[*known].name : name);
}

/// False where only the runtime can tell.
llvm::Value* acceptsObject(Run& run, const Operand& object, const abi::TypeDeclaration& type,
                           ClassIndex scope) {
    Builder& builder = run.builder;
    llvm::Value* accepts = builder.getFalse();
    for (const std::vector<std::string>& intersection : type.classes) {
        if (intersection.size() == 1) {
            accepts = builder.either(accepts, hasClassType(run, object, intersection[0], scope));
        }
    }
    if ((type.mask & abi::TypeDeclaration::callable) != 0) {
        accepts = builder.either(accepts, isInstance(run, object, "Closure"));
    }
    if ((type.mask & abi::TypeDeclaration::iterable) != 0) {
        accepts = builder.either(accepts, isInstance(run, object, "Traversable"));
    }
    if ((type.mask & abi::TypeDeclaration::staticClass) != 0 && run.facts.alwaysHasThis()) {
        llvm::Value* self = builder.CreateIntToPtr(run.activation.frame.self(), builder.getPtrTy());
        llvm::Value* called = builder.load(self, field::objectClass);
        accepts = builder.either(
            accepts, builder.CreateICmpEQ(builder.load(builder.pointer(object), field::objectClass),
                                          called));
    }
    return accepts;
}

Fast checkParameter(Run& run) {
    const ir::VariableId variable = run.instruction().variable;
    const abi::ParameterDeclaration& parameter =
        run.facts.declaration.parameters[run.activation.function[variable].parameter];
    const Operand held = run.read(variable);
    if (!parameter.type.isDeclared()) {
        run.expect(held, types::passed);
    } else if (parameter.byReference) {
        run.require(lookThrough(run, held), acceptedTags(parameter.type));
    } else {
        const Operand value =
            admit(run, {held, run.likelyHeld(variable)}, parameter.type, run.facts.scope());
        if (value.payload != held.payload && value.is(types::real)) {
            run.write(variable, value);
        }
    }
    return run.nothing();
}

} // namespace

Operand admit(Run& run, Likely value, const abi::TypeDeclaration& type, ClassIndex scope) {
    Builder& builder = run.builder;
    const ir::Type accepted = acceptedTags(type);
    if (accepted == types::real && value.type.mayBe(types::integer)) {
        return builder.operand(types::real, toReal(run, value.value));
    }
    if (accepted.mayBe(types::object) ||
        !(possibleTags(type) & value.value.type).mayBe(types::object)) {
        return run.expect(value.value, accepted);
    }
    const Operand checked = run.expect(value.value, accepted | types::object);
    builder.when(builder.hasType(checked, types::object), Odds::Even,
                 [&] { run.require(acceptsObject(run, checked, type, scope)); });
    return checked;
}

Fast emitTypeCheckOp(Run& run) {
    Builder& builder = run.builder;
    switch (run.instruction().op) {
    case Op::ParameterCheck:
        return checkParameter(run);
    case Op::ResultCheck: {
        const abi::TypeDeclaration& type = run.facts.declaration.returnType;
        if (!type.isDeclared() || !run.operand(0).mayBe(types::mixed)) {
            return std::nullopt;
        }
        const Operand result = admit(run, {run.operand(0), run.likely(0)}, type, run.facts.scope());
        run.passOn(0);
        return result;
    }
    case Op::InstanceOf: {
        const Operand value = run.operand(0);
        llvm::Value* holds = builder.chooseWord(
            builder.hasType(value, types::object), Odds::Even,
            [&] { return isInstance(run, value, run.instruction().name); },
            [&] { return builder.getFalse(); });
        return builder.operand(types::boolean, holds);
    }
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
