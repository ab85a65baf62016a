// The messages that builtins give about their arguments.
#include "runtime/library/builtin.h"

#include "runtime/abi/declarations.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {

void Arguments::assign(size_t index, Value value) const {
    if (wants(index)) {
        assignReference(reference(index), value);
    } else {
        release(value);
    }
}

std::string Arguments::functionName() const {
    return qualifiedName(activation->function);
}

std::string Arguments::describe(size_t index) const {
    std::string text = joined(functionName(), "(): Argument #", index + 1);
    if (index < activation->function->parameterCount) {
        text += joined(" ($", activation->function->declaration->parameters[index].name, ")");
    }
    return text;
}

void Arguments::fail(std::string_view className, size_t index, Pieces message) const {
    throwNew(className, describe(index), " ", joinPieces(message));
}

void Arguments::failExpected(size_t index, std::string_view expected) const {
    failType(index, "must be of type ", expected, ", ", describeValue(value(index)), " given");
}

void Arguments::report(ErrorLevel level, Pieces message) const {
    runtime::report(level, {functionName(), "(): ", joinPieces(message)});
}

} // namespace howdah::runtime
