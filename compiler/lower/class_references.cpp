// Expressions that name a class: constants, `::class` and instanceof.
#include "compiler/lower/constructs.h"

namespace howdah::lower {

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
