// A phrase for each way in which an op can use a value.
#include "compiler/passes/ownership/reasons.h"

#include "compiler/ir/uses.h"

#include <fmt/core.h>

namespace howdah::passes {

using namespace ir;

namespace {

std::string_view describeElementUse(Op op, int32_t operand) {
    switch (op) {
    case Op::ElementGet:
    case Op::ElementGetQuiet:
    case Op::ElementDestructure:
        return operand == 0 ? "an element was read from it" : "used as a key";
    case Op::ElementIsset:
        return operand == 0 ? "tested for an element" : "used as a key";
    case Op::PlaceElement:
    case Op::ElementUnset:
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ArrayInsert:
        return operand == 1 ? "used as a key" : "stored in an array";
    case Op::ElementUpdate:
        return operand == 1 ? "used as a key" : "used in a compound assignment";
    case Op::ElementPush:
    case Op::ArrayPush:
    case Op::ArrayList:
    case Op::ArrayRecord:
        return "stored in an array";
    case Op::PropertyGet:
    case Op::PropertyGetQuiet:
    case Op::PropertyIsset:
        return operand == 0 ? "a property was read from it" : "used as a property name";
    case Op::PropertySet:
    case Op::PropertyAssign:
    case Op::PropertyBind:
    case Op::PropertyUpdate:
    case Op::PlaceProperty:
        if (operand == 0) {
            return "a property was written in it";
        }
        return operand == 1 ? "used as a property name" : "stored in a property";
    case Op::StaticAssign:
    case Op::StaticBind:
        return operand == 1 ? "used as a property name" : "stored in a static property";
    default:
        return {};
    }
}

std::string_view describePlainUse(Op op) {
    switch (op) {
    case Op::Return:
    case Op::ResultCheck:
        return "returned";
    case Op::Throw:
        return "thrown";
    case Op::Echo:
        return "printed";
    case Op::Keep:
        return "the statement that held it ends";
    case Op::ToString:
        return "converted to string";
    case Op::ToBool:
    case Op::Truthy:
        return "tested for truth";
    case Op::ToInt:
        return "converted to int";
    case Op::ToFloat:
        return "converted to float";
    case Op::Concat:
        return "concatenated";
    case Op::Equal:
    case Op::Identical:
    case Op::Less:
    case Op::LessEqual:
    case Op::Compare:
        return "compared";
    case Op::HasType:
    case Op::InstanceOf:
        return "its type was tested";
    case Op::IterateBegin:
    case Op::IterateBeginReference:
        return "held by the foreach";
    case Op::ClosureNew:
        return "captured by a closure";
    case Op::Yield:
        return "yielded";
    default:
        return {};
    }
}

} // namespace

std::string describeUse(const Module& module, const Function& function, const Instruction& user,
                        int32_t operand) {
    if (operand == Use::onEdge) {
        return "passed to the next block";
    }
    switch (user.op) {
    case Op::Store:
    case Op::Bind:
        return "stored in $" + function[user.variable].name;
    case Op::Append:
        return "appended to $" + function[user.variable].name;
    case Op::CallBuiltin:
        return fmt::format("passed to {}()", user.name.str());
    case Op::CallDirect:
        return fmt::format("{} {}()", operand == 0 ? "held during" : "passed to",
                           module.functions[user.function].symbol);
    case Op::Call:
    case Op::CallArray:
        return operand == 1 ? "held during the call" : "passed as an argument";
    default:
        break;
    }
    for (const std::string_view phrase :
         {describeElementUse(user.op, operand), describePlainUse(user.op)}) {
        if (!phrase.empty()) {
            return std::string(phrase);
        }
    }
    return fmt::format("operand of {}", info(user.op).spelling);
}

bool givesOldValue(Op op) {
    switch (op) {
    case Op::Store:
    case Op::Bind:
    case Op::Take:
    case Op::NamedUnset:
    case Op::PlaceBind:
    case Op::ElementSet:
    case Op::ElementUnset:
    case Op::PropertySet:
        return true;
    default:
        return false;
    }
}

std::string describeUnusedResult(const Function& function, const Instruction& source) {
    if (!source.reason.empty() && source.op != Op::Retain) {
        return source.reason;
    }
    if (!givesOldValue(source.op)) {
        return fmt::format("unused result of {}", info(source.op).spelling);
    }
    if (source.variable) {
        return "old value of $" + function[source.variable].name;
    }
    return source.op == Op::PropertySet ? "old value of the property" : "old value of the element";
}

} // namespace howdah::passes
