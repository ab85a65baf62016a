// ReflectionType and its subclasses, which take apart a type as PHP spells it.
#include "runtime/core/objects/types.h"
#include "runtime/library/reflection/reflected.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

Value reflectSpelledType(std::string_view text) {
    const char* className = "ReflectionNamedType";
    if (text.find('|') != notFound) {
        className = "ReflectionUnionType";
    } else if (text.find('&') != notFound) {
        className = "ReflectionIntersectionType";
    }
    return objectValue(newReflection(className, {.text = std::string(text)}));
}

Array* reflectMembersOfType(std::string_view text, char separator) {
    Array* members = newList();
    while (!text.empty()) {
        const std::string_view member = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(member.size() + 1, text.size()));
        arrayAppend(members,
                    reflectSpelledType(member.starts_with('(') ? member.substr(1, member.size() - 2)
                                                               : member));
    }
    return members;
}

std::string_view nameOfType(Arguments arguments) {
    const std::string_view text = reflected(arguments).text;
    return text.substr(text.starts_with('?') ? 1 : 0);
}

} // namespace

Value reflectType(const abi::TypeDeclaration& type, const Class* scope) {
    constexpr uint32_t null = abi::bit(Tag::Null);
    // The compiler has expanded `iterable`, which is written far more often than its expansion.
    if ((type.mask & ~null) == abi::bit(Tag::Array) && type.classes.size() == 1 &&
        type.classes.front() == std::vector<std::string>{"Traversable"}) {
        return reflectSpelledType((type.mask & null) != 0 ? "?iterable" : "iterable");
    }
    return type.isDeclared() ? reflectSpelledType(describeType(type, scope)) : nullValue();
}

HOWDAH_NATIVE_CLASS(ReflectionType, "abstract class ReflectionType implements Stringable {}") {
    setUpReflection(type);
}

HOWDAH_METHOD(ReflectionType, allowsNull, "tentative (): bool") {
    const std::string& text = reflected(arguments).text;
    return text.starts_with('?') || text.ends_with("|null") || text == "null" || text == "mixed";
}

HOWDAH_METHOD(ReflectionType, __toString, "(): string") {
    return reflected(arguments).text;
}

HOWDAH_CLASS(ReflectionNamedType, "class ReflectionNamedType extends ReflectionType {}")

HOWDAH_METHOD(ReflectionNamedType, getName, "tentative (): string") {
    return nameOfType(arguments);
}

HOWDAH_METHOD(ReflectionNamedType, isBuiltin, "tentative (): bool") {
    constexpr std::string_view words =
        " array bool callable false float int iterable mixed never null object string true void ";
    return words.find(joined(' ', nameOfType(arguments), ' ')) != notFound;
}

HOWDAH_CLASS(ReflectionUnionType, "class ReflectionUnionType extends ReflectionType {}")

HOWDAH_METHOD(ReflectionUnionType, getTypes, "(): array") {
    return reflectMembersOfType(reflected(arguments).text, '|');
}

HOWDAH_CLASS(ReflectionIntersectionType,
             "class ReflectionIntersectionType extends ReflectionType {}")

HOWDAH_METHOD(ReflectionIntersectionType, getTypes, "(): array") {
    return reflectMembersOfType(reflected(arguments).text, '&');
}

} // namespace howdah::runtime
