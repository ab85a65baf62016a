// Finding the method that code in some scope gets, and saying why it gets none.
#pragma once

#include "runtime/abi/frame.h"

#include <string>
#include <string_view>

namespace howdah::runtime {

/// `public`, `protected` or `private`.
std::string_view visibilityName(uint32_t modifiers);

/// `scope Name` or `global scope`.
std::string describeScope(const abi::Class* scope);

/// Whether `scope`, which may be null, may use a protected member that `owner` introduced.
bool sharesProtected(const abi::Class* owner, const abi::Class* scope);

bool mayCall(const abi::Function* method, const abi::Class* scope);

/// Like `findMethod`, but a private method of `scope` wins over a subclass's method of that name.
abi::Function* findMethodFrom(const abi::Class* type, std::string_view name,
                              const abi::Class* scope);

/// The `__call` or `__callStatic` trampoline for `Type::name()`, or null. `current` is the caller's
/// `$this`, or null.
abi::Function* staticFallback(const abi::Class* type, std::string_view name, abi::Object* current);

/// `Type::name()` as the running code would call it; it throws if there is none.
abi::Function* requireStaticMethod(const abi::Class* type, std::string_view name);

/// `$object->name()` likewise.
abi::Callee requireMethod(abi::Object* object, std::string_view name);

/// The object's constructor if `scope` may call it, or `absentConstructor`.
abi::Function* requireConstructor(const abi::Class* type, const abi::Class* scope);

} // namespace howdah::runtime
