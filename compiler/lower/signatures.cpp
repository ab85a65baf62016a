// Describes modifiers, types and function signatures for the runtime.
#include "compiler/lower/literals.h"
#include "compiler/lower/program_lowering.h"

#include <array>

namespace howdah::lower {

namespace {

using syntax::BuiltinTypes;

constexpr std::array<std::pair<uint32_t, uint32_t>, 11> typeBits{{
    {BuiltinTypes::null, abi::bit(abi::Tag::Null)},
    {BuiltinTypes::integer, abi::bit(abi::Tag::Int)},
    {BuiltinTypes::floating, abi::bit(abi::Tag::Float)},
    {BuiltinTypes::string, abi::bit(abi::Tag::String)},
    {BuiltinTypes::array, abi::bit(abi::Tag::Array)},
    {BuiltinTypes::object, abi::bit(abi::Tag::Object)},
    {BuiltinTypes::callable, abi::TypeDeclaration::callable},
    {BuiltinTypes::staticClass, abi::TypeDeclaration::staticClass},
    {BuiltinTypes::voidResult, abi::TypeDeclaration::voidType},
    {BuiltinTypes::never, abi::TypeDeclaration::never},
    {BuiltinTypes::mixed, abi::TypeDeclaration::mixed},
}};

uint32_t booleanBits(uint32_t builtins) {
    switch (builtins & BuiltinTypes::boolean) {
    case BuiltinTypes::boolean:
        return abi::bit(abi::Tag::Bool);
    case BuiltinTypes::falseValue:
        return abi::TypeDeclaration::onlyFalse;
    case BuiltinTypes::trueValue:
        return abi::TypeDeclaration::onlyTrue;
    default:
        return 0;
    }
}

/// How a default that is no literal looks in a message about a signature.
std::string defaultText(const syntax::Expression& expression) {
    if (const auto* constant = expression.tryAs<syntax::Constant>()) {
        return constant->name->resolved;
    }
    if (const auto* constant = expression.tryAs<syntax::ClassConstant>()) {
        const auto* className = constant->className->tryAs<syntax::Name>();
        const std::string* name = syntax::stringLiteral(*constant->name);
        if (className && name) {
            return (className->resolved.empty() ? className->text : className->resolved) +
                   "::" + *name;
        }
    }
    return "<expression>";
}

abi::Constant describeDefault(const syntax::Expression& expression) {
    std::optional<abi::Constant> literal = foldLiteral(expression);
    if (literal && !expression.is<syntax::Constant>()) {
        return std::move(*literal);
    }
    return {.kind = abi::Constant::Kind::Computed,
            .integer = abi::noFunction,
            .text = defaultText(expression)};
}

abi::FunctionDeclaration::Kind describeKind(syntax::FunctionKind kind) {
    switch (kind) {
    case syntax::FunctionKind::Function:
        return abi::FunctionDeclaration::Kind::Function;
    case syntax::FunctionKind::Method:
    case syntax::FunctionKind::Hook:
        return abi::FunctionDeclaration::Kind::Method;
    default:
        return abi::FunctionDeclaration::Kind::Closure;
    }
}

} // namespace

uint32_t describeModifiers(const syntax::Modifiers& modifiers) {
    using syntax::Visibility;
    const auto when = [](bool condition, uint32_t flag) {
        return condition ? flag : 0;
    };
    return when(modifiers.visibility == Visibility::Protected, abi::modifier::isProtected) |
           when(modifiers.visibility == Visibility::Private, abi::modifier::isPrivate) |
           when(modifiers.setVisibility == Visibility::Public, abi::modifier::publicSet) |
           when(modifiers.setVisibility == Visibility::Protected, abi::modifier::protectedSet) |
           when(modifiers.setVisibility == Visibility::Private, abi::modifier::privateSet) |
           when(modifiers.isStatic, abi::modifier::isStatic) |
           when(modifiers.isAbstract, abi::modifier::isAbstract) |
           when(modifiers.isFinal, abi::modifier::isFinal) |
           when(modifiers.isReadonly, abi::modifier::isReadonly);
}

abi::TypeDeclaration describeType(const syntax::Type* type) {
    if (!type) {
        return {};
    }
    abi::TypeDeclaration described{.mask = booleanBits(type->builtins), .classes = type->classes};
    for (const auto& [written, bit] : typeBits) {
        if ((type->builtins & written) != 0) {
            described.mask |= bit;
        }
    }
    return described;
}

abi::FunctionDeclaration describeFunction(ProgramLowering& program,
                                          const syntax::Function& function,
                                          Surroundings surroundings) {
    abi::FunctionDeclaration described{
        .kind = describeKind(function.functionKind),
        .name = function.name,
        .modifiers = describeModifiers(function.modifiers) |
                     (function.returnsReference ? abi::modifier::returnsReference : 0) |
                     (function.isGenerator ? abi::modifier::isGenerator : 0),
        .returnType = describeType(function.returnType),
        .attributes = program.attributes(function, surroundings),
        .captureCount = static_cast<uint32_t>(function.captures.size()),
        .line = function.line,
    };
    for (const syntax::Parameter* parameter : function.parameters) {
        const syntax::Expression* fallback = parameter->defaultValue;
        described.parameters.push_back({
            .name = parameter->name,
            .type = describeType(parameter->type),
            .defaultValue = fallback ? describeDefault(*fallback) : abi::Constant{},
            .isOptional = fallback || parameter->variadic,
            .byReference = parameter->byReference,
            .isVariadic = parameter->variadic,
            .attributes = program.attributes(*parameter, surroundings),
        });
    }
    for (const syntax::Capture* capture : function.captures) {
        described.statics.push_back({.name = capture->name});
    }
    return described;
}

} // namespace howdah::lower
