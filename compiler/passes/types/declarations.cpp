// Classes are linked at run time, so a name means one class here only when nothing else can take
// it.
#include "compiler/passes/types/declarations.h"

#include "compiler/ir/effects.h"
#include "compiler/passes/editing.h"
#include "runtime/abi/builtins.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

using Declared = abi::TypeDeclaration;

/// Declarations that extend each other in a circle never link, but must not hang the compiler.
constexpr int deepestHierarchy = 64;

Type plainTypesOf(const Declared& type) {
    return Type{static_cast<uint16_t>(type.mask & Declared::mixed)};
}

bool has(uint32_t flags, uint32_t flag) {
    return (flags & flag) != 0;
}

/// A subclass may widen the type of a property that can only be set.
bool isWriteOnly(const abi::ClassDeclaration& owner, const abi::PropertyDeclaration& property) {
    return property.getHook == abi::noFunction &&
           (owner.kind == abi::ClassDeclaration::Kind::Interface ||
            has(property.modifiers, abi::modifier::isVirtual | abi::modifier::isAbstract));
}

bool mentionsClassAlias(const Function& function) {
    bool isMentioned = std::ranges::any_of(function.literals, [](const abi::Constant& literal) {
        return literal.text.ends_with("class_alias");
    });
    forEachInstruction(function, [&](const Instruction& instruction) {
        isMentioned = isMentioned || instruction.name.str().ends_with("class_alias");
    });
    return isMentioned;
}

} // namespace

std::string lowercased(std::string_view name) {
    std::string lowered(name);
    for (char& letter : lowered) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lowered;
}

Declarations::Declarations(const Module& module)
    : module_(module), hasAliases_(std::ranges::any_of(module.functions, mentionsClassAlias)) {
    int32_t index = 0;
    for (const abi::ClassDeclaration& declaration : module.program.classes) {
        const auto [entry, isNew] = classes_.emplace(lowercased(declaration.name), index++);
        if (!isNew || abi::isBuiltinClass(declaration.name)) {
            entry->second = Fact::anyClass;
        }
        for (const abi::PropertyDeclaration& property : declaration.properties) {
            if (has(property.modifiers, abi::modifier::isPrivate)) {
                privateProperties_.insert(property.name);
            }
        }
        for (const abi::TraitRule& rule : declaration.traitRules) {
            hasMagicGet_ = hasMagicGet_ || lowercased(rule.alias) == "__get";
        }
        for (const uint32_t method : declaration.methods) {
            hasMagicGet_ =
                hasMagicGet_ || lowercased(module.program.functions[method].name) == "__get";
        }
    }
}

ClassScope Declarations::scopeOf(const Function& function) const {
    using Kind = abi::FunctionDeclaration::Kind;
    const Kind kind = declarationOf(module_, function).kind;
    if (kind == Kind::Method && function.owner >= 0 &&
        module_.program.classes[function.owner].kind != abi::ClassDeclaration::Kind::Trait) {
        return {function.owner, true};
    }
    return {.isKnown = kind == Kind::Function || indexOf(module_, function) == 0};
}

int32_t Declarations::findClass(std::string_view name) const {
    const auto found = classes_.find(lowercased(name));
    return found == classes_.end() || hasAliases_ ? Fact::anyClass : found->second;
}

int32_t Declarations::resolve(const std::string& name, ClassScope scope) const {
    return lowercased(name) == "self" ? scope.classIndex : findClass(name);
}

int32_t Declarations::parentOf(int32_t classIndex) const {
    return findClass(module_.program.classes[classIndex].parent);
}

bool Declarations::isSubclass(int32_t classIndex, int32_t ancestor) const {
    for (int depth = 0; depth < deepestHierarchy && classIndex >= 0 && ancestor >= 0; ++depth) {
        const auto isAncestor = [&](const std::string& name) {
            return findClass(name) == ancestor;
        };
        if (classIndex == ancestor ||
            std::ranges::any_of(module_.program.classes[classIndex].interfaces, isAncestor)) {
            return true;
        }
        classIndex = parentOf(classIndex);
    }
    return false;
}

Fact Declarations::valuesOf(const Declared& type, ClassScope scope) const {
    if (!type.isDeclared()) {
        return Fact::of(types::mixed);
    }
    constexpr std::pair<uint32_t, Type> specialTypes[] = {
        {Declared::onlyFalse | Declared::onlyTrue, types::boolean},
        {Declared::callable, types::string | types::iterator},
        {Declared::iterable, types::iterator},
        {Declared::staticClass, types::object},
        {Declared::voidType, types::null},
    };
    Fact values = Fact::of(plainTypesOf(type));
    for (const auto& [flag, meaning] : specialTypes) {
        values = has(type.mask, flag) ? values | Fact::of(meaning) : values;
    }
    for (const std::vector<std::string>& intersection : type.classes) {
        values = values | Fact::ofInstance(types::object, resolve(intersection.front(), scope));
    }
    return values;
}

Type Declarations::acceptedPart(const Declared& type, ClassScope scope, const Fact& value) const {
    Type accepted = type.isDeclared() ? plainTypesOf(type) : types::mixed;
    if (has(type.mask, Declared::iterable)) {
        accepted = accepted | types::array;
    }
    for (const std::vector<std::string>& intersection : type.classes) {
        if (intersection.size() == 1 &&
            isSubclass(value.classIndex, resolve(intersection[0], scope))) {
            accepted = accepted | types::object;
        }
    }
    return value.type & accepted;
}

Fact Declarations::afterCheck(const Declared& type, ClassScope scope, const Fact& value) const {
    const Type accepted = acceptedPart(type, scope, value);
    const Type doubtful = value.type.without(accepted | types::undefined);
    const Type converted =
        doubtful.isEmpty() ? types::none : types::boolean | types::number | types::string;
    return value.only(accepted) | valuesOf(type, scope).only(doubtful | converted);
}

std::optional<Fact> Declarations::propertyOf(const Fact& owner, const std::string& name,
                                             ClassScope scope) const {
    int32_t holder = hasMagicGet_ ? Fact::anyClass : owner.classIndex;
    for (int depth = 0; depth < deepestHierarchy && holder >= 0;
         ++depth, holder = parentOf(holder)) {
        const abi::ClassDeclaration& declaration = module_.program.classes[holder];
        const auto property =
            std::ranges::find(declaration.properties, name, &abi::PropertyDeclaration::name);
        if (property == declaration.properties.end()) {
            if (!declaration.traits.empty()) {
                break;
            }
            continue;
        }
        // A private property of the calling class hides any other of its name.
        const bool isMeant = scope.classIndex == holder || !privateProperties_.contains(name) ||
                             (scope.isKnown && scope.classIndex < 0 &&
                              !has(property->modifiers, abi::modifier::isPrivate));
        if (isMeant && property->type.isDeclared() &&
            !has(property->modifiers, abi::modifier::isStatic) &&
            !isWriteOnly(declaration, *property)) {
            return valuesOf(property->type, {holder, true});
        }
        break;
    }
    return std::nullopt;
}

const abi::Constant* Declarations::constantOf(int32_t classIndex, std::string_view name,
                                              ClassScope scope) const {
    if (classIndex < 0 ||
        module_.program.classes[classIndex].kind == abi::ClassDeclaration::Kind::Trait) {
        return nullptr;
    }
    const auto& constants = module_.program.classes[classIndex].constants;
    const auto found = std::ranges::find(constants, name, &abi::ConstantDeclaration::name);
    if (found == constants.end() || found->isCase || !found->attributes.empty() ||
        found->value.kind > abi::Constant::Kind::Array) {
        return nullptr;
    }
    const bool isVisible =
        scope.classIndex == classIndex ||
        !has(found->modifiers, abi::modifier::isPrivate | abi::modifier::isProtected);
    const bool isUnconverted =
        !acceptedPart(found->type, scope, Fact::of(typeOf(found->value))).isEmpty();
    return isVisible && isUnconverted ? &found->value : nullptr;
}

} // namespace howdah::passes
