// The steps that turn a class declaration into a linked class, in the order that PHP takes them.
#pragma once

#include "runtime/abi/builtin_record.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/process/errors.h"

#include <string>
#include <string_view>

namespace howdah::runtime {

/// `class`, `interface`, `trait` or `enum`, and the same with a capital.
std::string_view kindName(const Class* type);
std::string capitalKindName(const Class* type);

SourceLocation locationOf(const Class* type);
/// No place for a builtin.
SourceLocation locationOf(const abi::Function* function);

/// PHP's fatal error, at the line of the class.
template <typename... Parts>
[[noreturn]] void linkError(const Class* type, const Parts&... parts) {
    fatalAt(locationOf(type), {parts...});
}

/// A half-linked class cannot be taken back, so the exception in flight becomes a fatal error.
[[noreturn]] void failWhileLinking(const std::string& activity);

/// 0 for public, 1 for protected and 2 for private.
int restrictionOf(uint32_t modifiers);

/// "public (as in class A)" or "protected (as in class A) or weaker".
std::string describeRequiredAccess(uint32_t modifiers, std::string_view kind, const Class* owner);

// The table of classes

/// Finds even a class that is still being linked. Nothing is autoloaded.
Class* findDeclaredClass(std::string_view name);
/// Finds a class that is far enough along to be extended, autoloading it if need be.
Class* findExtensibleClass(std::string_view name);
/// A null class takes the name back.
void registerClass(std::string_view name, Class* type);
/// The message for a second class with the name of `previous`.
std::string describeRedeclaration(const Class* previous, std::string_view name);

// The steps

Class* linkBuiltinClass(const abi::BuiltinClass& builtin);

/// A class with only the members that it declares itself.
Class* newClass(const abi::ClassDeclaration& declaration, bool isBuiltin);
void addMethod(Class* type, abi::Function* method);
Property* addProperty(Class* type, const abi::PropertyDeclaration& declaration);

void addEnumMembers(Class* type);
void verifyEnum(const Class* type);
/// An owned case, for the constant that declares it.
Value newEnumCase(const ClassConstant& constant);
/// Makes the table that `from` searches, once every case has been computed.
void indexEnumCases(Class* type);

/// Abstract methods are bound in a second round, after the parent's methods have come in.
void bindTraits(Class* type);
void bindAbstractTraitMethods(Class* type);
void bindTraitData(Class* type);

void inheritParent(Class* type);
void implementInterfaces(Class* type, const std::vector<Class*>& declared);
void inheritProperty(Class* type, Property* inherited);
void verifyHookedProperty(Class* type, Property& property);
void verifyNothingIsAbstract(const Class* type);
void verifyOverrides(const Class* type);

/// Checks that `method` may stand in for `inherited` in `type`. A trait's abstract method sets no
/// bound on visibility.
enum class Overridden : bool { Inherited, TraitRequirement };
void checkOverride(Class* type, abi::Function* method, abi::Function* inherited, Overridden kind);

} // namespace howdah::runtime
