// Checking and converting values for declared types, and the references that typed properties hold.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/modes.h"
#include "runtime/core/objects/class.h"

#include <string>
#include <string_view>
#include <vector>

namespace howdah::abi {

/// Never empty. A property is listed once for each slot that holds the cell.
struct TypeSources {
    std::vector<runtime::Property*> properties;
};

} // namespace howdah::abi

namespace howdah::runtime {

/// What `self` and `static` mean in a type.
struct TypeScope {
    abi::Class* self = nullptr;
    abi::Class* called = nullptr;
};

/// The tags whose every value has the type; all but Reference if none is declared.
uint32_t acceptedTags(const abi::TypeDeclaration& type);

/// Whether a value that is no Reference has the type as it is.
bool hasType(const abi::TypeDeclaration& type, abi::Value value, TypeScope scope = {});

/// Converts the owned `value` to one of the scalar types in `mask`, by PHP's weak rules or, with
/// `strict`, only from int to float. On failure it is left alone. A deprecation or `__toString` may
/// run user code.
bool coerceScalar(uint32_t mask, abi::Value& value, bool strict);

/// A value's type as a TypeError gives it: `int`, `true`, `null` or the class name.
std::string_view describeValue(abi::Value value);

/// Likewise, but `bool` for both truth values.
std::string_view describeValueType(abi::Value value);

/// A type as PHP's messages spell it, with `self` and `parent` replaced.
std::string describeType(const abi::TypeDeclaration& type, const abi::Class* scope);

/// Whether the frame, which may be null, runs compiled code under `declare(strict_types=1)`.
bool isStrictFrame(const abi::Frame* frame);

inline bool runsStrictCode() {
    return isStrictFrame(hw_frame);
}

/// `property Class::$name of type T`.
std::string describeTypedProperty(const Property& property);

/// Converts the owned `value` for the property, or throws and leaves it to the caller.
void coerceForProperty(Property& property, abi::Value& value, bool strict);

/// Converts the owned `value` for a cell that has `typeSources`, or throws and leaves it to the
/// caller. `update` names an increment that overflowed, for its message.
void coerceForReference(abi::Reference* cell, abi::Value& value, bool strict,
                        abi::Update update = abi::Update::None);

/// Throws unless a cell that has `typeSources` may turn from null or false into an array.
void checkReferenceAcceptsArray(abi::Reference* cell);

/// Throws unless the property may be bound to the cell. It may convert the value of an untyped
/// cell.
void coerceCellForProperty(Property& property, abi::Reference* cell, bool strict);

void addTypeSource(abi::Reference* cell, Property* property);
void removeTypeSource(abi::Reference* cell, Property* property);

} // namespace howdah::runtime
