// Fast paths for finding classes, constants and callees, mostly from the instruction's site.
#include "compiler/backend/fast/emitters.h"

#include <bit>

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// What a site keyed by nothing but its instruction remembers.
llvm::Value* rememberedKey(Run& run) {
    llvm::Value* key = run.builder.load(run.activation.site(run.instruction()), field::siteKey);
    run.require(run.builder.CreateIsNotNull(key));
    return key;
}

llvm::Value* siteData(Builder& builder, llvm::Value* site) {
    return builder.CreateIntToPtr(builder.load(site, field::siteData), builder.getPtrTy());
}

Operand readConstant(Run& run, llvm::Value* site) {
    return run.share(
        readPlain(run, {siteData(run.builder, site), Region::PropertySlot}, run.likelyResult()));
}

llvm::Value* selfOfFrame(Run& run) {
    return run.activation.frame.self();
}

/// `static`, in a method.
llvm::Value* calledClass(Run& run) {
    Builder& builder = run.builder;
    if (run.facts.alwaysHasThis()) {
        return builder.load(builder.CreateIntToPtr(selfOfFrame(run), builder.getPtrTy()),
                            field::objectClass);
    }
    run.require(builder.hasBits(selfOfFrame(run), 1));
    return builder.CreateIntToPtr(builder.CreateSub(selfOfFrame(run), builder.getInt64(1)),
                                  builder.getPtrTy());
}

Fast findThis(Run& run) {
    Builder& builder = run.builder;
    if (!run.facts.alwaysHasThis()) {
        if (run.instruction().op == Op::ThisQuiet) {
            return std::nullopt;
        }
        run.require(builder.CreateIsNotNull(selfOfFrame(run)));
        run.require(builder.CreateNot(builder.hasBits(selfOfFrame(run), 1)));
    }
    return builder.operand(types::object, selfOfFrame(run));
}

Fast findOwnClass(Run& run) {
    const Op op = run.instruction().op;
    const ClassIndex scope = run.facts.scope();
    const ClassIndex known =
        scope && op == Op::ClassParent ? run.facts.classes.parentOf(*scope) : scope;
    if (!known) {
        return std::nullopt;
    }
    return run.builder.operand(types::classType,
                               op == Op::ClassStatic ? calledClass(run) : loadClass(run, *known));
}

Fast lookUpMethod(Run& run) {
    Builder& builder = run.builder;
    const ir::Instruction& lookup = run.instruction();
    const bool isConstructor = lookup.op == Op::LookupConstructor;
    if (!run.likely(0).mayBe(types::object) ||
        (!isConstructor && run.facts.textOf(lookup.operands[1]) == nullptr)) {
        return std::nullopt;
    }
    const Operand object = run.expect(0, types::object);
    if (const uint32_t certain = run.facts.certainTarget(lookup); certain != abi::noFunction) {
        return Operand{types::callee, run.activation.globals.functionRecord(certain),
                       builder.word(object)};
    }
    llvm::Value* type = builder.load(builder.pointer(object), field::objectClass);
    const uint32_t likely = run.facts.likelyTarget(lookup);
    const int32_t owner = likely != abi::noFunction ? run.facts.module.functions[likely].owner : -1;
    const uint32_t modifiers =
        owner >= 0 ? run.facts.module.program.functions[likely].modifiers : 0;
    const bool isPublic = (modifiers & (abi::modifier::isPrivate | abi::modifier::isProtected |
                                        abi::modifier::isStatic)) == 0;
    const bool hasOneClass = owner >= 0 && run.facts.classes.isLeaf(owner);
    if (hasOneClass && isPublic && run.facts.hasFixedScope() &&
        (isConstructor ||
         run.facts.classes.methodsNamed(*run.facts.textOf(lookup.operands[1])).size() == 1)) {
        run.require(builder.CreateICmpEQ(type, loadClass(run, owner)));
        return Operand{types::callee, run.activation.globals.functionRecord(likely),
                       builder.word(object)};
    }
    const bool isPolymorphic = !hasOneClass && !run.facts.likelyClass(lookup.operands[0]);
    return Operand{types::callee, siteData(builder, cachedSite(run, type, isPolymorphic)),
                   builder.word(object)};
}

Fast lookUpStatic(Run& run) {
    Builder& builder = run.builder;
    const ir::Instruction& lookup = run.instruction();
    const uint32_t likely = run.facts.likelyTarget(lookup);
    if (likely == abi::noFunction) {
        return std::nullopt;
    }
    const bool isStatic =
        (run.facts.module.program.functions[likely].modifiers & abi::modifier::isStatic) != 0;
    const bool forwards = lookup.number != 0;
    if (forwards ? !run.facts.scope() || (!isStatic && !run.facts.alwaysHasThis()) : !isStatic) {
        return std::nullopt;
    }
    // The likely class may not be the class, but a method that is overridden stays static or not.
    llvm::Value* type = builder.pointer(run.operand(0));
    llvm::Value* function = siteData(builder, cachedSite(run, type, false));
    if (!isStatic) {
        return Operand{types::callee, function, selfOfFrame(run)};
    }
    llvm::Value* called = builder.convert(forwards ? calledClass(run) : type, builder.getInt64Ty());
    return Operand{types::callee, function, builder.CreateOr(called, 1)};
}

Fast lookUpClosure(Run& run) {
    Builder& builder = run.builder;
    if (!run.likely(0).mayBe(types::object)) {
        return std::nullopt;
    }
    llvm::Value* closure = builder.pointer(run.expect(0, types::object));
    llvm::Value* closureClass = builder.load(run.activation.globals.runtimeData("hw_closure_class"),
                                             field::metadataPointer);
    run.require(builder.CreateICmpEQ(builder.load(closure, field::objectClass), closureClass));
    llvm::Value* state = builder.at(closure, -sizeof(abi::ClosureLayout));
    return Operand{types::callee, state, builder.load(state, field::closureSelf)};
}

llvm::Value* takesNoReference(Run& run) {
    return run.builder.CreateIsNull(
        run.builder.load(run.builder.pointer(run.operand(0)), field::byReference));
}

} // namespace

size_t classTableSize(const Classes& classes) {
    // Built-in classes are numbered among the program's.
    constexpr size_t room = 4;
    constexpr size_t largest = 128;
    return std::min(std::bit_ceil(classes.size() + room), largest);
}

llvm::Value* entryForClass(Run& run, llvm::Value* table, llvm::Value* type, size_t entryBytes) {
    Builder& builder = run.builder;
    return builder.at(table,
                      builder.CreateAnd(builder.load(type, field::classNumber),
                                        classTableSize(run.facts.classes) - 1),
                      entryBytes);
}

llvm::Value* loadClass(Run& run, uint32_t index) {
    return run.builder.load(run.activation.globals.classCell(index), field::metadataPointer);
}

llvm::Value* cachedSite(Run& run, llvm::Value* type, bool isPolymorphic) {
    Builder& builder = run.builder;
    llvm::Value* latest = run.activation.site(run.instruction());
    const size_t size = classTableSize(run.facts.classes);
    llvm::Value* table =
        isPolymorphic ? run.activation.siteTable(run.instruction(), size * sizeof(abi::SiteCache))
                      : nullptr;
    llvm::Value* site =
        isPolymorphic ? entryForClass(run, table, type, sizeof(abi::SiteCache)) : latest;

    llvm::Value* isHit = builder.CreateICmpEQ(builder.load(site, field::siteKey), type);
    if (!run.facts.hasFixedScope()) {
        llvm::Value* scope =
            builder.load(builder.load(run.activation.frame.address(), field::frameFunction),
                         field::functionScope);
        isHit = builder.CreateAnd(
            isHit, builder.CreateICmpEQ(builder.load(site, field::siteScope), scope));
    }
    if (!isPolymorphic) {
        run.require(isHit);
        return site;
    }
    builder.when(builder.CreateNot(isHit), Odds::Unlikely, [&] {
        builder.callRuntime("hw_file_site", builder.getVoidTy(),
                            {latest, table, builder.getInt64(size)});
        run.giveUp();
    });
    return site;
}

Fast emitLookupOp(Run& run) {
    Builder& builder = run.builder;
    const ir::Instruction& instruction = run.instruction();
    switch (instruction.op) {
    case Op::This:
    case Op::ThisQuiet:
        return findThis(run);
    case Op::ClassSelf:
    case Op::ClassParent:
    case Op::ClassStatic:
        return findOwnClass(run);
    case Op::ClassLookup:
        return builder.operand(types::classType, rememberedKey(run));
    case Op::ConstantGet:
        rememberedKey(run);
        return readConstant(run, run.activation.site(instruction));
    case Op::ClassConstant:
        if (run.facts.textOf(instruction.operands[1]) == nullptr) {
            return std::nullopt;
        }
        return readConstant(run, cachedSite(run, builder.pointer(run.operand(0)), false));
    case Op::LookupFunction:
        return Operand{types::callee, rememberedKey(run), builder.getInt64(0)};
    case Op::LookupMethod:
    case Op::LookupConstructor:
        return lookUpMethod(run);
    case Op::LookupStatic:
        return lookUpStatic(run);
    case Op::LookupCallable:
        return lookUpClosure(run);
    case Op::ArgumentByReference:
        run.require(takesNoReference(run));
        return builder.operand(types::boolean, builder.getFalse());
    case Op::ArgumentTemporary: {
        run.require(takesNoReference(run));
        const Operand argument = run.expect(2, types::mixed);
        run.passOn(2);
        return argument;
    }
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
