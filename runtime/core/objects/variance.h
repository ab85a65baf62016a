// Whether one declaration may stand in for another, by the variance of their types.
//
// A check can need a class that is not declared yet. It then waits until the class being linked
// has all its members, because an autoloader may declare a subclass of it.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/core/objects/class.h"

#include <cstdint>
#include <functional>
#include <string>

namespace howdah::runtime {

/// From best to worst.
enum class Compatibility : uint8_t { Yes, OnlyTentativeFails, Unknown, No };

/// A type and the class that gives its `self` a meaning.
struct ScopedType {
    const abi::TypeDeclaration& type;
    abi::Class* scope;
};

Compatibility isSubtype(ScopedType narrow, ScopedType wide);

/// The declaration whose signature binds a method that overrides `inherited`. There is none for a
/// private method, or for a constructor that no abstract one stands behind.
const abi::Function* signatureBound(const abi::Function* inherited);

/// Methods that a trait supplies are judged as members of `type`.
Compatibility compareSignatures(abi::Class* type, const abi::Function* method,
                                const abi::Function* inherited);
Compatibility comparePropertyTypes(const Property& property, const Property& inherited);
Compatibility compareConstantTypes(const ClassConstant& constant, const ClassConstant& inherited);
Compatibility compareSetHookType(const Property& property);

/// A method as PHP's messages about compatibility print it.
std::string describeSignature(const abi::Function* method, const abi::Class* scope);

/// Runs the check now or, if it lacks a class, in `settleVariance`. Any outcome but Yes goes to
/// `complain`, with the name of the class that is still missing if it is Unknown.
using Complaint = std::function<void(Compatibility, const std::string& missingClass)>;
void requireCompatible(abi::Class* type, const std::function<Compatibility()>& check,
                       const Complaint& complain);

/// Autoloads what the waiting checks need, runs them, and marks the class as linked.
void settleVariance(abi::Class* type);

/// Whether a check against the parent would have to wait. It changes nothing.
bool needsUnknownClasses(abi::Class* type);

} // namespace howdah::runtime
