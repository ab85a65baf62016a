// Functions and classes as declared, for programs and builtins alike. The runtime links classes
// from these records; declaration_text.h writes and reads them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace howdah::abi {

constexpr uint32_t noFunction = UINT32_MAX;

/// A value known from source text.
struct Constant {
    enum class Kind : uint8_t {
        Undefined, ///< Also "no default".
        Null,
        Bool,
        Int,
        Float,
        String,
        Array,
        Named,    ///< A builtin's default: the constant or `Class::CONSTANT` in `text`.
        Computed, ///< Function `integer` computes it; `text` is how PHP's messages show it.
    };

    Kind kind = Kind::Undefined;
    int64_t integer = 0;
    double real = 0;
    std::string text;
    /// Keys and values in turn. The keys are distinct ints and non-numeric strings.
    std::vector<Constant> elements;

    static Constant null() { return {.kind = Kind::Null}; }
    static Constant ofBool(bool value) { return {.kind = Kind::Bool, .integer = value ? 1 : 0}; }
    static Constant ofInt(int64_t value) { return {.kind = Kind::Int, .integer = value}; }
    static Constant ofFloat(double value) { return {.kind = Kind::Float, .real = value}; }
    static Constant ofString(std::string value) {
        return {.kind = Kind::String, .text = std::move(value)};
    }
};

/// A declared type. With no bit and no class, nothing was declared.
struct TypeDeclaration {
    // The low bits are `bit(Tag)`; `bool` is bit(Tag::Bool) alone.
    static constexpr uint32_t onlyFalse = 1U << 16;
    static constexpr uint32_t onlyTrue = 1U << 17;
    static constexpr uint32_t callable = 1U << 18;
    static constexpr uint32_t iterable = 1U << 19;
    static constexpr uint32_t staticClass = 1U << 20;
    static constexpr uint32_t voidType = 1U << 21;
    static constexpr uint32_t never = 1U << 22;
    static constexpr uint32_t mixed = 0x1fe; ///< Null to Resource.

    uint32_t mask = 0;
    /// A union of intersections of class names; `self` and `parent` stay as written.
    std::vector<std::vector<std::string>> classes;

    bool isDeclared() const { return mask != 0 || !classes.empty(); }
};

namespace modifier {
constexpr uint32_t isProtected = 1U << 0; ///< With neither this nor isPrivate: public.
constexpr uint32_t isPrivate = 1U << 1;
constexpr uint32_t isStatic = 1U << 2;
constexpr uint32_t isAbstract = 1U << 3; ///< Also a method or hook of an interface.
constexpr uint32_t isFinal = 1U << 4;
constexpr uint32_t isReadonly = 1U << 5;
constexpr uint32_t publicSet = 1U << 6;
constexpr uint32_t protectedSet = 1U << 7;
constexpr uint32_t privateSet = 1U << 8;
constexpr uint32_t isVirtual = 1U << 9; ///< A hooked property whose hooks use no backing value.
constexpr uint32_t isPromoted = 1U << 10;
constexpr uint32_t isAnonymous = 1U << 11;
constexpr uint32_t returnsReference = 1U << 12;
constexpr uint32_t strictTypes = 1U << 13;
constexpr uint32_t isGenerator = 1U << 14;
constexpr uint32_t usesThis = 1U << 15;
constexpr uint32_t tentativeReturn = 1U << 16; ///< A built-in method's return type.
constexpr uint32_t isPure = 1U << 17; ///< A builtin that cannot warn, throw or run user code once
                                      ///< its arguments have the declared types and are scalars.
} // namespace modifier

/// One of PHP's built-in attributes; the others have no effect at run time.
struct Attribute {
    struct Argument {
        std::string name; ///< Empty when positional.
        Constant value;
    };

    std::string name; ///< In PHP's spelling: Deprecated, NoDiscard, Override and so on.
    std::vector<Argument> arguments;
};

struct ParameterDeclaration {
    std::string name;
    TypeDeclaration type;
    /// Compiled functions evaluate their own defaults, so theirs is Computed with `noFunction`
    /// unless it is a literal.
    Constant defaultValue;
    bool isOptional = false;
    bool byReference = false;
    bool prefersReference = false; ///< A builtin's parameter that also takes a plain value.
    bool isVariadic = false;
    std::vector<Attribute> attributes;
};

/// A static variable, or a variable that a closure captures.
struct StaticDeclaration {
    std::string name;
    Constant initialValue; ///< For var_dump; Undefined unless PHP's compiler knows it.
};

struct FunctionDeclaration {
    enum class Kind : uint8_t {
        Script,
        Function,
        Method, ///< Also a property hook, named `$property::get` or `$property::set`.
        Closure,
        Initializer,   ///< A constant expression. It runs in the scope of its class.
        GeneratorBody, ///< Runs in a frame whose function is the one that made the generator.
    };

    Kind kind = Kind::Function;
    std::string name; ///< Without the class.
    uint32_t modifiers = 0;
    std::vector<ParameterDeclaration> parameters;
    TypeDeclaration returnType;
    std::vector<Attribute> attributes;
    std::vector<StaticDeclaration> statics; ///< A closure's captures, then the static variables.
    uint32_t captureCount = 0;
    uint32_t file = 0;
    uint32_t line = 0;

    bool isVariadic() const { return !parameters.empty() && parameters.back().isVariadic; }
};

struct PropertyDeclaration {
    std::string name;
    uint32_t modifiers = 0;
    TypeDeclaration type;
    Constant defaultValue; ///< Undefined when none was written.
    uint32_t getHook = noFunction;
    uint32_t setHook = noFunction;
    std::vector<Attribute> attributes;
    uint32_t line = 0;
};

struct ConstantDeclaration {
    std::string name;
    uint32_t modifiers = 0;
    bool isCase = false;
    TypeDeclaration type;
    Constant value; ///< A case's backing value, or Undefined.
    std::vector<Attribute> attributes;
    uint32_t line = 0;
};

/// `trait::method insteadof excluded...` or `[trait::]method as [modifiers] [alias]`.
struct TraitRule {
    std::string trait;
    std::string method;
    std::vector<std::string> excluded;
    std::string alias;
    uint32_t modifiers = 0;
    bool setsVisibility = false;
};

struct ClassDeclaration {
    enum class Kind : uint8_t { Class, Interface, Trait, Enum };

    Kind kind = Kind::Class;
    std::string name;
    uint32_t modifiers = 0;
    std::string parent;
    /// As written. The runtime adds Stringable, UnitEnum and BackedEnum, and an enum's members.
    std::vector<std::string> interfaces;
    std::vector<std::string> traits;
    std::vector<TraitRule> traitRules;
    TypeDeclaration backingType;
    std::vector<ConstantDeclaration> constants;
    std::vector<PropertyDeclaration> properties;
    std::vector<uint32_t> methods; ///< Function indexes.
    std::vector<Attribute> attributes;
    uint32_t file = 0;
    uint32_t line = 0;
};

struct FileDeclaration {
    std::string path;
    uint32_t script = noFunction;
};

struct ProgramDeclaration {
    std::vector<FileDeclaration> files;
    std::vector<FunctionDeclaration> functions;
    std::vector<ClassDeclaration> classes;
    /// The global constants that have attributes, which `declare.constant` finds by name.
    std::vector<ConstantDeclaration> constants;
    /// The array literals of the code, gathered by the back end.
    std::vector<Constant> arrays;
};

} // namespace howdah::abi
