// A linked class, and the ways to find one. Classes are never freed and their names are immortal.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/frame.h"
#include "runtime/core/objects/name_table.h"
#include "runtime/core/objects/native.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace howdah::runtime {

/// A property as one class declares it. Subclasses that do not redeclare it share the record.
struct Property {
    static constexpr uint32_t noSlot = UINT32_MAX;

    abi::String* name = nullptr;
    abi::String* mangledName = nullptr; ///< Its key in `(array) $object`.
    abi::Class* owner = nullptr;
    abi::Class* firstOwner = nullptr; ///< The ancestor that introduced it.
    const abi::PropertyDeclaration* declaration = nullptr;
    uint32_t modifiers = 0;
    uint32_t slot = noSlot;    ///< None for a static or virtual property.
    uint32_t accepted = 0;     ///< The tags that need no type check.
    bool hidesPrivate = false; ///< An ancestor has a private property of this name.
    bool overrides = false;    ///< It satisfies `#[\Override]`.
    abi::Function* getHook = nullptr;
    abi::Function* setHook = nullptr;
    abi::Value staticValue{};
    abi::Class* lastAcceptedClass = nullptr;

    const abi::TypeDeclaration& type() const { return declaration->type; }
    bool isTyped() const { return type().isDeclared(); }
    bool has(uint32_t modifier) const { return (modifiers & modifier) != 0; }
    bool hasHooks() const { return getHook != nullptr || setHook != nullptr; }
};

/// A class constant or enum case. Subclasses share the record.
struct ClassConstant {
    abi::String* name = nullptr;
    abi::Class* owner = nullptr;
    const abi::ConstantDeclaration* declaration = nullptr;
    abi::Value value{}; ///< Undefined until it is first read.
    bool isBeingComputed = false;
    bool isBeingReported = false; ///< Its deprecation message may use the constant itself.

    bool has(uint32_t modifier) const { return (declaration->modifiers & modifier) != 0; }
};

/// The methods that the runtime calls by itself. Each may be null.
struct MagicMethods {
    abi::Function* construct = nullptr;
    abi::Function* destruct = nullptr;
    abi::Function* clone = nullptr;
    abi::Function* get = nullptr;
    abi::Function* set = nullptr;
    abi::Function* isset = nullptr;
    abi::Function* unset = nullptr;
    abi::Function* call = nullptr;
    abi::Function* callStatic = nullptr;
    abi::Function* invoke = nullptr;
    abi::Function* toString = nullptr;
    abi::Function* debugInfo = nullptr;

    // Each of these is set only in a class that implements the interface.
    abi::Function* offsetGet = nullptr;
    abi::Function* offsetSet = nullptr;
    abi::Function* offsetExists = nullptr;
    abi::Function* offsetUnset = nullptr;
    abi::Function* count = nullptr;
    abi::Function* getIterator = nullptr;
    abi::Function* rewind = nullptr;
    abi::Function* valid = nullptr;
    abi::Function* current = nullptr;
    abi::Function* key = nullptr;
    abi::Function* next = nullptr;
};

} // namespace howdah::runtime

namespace howdah::abi {

struct Class {
    static inline uint64_t madeSoFar = 0;

    uint64_t number = madeSoFar++; ///< First, as `ClassLayout` says.
    /// An anonymous class's name goes on after a NUL; messages use `displayName`.
    String* name = nullptr;
    Class* parent = nullptr;
    const ClassDeclaration* declaration = nullptr;

    /// What a new object's slots start as, once `isInitialized`. Each is owned or Undefined.
    Value* defaults = nullptr;
    uint32_t slotCount = 0;
    bool isBuiltin = false;
    bool hasAllMembers = false; ///< It can be extended, though variance checks may be waiting.
    bool isLinked = false;
    bool isReliedOn = false; ///< A variance check has used it, so its declaration cannot be undone.
    bool isInitialized = false; ///< Its constants, defaults and static properties are computed.
    bool isPlain = false;       ///< A copy of the defaults is all that a new object needs.
    bool isTraversable = false;
    bool isThrowable = false;
    bool hasPropertyHooks = false;
    bool allowsDynamicProperties = false; ///< With no deprecation.

    runtime::MagicMethods magic;
    runtime::NativeHooks native;

    std::vector<Class*> interfaces; ///< Inherited ones too.
    std::vector<Class*> traits;
    std::vector<runtime::Property*> slots;       ///< The property of each slot.
    std::vector<runtime::Property*> withVirtual; ///< Those and the virtual ones, once listed.
    /// Inherited members too, even private ones.
    runtime::NameTable<runtime::Property> properties;
    runtime::NameTable<runtime::ClassConstant> constants;
    runtime::NameTable<Function> methods;
    runtime::NameTable<runtime::ClassConstant> casesByValue; ///< In a backed enum.

    std::string_view displayName() const { return reinterpret_cast<const char*>(name + 1); }
    bool has(uint32_t modifier) const { return (declaration->modifiers & modifier) != 0; }
    bool isInterface() const { return declaration->kind == ClassDeclaration::Kind::Interface; }
    bool isTrait() const { return declaration->kind == ClassDeclaration::Kind::Trait; }
    bool isEnum() const { return declaration->kind == ClassDeclaration::Kind::Enum; }
};

} // namespace howdah::abi

namespace howdah::runtime {

enum class Autoload : bool { No, Yes };

/// Finds a class, interface, trait or enum, in any case and with or without a leading backslash.
abi::Class* findClass(std::string_view name, Autoload autoload = Autoload::Yes);

/// Likewise, but throws `Class "name" not found`.
abi::Class* requireClass(std::string_view name);

/// The class that `self`, `parent` or `static` means in the running code, which throws if there is
/// none. Any other name gives null.
abi::Class* relativeClass(std::string_view name);

/// A built-in class, which is linked on first use. It costs a table lookup, so hot code should keep
/// the result in a local static.
abi::Class* builtinClass(std::string_view name);

/// Whether `type` is `ancestor`, extends it or implements it.
bool isSubclassOf(const abi::Class* type, const abi::Class* ancestor);

inline bool instanceOf(const abi::Object* object, const abi::Class* type) {
    return object->type == type || isSubclassOf(object->type, type);
}

/// Nothing is autoloaded.
bool instanceOf(const abi::Object* object, std::string_view className);

/// A method of any visibility, by its name in any case, or null.
abi::Function* findMethod(const abi::Class* type, std::string_view name);

/// The class of the innermost running code that has a say in visibility, or null.
abi::Class* callingScope();

/// Reads a constant or enum case as code in `scope` would. The result is borrowed. A missing or
/// hidden constant throws.
abi::Value classConstant(abi::Class* type, std::string_view name, abi::Class* scope);

/// `constant("Class::NAME")`, borrowed. With `quiet`, a missing one is Undefined.
abi::Value classConstantByName(std::string_view className, std::string_view name, bool quiet);

/// The value of a constant, which is computed on first use. The result is borrowed.
abi::Value valueOf(ClassConstant& constant);

/// The property's default, owned, or Undefined if it is typed and has none.
abi::Value computeInitialValue(Property& property);

/// Computes the constants, the defaults and the static properties, unless that is done.
void initializeClass(abi::Class* type);

/// An owned value for a constant of a declaration that stands in `scope`, which may be null.
abi::Value evaluateConstant(const abi::Constant& constant, abi::Class* scope);

/// Every class that has been declared or used so far, under its lower-case name and its aliases.
const NameTable<abi::Class>& declaredClasses();

} // namespace howdah::runtime
