// Expressions that name a class: constants, `::class` and instanceof.
#include "compiler/lower/constructs.h"

namespace howdah::lower {

namespace {

/// `self::class` outside a class has a message of its own.
void requireClassScope(FunctionLowering& lowering, At at, const std::string& keyword) {
    const ValueId scope = lowering.emit(at, Op::ScopeName);
    const BlockId inClass = lowering.block("scope.class");
    const BlockId outside = lowering.block("scope.global");
    lowering.branch(at, lowering.toBool(at, scope), inClass, outside);
    lowering.start(outside);
    lowering.emit(at, Op::Raise, {},
                  {.number = static_cast<int64_t>(abi::Raise::Error),
                   .name = "Cannot use \"" + keyword + "\" in the global scope"});
    lowering.jump(at, inClass);
    lowering.start(inClass);
}

} // namespace

ValueId lowerClass(FunctionLowering& lowering, const syntax::Expression& className, Chain& chain) {
    if (className.is<syntax::Name>()) {
        return lowerClass(lowering, className);
    }
    return lowering.emit(At(className), Op::ClassOf, {lowerLink(lowering, className, chain)});
}

ValueId lowerClass(FunctionLowering& lowering, const syntax::Expression& className) {
    const At at(className);
    const auto* name = className.tryAs<syntax::Name>();
    if (!name) {
        return lowering.emit(at, Op::ClassOf, {lowerExpression(lowering, className)});
    }
    switch (name->special) {
    case syntax::SpecialClass::Self:
        return lowering.emit(at, Op::ClassSelf);
    case syntax::SpecialClass::Parent:
        return lowering.emit(at, Op::ClassParent);
    case syntax::SpecialClass::Static:
        return lowering.emit(at, Op::ClassStatic);
    case syntax::SpecialClass::None:
        break;
    }
    return lowering.emit(at, Op::ClassLookup, {}, {.name = name->resolved});
}

ValueId lowerClassConstant(FunctionLowering& lowering, const syntax::ClassConstant& constant) {
    const ValueId type = lowerClass(lowering, *constant.className);
    return lowering.emit(At(constant), Op::ClassConstant,
                         {type, lowerExpression(lowering, *constant.name)});
}

ValueId lowerClassName(FunctionLowering& lowering, const syntax::ClassName& name) {
    if (!name.className->is<syntax::Name>()) {
        return lowering.emit(At(name), Op::ClassNameOf,
                             {lowerExpression(lowering, *name.className)});
    }
    const auto& className = name.className->as<syntax::Name>();
    if (className.special != syntax::SpecialClass::None && lowering.surroundings.owner < 0) {
        requireClassScope(lowering, At(name), lowerCase(className.text));
    }
    return lowering.emit(At(name), Op::ClassName, {lowerClass(lowering, *name.className)});
}

ValueId lowerInstanceof(FunctionLowering& lowering, const syntax::Instanceof& test) {
    const At at(test);
    const Operand subject = lowerOperand(lowering, *test.value);
    const auto* name = test.className->tryAs<syntax::Name>();
    if (name && name->special == syntax::SpecialClass::None) {
        return lowering.emit(at, Op::InstanceOf, {read(lowering, at, subject)},
                             {.name = name->resolved});
    }
    const ValueId type =
        name ? lowerClass(lowering, *name) : lowerExpression(lowering, *test.className);
    return lowering.emit(at, name ? Op::InstanceOfClass : Op::InstanceOfValue,
                         {read(lowering, at, subject), type});
}

} // namespace howdah::lower
