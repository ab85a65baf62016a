// The syntax tree's functions, classes and their members, with types and attributes.
#pragma once

#include "compiler/syntax/expressions.h"
#include "compiler/syntax/node.h"
#include "compiler/syntax/statements.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

enum class Visibility : uint8_t { None, Public, Protected, Private };

// As written, with Visibility::None where nothing was. Sema adds what PHP implies: `isReadonly` on
// the properties of a readonly class and `isAbstract` on an interface's methods and bodiless hooks.
struct Modifiers {
    Visibility visibility = Visibility::None;
    Visibility setVisibility = Visibility::None;
    bool isStatic = false;
    bool isAbstract = false;
    bool isFinal = false;
    bool isReadonly = false;

    bool operator==(const Modifiers&) const = default;
    bool any() const { return *this != Modifiers{}; }
};

enum class TypeForm : uint8_t { Named, Nullable, Union, Intersection };

// The bits of Type::builtins.
struct BuiltinTypes {
    static constexpr uint32_t null = 1U << 0;
    static constexpr uint32_t falseValue = 1U << 1;
    static constexpr uint32_t trueValue = 1U << 2;
    static constexpr uint32_t boolean = falseValue | trueValue;
    static constexpr uint32_t integer = 1U << 3;
    static constexpr uint32_t floating = 1U << 4;
    static constexpr uint32_t string = 1U << 5;
    static constexpr uint32_t array = 1U << 6;
    static constexpr uint32_t object = 1U << 7;
    static constexpr uint32_t callable = 1U << 8;
    static constexpr uint32_t staticClass = 1U << 9;
    static constexpr uint32_t voidResult = 1U << 10;
    static constexpr uint32_t never = 1U << 11;
    static constexpr uint32_t mixed = 1U << 12; // Stands alone.
};

struct Type : NodeOf<NodeKind::Type> {
    TypeForm form = TypeForm::Named;
    Name* name = nullptr;       // For TypeForm::Named, built-in types included.
    std::vector<Type*> members; // For the other forms.

    // Set by sema on the outermost Type: a value fits if it fits a bit of `builtins`, or is an
    // instance of every class in one entry of `classes`. `iterable` is Traversable|array, and a
    // parameter's default of null adds null. "self" and "parent" stay only in traits and closures.
    uint32_t builtins = 0;
    std::vector<std::vector<std::string>> classes;
    std::string display; // As PHP's messages print it.
};

struct Attribute : NodeOf<NodeKind::Attribute> {
    Name* name = nullptr;
    Arguments arguments;
    bool startsGroup = false; // The first in its #[...].
};

struct Declaration : Node {
    using Node::Node;

    // Without a dollar sign. Sema qualifies the names of functions, classes and global constants,
    // and gives closures and anonymous classes the names that PHP does.
    std::string name;
    Span nameSpan;
    Modifiers modifiers;
    std::vector<Attribute*> attributes;
};

// A parameter with any modifier or hook is promoted.
struct Parameter : NodeOf<NodeKind::Parameter, Declaration> {
    Type* type = nullptr; // May be null.
    // May be null. Sema drops the default of a parameter that a required one follows.
    Expression* defaultValue = nullptr;
    bool byReference = false;
    bool variadic = false;
    std::vector<Function*> hooks;
    bool hasHookList = false;

    bool isPromoted() const { return modifiers.any() || hasHookList; }
};

struct Capture : NodeOf<NodeKind::Capture> {
    std::string name;
    bool byReference = false;
};

enum class FunctionKind : uint8_t { Function, Method, Closure, Arrow, Hook };

// A hook is named "get" or "set". Sema gives a set hook its implicit $value parameter, and gives
// hooks the property's type as the result or the parameter's type.
struct Function : NodeOf<NodeKind::Function, Declaration> {
    FunctionKind functionKind = FunctionKind::Function;
    std::vector<Parameter*> parameters;
    // The `use` list. For an arrow function sema lists each variable that it might take from the
    // enclosing scope; one that is undefined there is skipped without a warning.
    std::vector<Capture*> captures;
    Type* returnType = nullptr; // May be null.
    // Null for an abstract one. The parser turns `=> x` into `{ return x; }`; sema turns that into
    // `{ $this->name = x; }` in a set hook and into `{ x; }` where the result type is `never`.
    Block* body = nullptr;
    bool hasShortBody = false;
    bool hasParameterList = true; // Only a hook can lack one.
    bool returnsReference = false;
    uint32_t endLine = 0;

    // Set by sema.
    bool isGenerator = false;
    bool isHoisted = false; // Declared when the file is loaded, and not when control reaches it.
};

// `public $a, $b;` gives two, which share their Type and attributes.
struct PropertyDeclaration : NodeOf<NodeKind::PropertyDeclaration, Declaration> {
    Type* type = nullptr;               // May be null.
    Expression* defaultValue = nullptr; // May be null.
    std::vector<Function*> hooks;
    bool hasHookList = false;
    bool continuesGroup = false; // Follows a comma.

    // Set by sema: it has hooks, and none of them uses the backing value.
    bool isVirtual = false;
    // Sema adds a property for each promoted parameter, which shares the parameter's hooks.
    Parameter* promotedFrom = nullptr;
};

// A class constant, a global constant, or a directive of `declare`.
struct ConstantDeclaration : NodeOf<NodeKind::ConstantDeclaration, Declaration> {
    Type* type = nullptr; // May be null.
    Expression* value = nullptr;
    bool continuesGroup = false; // Follows a comma.
};

struct EnumCase : NodeOf<NodeKind::EnumCase, Declaration> {
    Expression* value = nullptr; // May be null.
};

// `Trait::method insteadof A, B` when `insteadOf` has entries; else `method as protected alias`.
struct TraitAdaptation : NodeOf<NodeKind::TraitAdaptation> {
    Name* trait = nullptr; // May be null.
    std::string method;
    std::vector<Name*> insteadOf;
    Modifiers modifiers;
    std::string alias; // May be empty.
};

struct TraitUse : NodeOf<NodeKind::TraitUse, Declaration> {
    std::vector<Name*> traits;
    std::vector<TraitAdaptation*> adaptations;
};

enum class ClassKind : uint8_t { Class, Interface, Trait, Enum };

struct Class : NodeOf<NodeKind::Class, Declaration> {
    ClassKind classKind = ClassKind::Class;
    bool isAnonymous = false;
    Name* parent = nullptr;        // May be null.
    std::vector<Name*> interfaces; // What a class implements or an interface extends.
    Type* backingType = nullptr;   // May be null.
    // Function, PropertyDeclaration, ConstantDeclaration, EnumCase and TraitUse, in source order.
    std::vector<Declaration*> members;
    uint32_t endLine = 0;

    // Set by sema: an unconditional declaration that names no interface and no trait. PHP declares
    // it when the file is loaded, provided that its parent, if any, exists by then.
    bool isHoisted = false;
};

std::string_view spelling(Visibility visibility);
std::string_view spelling(ClassKind kind);

} // namespace howdah::syntax
