// Checks type declarations, and reduces each to bits and class names.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace howdah::sema {
namespace {

using ClassList = std::vector<std::string>;

struct TypeWord {
    std::string_view name;
    uint32_t bits;
};

// In the order in which PHP prints a union.
constexpr auto typeWords = std::to_array<TypeWord>({
    {"mixed", BuiltinTypes::mixed},
    {"static", BuiltinTypes::staticClass},
    {"callable", BuiltinTypes::callable},
    {"object", BuiltinTypes::object},
    {"array", BuiltinTypes::array},
    {"string", BuiltinTypes::string},
    {"int", BuiltinTypes::integer},
    {"float", BuiltinTypes::floating},
    {"bool", BuiltinTypes::boolean},
    {"false", BuiltinTypes::falseValue},
    {"true", BuiltinTypes::trueValue},
    {"void", BuiltinTypes::voidResult},
    {"never", BuiltinTypes::never},
    {"null", BuiltinTypes::null},
});

std::string joinTypeNames(const ClassList& names, char separator) {
    std::string text;
    for (const std::string& name : names) {
        if (!text.empty()) {
            text += separator;
        }
        text += beforeNul(name);
    }
    return text;
}

std::string displayType(uint32_t builtins, const std::vector<ClassList>& classes = {}) {
    ClassList parts;
    const bool isUnion = classes.size() > 1 || builtins != 0;
    for (const ClassList& entry : classes) {
        const std::string text = joinTypeNames(entry, '&');
        parts.push_back(isUnion && entry.size() > 1 ? "(" + text + ")" : text);
    }
    for (const TypeWord& word : typeWords) {
        if ((builtins & word.bits) == word.bits) {
            parts.emplace_back(word.name);
            builtins &= ~word.bits;
        }
    }
    if (parts.size() == 2 && parts.back() == "null" && !parts.front().starts_with('(')) {
        return "?" + parts.front();
    }
    return joinTypeNames(parts, '|');
}

void warnOfConfusableName(Context& context, const Name& name) {
    static constexpr auto intended = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"boolean", "bool"}, {"integer", "int"}, {"double", "float"}, {"resource", ""}});
    if (name.form != NameForm::Unqualified ||
        context.names(ImportKind::Class).imports.contains(name.text)) {
        return;
    }
    for (const auto& [written, meant] : intended) {
        if (name.text != written) {
            continue;
        }
        const std::string problem =
            meant.empty()
                ? "is not a supported builtin type and will be interpreted as a class name."
                : fmt::format(R"(will be interpreted as a class name. Did you mean "{}"?)", meant);
        context.warn(PhpLevel::CompileWarning, name,
                     R"("{}" {} Write "\{}"{} to suppress this warning)", name.text, problem,
                     name.resolved,
                     context.namespaceName.empty() ? "" : R"( or import the class with "use")");
    }
}

std::string classOfType(Context& context, Name& name) {
    resolveClass(context, name);
    if (name.special == SpecialClass::None) {
        checkDeclarableClassName(context, name, name.resolved, "a type name");
        warnOfConfusableName(context, name);
        return name.resolved;
    }
    checkSpecialClass(context, name);
    const Class* owner = context.isScopeKnown() ? context.activeClass() : nullptr;
    if (owner != nullptr && name.special == SpecialClass::Self) {
        return owner->name;
    }
    return owner != nullptr && owner->parent != nullptr ? owner->parent->resolved : name.text;
}

void analyzeNamedType(Context& context, Type& type) {
    Name& name = *type.name;
    const std::string word = lowerCase(name.text);
    const auto builtin = std::ranges::find(typeWords, word, &TypeWord::name);
    if (word == "iterable") {
        type.builtins = BuiltinTypes::array;
        type.classes = {{"Traversable"}};
    } else if (builtin != typeWords.end()) {
        type.builtins = builtin->bits;
    } else {
        type.classes = {{classOfType(context, name)}};
        return;
    }
    if (name.form != NameForm::Unqualified) {
        context.error(type, "Type declaration '{}' must be unqualified", word);
    } else if (word == "static" && context.activeClass() == nullptr && context.isScopeKnown()) {
        context.error(type, R"(Cannot use "static" when no class scope is active)");
    }
}

bool listsClass(const ClassList& list, const std::string& name) {
    return std::ranges::any_of(
        list, [&](const std::string& entry) { return equalsIgnoringCase(entry, name); });
}

void analyzeIntersection(Context& context, Type& type) {
    ClassList names;
    for (Type* member : type.members) {
        analyzeType(context, member);
        if (member->builtins != 0 || specialClassOf(member->display) != SpecialClass::None) {
            context.error(*member, "Type {} cannot be part of an intersection type",
                          member->display);
            continue;
        }
        const std::string& name = member->classes.front().front();
        if (listsClass(names, name)) {
            context.error(*member, "Duplicate type {} is redundant", member->display);
        }
        names.push_back(name);
    }
    type.classes = {names};
}

void checkRedundancy(Context& context, const Type& member, const ClassList& added,
                     const ClassList& earlier) {
    const ClassList& smaller = added.size() <= earlier.size() ? added : earlier;
    const ClassList& larger = added.size() <= earlier.size() ? earlier : added;
    if (!std::ranges::all_of(smaller,
                             [&](const std::string& name) { return listsClass(larger, name); })) {
        return;
    }
    if (larger.size() == 1) {
        context.error(member, "Duplicate type {} is redundant", beforeNul(added.front()));
    } else if (larger.size() == smaller.size()) {
        context.error(member, "Type {} is redundant with type {}", joinTypeNames(added, '&'),
                      joinTypeNames(earlier, '&'));
    } else {
        context.error(member, "Type {} is redundant as it is more restrictive than type {}",
                      joinTypeNames(larger, '&'), joinTypeNames(smaller, '&'));
    }
}

void addToUnion(Context& context, Type& type, const Type& member) {
    const uint32_t overlap = type.builtins & member.builtins;
    if (member.builtins == BuiltinTypes::mixed) {
        context.error(member, "Type mixed can only be used as a standalone type");
    } else if (overlap != 0) {
        context.error(member, "Duplicate type {} is redundant", displayType(overlap));
    } else if ((type.builtins & BuiltinTypes::boolean) != 0 &&
               (member.builtins & BuiltinTypes::boolean) != 0) {
        context.error(member, "Type contains both true and false, bool must be used instead");
    }
    type.builtins |= member.builtins;
    for (const ClassList& added : member.classes) {
        for (const ClassList& earlier : type.classes) {
            checkRedundancy(context, member, added, earlier);
        }
        type.classes.push_back(added);
    }
}

// The Traversable in `iterable` does not count as a class beside `object`.
void analyzeUnion(Context& context, Type& type) {
    bool namesClass = false;
    for (Type* member : type.members) {
        analyzeType(context, member);
        addToUnion(context, type, *member);
        namesClass =
            namesClass || member->builtins == 0 || member->builtins == BuiltinTypes::staticClass;
    }
    if (namesClass && (type.builtins & BuiltinTypes::object) != 0) {
        context.error(type, "Type {} contains both object and a class type, which is redundant",
                      displayType(type.builtins, type.classes));
    }
}

void analyzeNullable(Context& context, Type& type) {
    Type& inner = *type.members.front();
    analyzeType(context, &inner);
    if (inner.builtins == BuiltinTypes::mixed) {
        context.error(type,
                      "Type mixed cannot be marked as nullable since mixed already includes null");
    } else if (inner.builtins == BuiltinTypes::null) {
        context.error(type, "null cannot be marked as nullable");
    }
    type.builtins = inner.builtins | BuiltinTypes::null;
    type.classes = inner.classes;
}

} // namespace

// A type that several declarations share is analyzed once.
void analyzeType(Context& context, Type* type) {
    if (type == nullptr || !type->display.empty()) {
        return;
    }
    switch (type->form) {
    case TypeForm::Named:
        analyzeNamedType(context, *type);
        break;
    case TypeForm::Nullable:
        analyzeNullable(context, *type);
        break;
    case TypeForm::Union:
        analyzeUnion(context, *type);
        break;
    case TypeForm::Intersection:
        analyzeIntersection(context, *type);
        break;
    }
    if (type->form != TypeForm::Named && (type->builtins & BuiltinTypes::voidResult) != 0) {
        context.error(*type, "Void can only be used as a standalone type");
    } else if (type->form != TypeForm::Named && (type->builtins & BuiltinTypes::never) != 0) {
        context.error(*type, "never can only be used as a standalone type");
    }
    type->display = displayType(type->builtins, type->classes);
}

void addNull(Type& type) {
    type.builtins |= BuiltinTypes::null;
    type.display = displayType(type.builtins, type.classes);
}

Type* builtinType(Context& context, const Node& origin, uint32_t builtins) {
    auto* type = context.make<Type>(origin);
    type->builtins = builtins;
    type->display = displayType(builtins);
    type->name = context.make<Name>(origin);
    type->name->text = type->display;
    return type;
}

bool acceptsDefault(Context& context, const Type* type, Expression*& value) {
    const uint32_t given = type == nullptr || value == nullptr ? 0 : constantType(*value);
    if (given == 0 || (type->builtins & (given | BuiltinTypes::mixed)) != 0) {
        return true;
    }
    if (given != BuiltinTypes::integer || (type->builtins & BuiltinTypes::floating) == 0) {
        return false;
    }
    if (const auto* literal = value->tryAs<Literal>()) {
        value = context.literal(*value, static_cast<double>(std::get<int64_t>(literal->value)));
    }
    return true;
}

} // namespace howdah::sema
