// Fast paths for declared properties: at a fixed offset where the class is known, and otherwise
// through the instruction's site.
#include "compiler/backend/fast/emitters.h"
#include "runtime/abi/modes.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
namespace modifier = abi::modifier;
using ir::Op;

struct PropertySlot {
    Slot slot;
    Operand object;
    std::optional<PropertyLayout> layout;
    llvm::Value* site = nullptr; ///< Without a layout.
};

enum class Access : uint8_t { Read, Write, Modify };

/// Whether the scope may do this with no check. Writing a readonly property also needs it unset.
bool isAllowed(const PropertyLayout& layout, ClassIndex scope, Access access) {
    const bool restrictsWrites =
        layout.isReadonly ||
        (layout.declaration->modifiers & (modifier::privateSet | modifier::protectedSet)) != 0;
    if (access == Access::Read || !restrictsWrites) {
        return true;
    }
    return scope == layout.owner && (access == Access::Write || !layout.isReadonly);
}

/// The one class that an object with this property can have, if the scope can see the property.
ClassIndex onlyClassWith(const FunctionFacts& facts, const std::string& name) {
    const std::span<const Member> declarers = facts.classes.propertiesNamed(name);
    if (declarers.size() != 1 || !facts.classes.isLeaf(declarers[0].owner)) {
        return std::nullopt;
    }
    const uint32_t modifiers =
        facts.classes[declarers[0].owner].properties[declarers[0].index].modifiers;
    const bool isPublic = (modifiers & (modifier::isPrivate | modifier::isProtected)) == 0;
    return isPublic || facts.scope() == declarers[0].owner ? ClassIndex(declarers[0].owner)
                                                           : std::nullopt;
}

std::optional<PropertySlot> findProperty(Run& run, Access access) {
    Builder& builder = run.builder;
    const FunctionFacts& facts = run.facts;
    const std::string* name = facts.textOf(run.instruction().operands[1]);
    if (name == nullptr || !run.likely(0).mayBe(types::object) ||
        facts.classes.propertiesNamed(*name).empty()) {
        return std::nullopt;
    }
    const bool isThis = facts.isThis(run.instruction().operands[0]);
    const ClassIndex known = isThis ? facts.scope() : onlyClassWith(facts, *name);
    const std::optional<PropertyLayout> layout =
        known ? facts.classes.layOut(*known, *name) : std::nullopt;
    // A subclass that declares a readonly property again takes over the right to initialize it.
    const bool mayChangeHands = layout && access != Access::Read && layout->isReadonly &&
                                !facts.classes.isLeaf(*known) &&
                                (layout->declaration->modifiers & modifier::isPrivate) == 0 &&
                                facts.classes.propertiesNamed(*name).size() > 1;
    if (layout && (mayChangeHands || !isAllowed(*layout, facts.scope(), access))) {
        return std::nullopt;
    }

    if (!layout && !ir::info(run.instruction().op).hasAttribute('S')) {
        return std::nullopt;
    }
    const Operand object = run.expect(0, types::object);
    llvm::Value* address = builder.pointer(object);
    if (!layout) {
        llvm::Value* site = cachedSite(run, builder.load(address, field::objectClass),
                                       !onlyClassWith(facts, *name));
        return PropertySlot{
            {builder.at(address, builder.load(site, field::siteData), 1), Region::PropertySlot},
            object,
            {},
            site};
    }
    if (!isThis) {
        run.require(builder.CreateICmpEQ(builder.load(address, field::objectClass),
                                         loadClass(run, *known)));
    }
    return PropertySlot{
        {builder.at(address, layout->offset), Region::PropertySlot}, object, layout};
}

std::optional<PropertySlot> findStaticProperty(Run& run) {
    if (run.facts.textOf(run.instruction().operands[1]) == nullptr) {
        return std::nullopt;
    }
    Builder& builder = run.builder;
    llvm::Value* site = cachedSite(run, builder.pointer(run.operand(0)), false);
    llvm::Value* address =
        builder.CreateIntToPtr(builder.load(site, field::siteData), builder.getPtrTy());
    return PropertySlot{{address, Region::PropertySlot}, builder.unit(types::null), {}, site};
}

Operand admitToProperty(Run& run, const PropertySlot& property, Likely value) {
    if (property.layout) {
        return admit(run, value, property.layout->declaration->type, property.layout->owner);
    }
    Builder& builder = run.builder;
    run.require(builder.hasBits(
        builder.CreateLShr(builder.load(property.site, field::siteAccepted), value.value.tag), 1));
    return value.value;
}

Operand readProperty(Run& run, const PropertySlot& property) {
    const ir::Type declared =
        property.layout ? possibleTags(property.layout->declaration->type) : types::mixed;
    const ir::Type likely =
        declared.mayBe(run.likelyResult()) ? declared & run.likelyResult() : declared;
    return run.builder.narrow(readPlain(run, property.slot, likely), declared);
}

Operand writeProperty(Run& run, const PropertySlot& property, bool givesOld) {
    Builder& builder = run.builder;
    const Operand value = admitToProperty(run, property, {run.operand(2), run.likely(2)});
    Operand old = builder.load(property.slot, types::raw);
    llvm::Value* isUninitialized = builder.CreateAnd(
        builder.hasType(old, types::undefined),
        builder.CreateICmpEQ(builder.word(old), builder.getInt64(abi::uninitializedPayload)));
    const bool isConstructor =
        llvm::StringRef(run.facts.declaration.name).equals_insensitive("__construct");
    if (!property.layout) {
        run.require(builder.CreateOr(isUninitialized, builder.hasType(old, types::mixed)));
        old = builder.narrow(old, types::stored);
    } else if (const abi::PropertyDeclaration& declared = *property.layout->declaration;
               property.layout->isReadonly ||
               (isConstructor && declared.type.isDeclared() &&
                declared.defaultValue.kind == abi::Constant::Kind::Undefined)) {
        run.require(isUninitialized);
        old = run.nothing();
    } else {
        old = run.expect(old, possibleTags(declared.type));
    }
    if (run.facts.isThis(run.instruction().operands[0])) {
        run.takeLater(2);
    } else {
        run.take(2);
    }
    builder.store(property.slot, value);
    if (givesOld) {
        return old;
    }
    run.share(value);
    run.release(old, old.type);
    return value;
}

/// A slot that holds a container or a Reference needs no check before a write inside it.
Operand placeProperty(Run& run, const PropertySlot& property) {
    const bool takesReference = (run.instruction().number & abi::access::forReference) != 0;
    const ir::Type containers =
        takesReference ? types::none : types::string | types::array | types::object;
    run.expect(run.builder.load(property.slot, types::raw), containers | types::reference);
    if (run.instruction().op == Op::PlaceProperty) {
        run.passOn(0);
    }
    return {types::place, property.slot.address, run.builder.word(property.object)};
}

std::optional<Access> accessOf(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::PropertyGet:
    case Op::PropertyGetQuiet:
    case Op::PropertyIsset:
    case Op::StaticGet:
        return Access::Read;
    case Op::PropertySet:
    case Op::PropertyAssign:
    case Op::StaticAssign:
        return Access::Write;
    case Op::PropertyUpdate:
    case Op::StaticUpdate:
    case Op::PropertyReference:
    case Op::PlaceProperty:
    case Op::PlaceStatic:
        return Access::Modify;
    default:
        return std::nullopt;
    }
}

} // namespace

Fast emitPropertyOp(Run& run) {
    const Op op = run.instruction().op;
    const std::optional<Access> access = accessOf(run.instruction());
    if (!access) {
        return std::nullopt;
    }
    const std::optional<PropertySlot> property =
        ir::info(op).operand(0) == 'k' ? findStaticProperty(run) : findProperty(run, *access);
    if (!property) {
        return std::nullopt;
    }
    if (op == Op::PropertyIsset) {
        const Operand value = run.expect(
            lookThrough(run, run.builder.load(property->slot, types::raw)), types::mixed);
        return run.builder.operand(
            types::boolean, run.instruction().number != 0
                                ? truthOf(run, value)
                                : run.builder.CreateNot(run.builder.hasType(value, types::null)));
    }
    if (*access != Access::Modify) {
        return *access == Access::Read ? run.shareMember(readProperty(run, *property))
                                       : writeProperty(run, *property, op == Op::PropertySet);
    }
    if (op == Op::PropertyReference) {
        return run.share(
            run.expect(run.builder.load(property->slot, types::raw), types::reference));
    }
    if (op == Op::PlaceProperty || op == Op::PlaceStatic) {
        return placeProperty(run, *property);
    }
    return updateSlot(run, property->slot, 2, [&](const Operand& value) {
        return admitToProperty(run, *property, {value, value.type});
    });
}

} // namespace howdah::backend
