// The class that `unserialize` gives an object whose own class is missing. It holds data only.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/class.h"
#include "runtime/library/builtin.h"
#include "runtime/library/variables/serialization.h"

#include <array>
#include <string>

namespace howdah::runtime {
namespace {

std::string_view missingClassOf(const Object* object) {
    const Array* properties = object->dynamicProperties;
    const Value* name =
        properties != nullptr ? arrayFindExact(properties, incompleteClassProperty) : nullptr;
    return name != nullptr && name->tag == Tag::String ? view(name->string) : "unknown";
}

void refuseIncompleteObject(Object* object, MemberUse use) {
    static constexpr std::array actions = {"access a property", "modify a property",
                                           "delete property", "call a method"};
    const std::string message = joined(
        "The script tried to ", actions[static_cast<size_t>(use)],
        " on an incomplete object. Please ensure that the class definition \"",
        missingClassOf(object),
        "\" of the object you are trying to operate on was loaded _before_ unserialize() gets "
        "called or provide an autoloader to load the class definition");
    if (use != MemberUse::Read) {
        throwError(message);
    }
    const bool isInFunction = hw_frame != nullptr && hw_frame->function->declaration->kind !=
                                                         abi::FunctionDeclaration::Kind::Script;
    warn(isInFunction ? qualifiedName(hw_frame->function) : "main", "(): ", message);
}

} // namespace

HOWDAH_NATIVE_CLASS(IncompleteClass, "#[AllowDynamicProperties] class __PHP_Incomplete_Class {}") {
    type.native.refuseMember = refuseIncompleteObject;
}

} // namespace howdah::runtime
