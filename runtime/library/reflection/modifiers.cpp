// The modifiers of methods, properties and constants, whose classes share these methods.
#include "runtime/library/reflection/reflected.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

namespace modifier = abi::modifier;

uint32_t memberModifiers(Arguments arguments) {
    const Reflected& state = reflected(arguments);
    if (state.function != nullptr) {
        return infoOf(state.function).modifiers;
    }
    if (state.constant != nullptr) {
        return state.constant->declaration->modifiers;
    }
    return state.property != nullptr ? state.property->modifiers : 0;
}

} // namespace

int64_t reflectedModifiers(uint32_t modifiers) {
    constexpr auto bits =
        std::to_array<std::pair<uint32_t, int64_t>>({{modifier::isProtected, 2},
                                                     {modifier::isPrivate, 4},
                                                     {modifier::isStatic, 16},
                                                     {modifier::isFinal, 32},
                                                     {modifier::isAbstract, 64},
                                                     {modifier::isReadonly, 128},
                                                     {modifier::isVirtual, 512},
                                                     {modifier::protectedSet, 2048},
                                                     {modifier::privateSet, 4096}});
    int64_t shown = (modifiers & (modifier::isProtected | modifier::isPrivate)) == 0 ? 1 : 0;
    for (const auto& [own, php] : bits) {
        shown |= (modifiers & own) != 0 ? php : 0;
    }
    return shown;
}

HOWDAH_CLASS(Reflection, "class Reflection {}")

HOWDAH_METHOD(Reflection, getModifierNames, "static tentative (int $modifiers): array") {
    constexpr auto words =
        std::to_array<std::pair<int64_t, std::string_view>>({{64, "abstract"},
                                                             {32, "final"},
                                                             {512, "virtual"},
                                                             {1, "public"},
                                                             {4, "private"},
                                                             {2, "protected"},
                                                             {2048, "protected(set)"},
                                                             {4096, "private(set)"},
                                                             {16, "static"},
                                                             {128 | 65536, "readonly"}});
    ArrayHandle names = adopt(newList());
    for (const auto& [bits, word] : words) {
        if ((arguments.integer(0) & bits) != 0) {
            appendText(names, word);
        }
    }
    return names;
}

HOWDAH_METHOD(ReflectionMethod, getModifiers, "tentative (): int") {
    return reflectedModifiers(memberModifiers(arguments));
}

HOWDAH_METHOD(ReflectionMethod, isPublic, "tentative (): bool") {
    return (memberModifiers(arguments) & (modifier::isProtected | modifier::isPrivate)) == 0;
}

HOWDAH_METHOD(ReflectionMethod, isPrivate, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isPrivate) != 0;
}

HOWDAH_METHOD(ReflectionMethod, isProtected, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isProtected) != 0;
}

HOWDAH_METHOD(ReflectionMethod, isAbstract, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isAbstract) != 0;
}

HOWDAH_METHOD(ReflectionMethod, isFinal, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isFinal) != 0;
}

HOWDAH_METHOD(ReflectionFunctionAbstract, isStatic, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isStatic) != 0;
}

HOWDAH_METHOD(ReflectionFunctionAbstract, isGenerator, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isGenerator) != 0;
}

HOWDAH_METHOD(ReflectionFunctionAbstract, returnsReference, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::returnsReference) != 0;
}

HOWDAH_METHOD(ReflectionProperty, isReadOnly, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isReadonly) != 0;
}

HOWDAH_METHOD(ReflectionProperty, isPromoted, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isPromoted) != 0;
}

HOWDAH_METHOD(ReflectionProperty, isVirtual, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::isVirtual) != 0;
}

HOWDAH_METHOD(ReflectionProperty, isPrivateSet, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::privateSet) != 0;
}

HOWDAH_METHOD(ReflectionProperty, isProtectedSet, "tentative (): bool") {
    return (memberModifiers(arguments) & modifier::protectedSet) != 0;
}

} // namespace howdah::runtime
