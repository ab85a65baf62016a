// What each op gives, and what it does to the private variables.
#include "compiler/ir/borrows.h"
#include "compiler/passes/types/function_analysis.h"
#include "compiler/passes/types/operators.h"
#include "compiler/passes/types/program_analysis.h"

#include <optional>

namespace howdah::passes {

using namespace ir;

namespace {

/// What a write into an element turns into an array first.
constexpr Type vivifiable = types::undefined | types::null | types::boolean;

/// What may lie in an element of the container, a missing one included.
Fact contentOf(const Fact& container) {
    if (container.mayBe(types::object | types::reference | types::string)) {
        return Fact::of(types::raw);
    }
    return container.element() | Fact::of(types::undefined | types::null);
}

Type elementsOf(const Fact& container) {
    return container.mayBe(types::reference) ? types::passed : container.elements[0];
}

/// Notes a write at a place `depth` elements inside the variable, the variable itself being zero.
void storeAt(Fact& variable, uint32_t depth, const Fact& value) {
    if (depth == 0) {
        variable = variable | value;
    } else {
        variable.store(depth - 1, value);
    }
}

} // namespace

const std::string* FunctionAnalysis::stringLiteral(ValueId value) const {
    const abi::Constant* literal = function_.literalOf(value);
    return literal != nullptr && literal->kind == abi::Constant::Kind::String ? &literal->text
                                                                              : nullptr;
}

// Only a call may give an empty fact, which says that it has not been seen to return. Where another
// rule finds no result the op always throws, and the result's own type stands in.
Fact FunctionAnalysis::transfer(const Instruction& instruction) {
    const OpInfo& row = info(instruction.op);
    Fact result;
    noteDynamicUse(instruction);
    if (instruction.variable) {
        result = transferVariable(instruction);
    } else if (row.operands.starts_with('p')) {
        result = transferPlace(instruction);
    } else if (const auto computed = resultOfOperator(instruction.op, operands_)) {
        result = *computed;
    } else {
        switch (instruction.op) {
        case Op::Call:
        case Op::CallDirect:
            result = transferCall(instruction);
            if (result.isEmpty()) {
                return result;
            }
            break;
        case Op::CallBuiltin:
            result = callBuiltin(instruction);
            break;
        default:
            result = transferOther(instruction);
            break;
        }
    }
    if (!instruction.result) {
        return {};
    }
    return limitTo(result, function_.typeOf(instruction.result));
}

Fact FunctionAnalysis::transferOther(const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Return:
        program_.noteResult(index_, operands_[0]);
        return {};
    case Op::ResultCheck:
        return transferCheck(instruction, declaration_.returnType, operands_[0]);
    case Op::HasType: {
        const Type tested{static_cast<uint16_t>(instruction.number)};
        return Fact::ofBool(!operands_[0].is(tested), operands_[0].mayBe(tested));
    }
    case Op::ArgumentTemporary:
        return operands_[2] | operands_[2].asRead() | Fact::of(types::reference);
    case Op::Capture:
        return program_.capture(index_, instruction.number);
    case Op::ClosureNew:
        program_.noteCaptures(instruction.function, operands_);
        return {};
    case Op::GeneratorNew:
        startGenerator(instruction);
        return {};
    case Op::This:
    case Op::ThisQuiet:
        return Fact::ofInstance(types::objectOrNull, scope_.classIndex);
    case Op::ClassSelf:
    case Op::ClassStatic:
        return Fact::ofInstance(types::classType, scope_.classIndex);
    case Op::ClassLookup:
        return Fact::ofInstance(types::classType, declarations_.findClass(instruction.name));
    case Op::ConstantGet:
    case Op::ClassConstant:
        return readConstant(instruction);
    case Op::PropertyGet:
    case Op::PropertyGetQuiet:
    case Op::PropertySet:
    case Op::PropertyUpdate:
        return transferProperty(instruction);
    default:
        return {};
    }
}

Fact FunctionAnalysis::transferCheck(const Instruction& instruction,
                                     const abi::TypeDeclaration& type, const Fact& value) {
    if (declarations_.acceptedPart(type, scope_, value) != value.type) {
        doubted_.insert(instruction.id);
    }
    const bool isPlain = value.is(instruction.op == Op::ResultCheck ? types::mixed : types::stored);
    return isPlain ? declarations_.afterCheck(type, scope_, value) : Fact::of(types::passed);
}

Fact FunctionAnalysis::transferVariable(const Instruction& instruction) {
    const VariableId variable = instruction.variable;
    const Fact old = read(variable);
    if (instruction.op != Op::ParameterCheck && old.mayBe(types::undefined | types::reference)) {
        doubted_.insert(instruction.id);
    }
    switch (instruction.op) {
    case Op::Load:
    case Op::LoadQuiet:
        mirror(instruction.result, variable);
        return old.asRead();
    case Op::LoadLate:
        if (old.mayBe(types::undefined | types::reference)) {
            return old.asRead() | Fact::of(types::reference);
        }
        [[fallthrough]];
    case Op::Peek:
        mirror(instruction.result, variable);
        return old;
    case Op::Store:
    case Op::Bind:
        write(variable, operands_[0]);
        mirror(instruction.operands[0], variable);
        return old.mayBe(types::reference) ? Fact::of(types::raw) : old;
    case Op::Take:
        write(variable, Fact::of(types::undefined));
        return old;
    case Op::Append:
        write(variable, Fact::of(types::string));
        return {};
    case Op::PlaceVariable:
        write(variable, old | old.asRead());
        return {};
    case Op::ParameterMissing:
        return Fact::ofBool(old.mayBe(types::passed), old.mayBe(types::undefined));
    case Op::ParameterCheck: {
        const auto& type = declaration_.parameters.at(function_[variable].parameter).type;
        const Fact checked = transferCheck(instruction, type, old);
        write(variable, checked.isEmpty() ? declarations_.valuesOf(type, scope_) : checked);
        return {};
    }
    default:
        return {};
    }
}

/// A step adds a missing element as null. A write under an int key that follows at once cannot fail
/// before it has made that an array.
bool FunctionAnalysis::becomesArrayAtOnce(const Instruction& step) const {
    const auto releasesKey = [this](const Instruction& release) {
        return release.op == Op::Release &&
               !factOf(release.operands[0]).mayBe(types::destructible | types::resource);
    };
    const Instruction& next = (&step)[releasesKey((&step)[1]) ? 2 : 1];
    const bool writes = next.op == Op::ElementSet || next.op == Op::ElementAssign ||
                        (next.op == Op::PlaceElement && next.number == 0);
    const bool isPlain =
        next.op == Op::ElementPush || (writes && factOf(next.operands[1]).is(types::integer));
    return step.number == 0 && isPlain && next.operands[0] == step.result;
}

Type FunctionAnalysis::elementsAt(const Instruction& instruction) const {
    if (!info(instruction.op).operands.starts_with('p')) {
        return elementsOf(factOf(instruction.operands[0]));
    }
    const auto noted = overwrittenElements_.find(instruction.id);
    return noted == overwrittenElements_.end() ? types::passed : noted->second;
}

Fact FunctionAnalysis::transferPlace(const Instruction& instruction) {
    const PlaceOrigin origin = originOfPlace(uses_, instruction.operands[0]);
    Fact variable = origin.variable ? read(origin.variable) : Fact::of(types::raw);
    Fact container = variable;
    for (uint32_t depth = 0; depth < origin.depth; ++depth) {
        container = contentOf(container);
    }
    const Fact content = contentOf(container);
    const auto storeElement = [&](const Fact& value) {
        storeAt(variable, origin.depth,
                Fact::ofArray({}).only(container.mayBe(vivifiable) ? types::array : types::none));
        storeAt(variable, origin.depth + 1, value);
    };
    // A Reference from `load.late` is never stored, and its fact covers what it stands for.
    Fact result;
    switch (instruction.op) {
    case Op::PlaceElement:
        storeElement(becomesArrayAtOnce(instruction) ? Fact::ofArray({}) : Fact::of(types::null));
        break;
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ElementPush:
        overwrittenElements_[instruction.id] =
            overwrittenElements_[instruction.id] | elementsOf(container);
        storeElement(operands_.back().without(types::reference));
        result =
            instruction.op == Op::ElementSet && !content.mayBe(types::reference) ? content : Fact();
        break;
    case Op::ElementUpdate:
        result =
            resultOfUpdate(instruction.number, content, operands_.back().without(types::reference));
        storeElement(result | Fact::of(types::null));
        break;
    case Op::ElementUnset:
        result = content;
        break;
    case Op::PlaceLoad:
        result = container.asRead();
        break;
    default:
        storeAt(variable, origin.depth, Fact::of(origin.depth == 0 ? types::mixed : types::passed));
        break;
    }
    if (origin.variable) {
        write(origin.variable, variable);
    }
    return result;
}

Fact FunctionAnalysis::transferProperty(const Instruction& instruction) const {
    const std::string* name = stringLiteral(instruction.operands[1]);
    const Fact& owner = operands_[0];
    const std::optional<Fact> declared =
        name != nullptr ? declarations_.propertyOf(owner, *name, scope_) : std::nullopt;
    if (instruction.op == Op::PropertyUpdate) {
        const Fact computed = resultOfUpdate(instruction.number,
                                             declared.value_or(Fact::of(types::raw)), operands_[2]);
        return computed | declared.value_or(Fact());
    }
    if (!declared) {
        return {};
    }
    if (instruction.op == Op::PropertySet) {
        return *declared | Fact::of(types::undefined);
    }
    return owner.is(types::object) && instruction.op == Op::PropertyGet
               ? *declared
               : *declared | Fact::of(types::null);
}

const abi::Constant* FunctionAnalysis::constantRead(const Instruction& instruction) const {
    if (instruction.op == Op::ConstantGet) {
        const Instruction* declaration = earlyConstant(instruction);
        return declaration != nullptr
                   ? program_.module().functions[0].literalOf(declaration->operands[0])
                   : nullptr;
    }
    if (instruction.op != Op::ClassConstant) {
        return nullptr;
    }
    const Instruction* source = uses_.definer(instruction.operands[0]);
    const std::string* name = stringLiteral(instruction.operands[1]);
    const bool isExact =
        source != nullptr && (source->op == Op::ClassSelf || source->op == Op::ClassLookup);
    return isExact && name != nullptr
               ? declarations_.constantOf(factOf(source->result).classIndex, *name, scope_)
               : nullptr;
}

// Linking a class may run an initializer before the constants below the class are declared.
const Instruction* FunctionAnalysis::earlyConstant(const Instruction& read) const {
    return declaration_.kind == abi::FunctionDeclaration::Kind::Initializer
               ? nullptr
               : program_.earlyConstant(read.name);
}

Fact FunctionAnalysis::readConstant(const Instruction& instruction) const {
    if (const abi::Constant* literal = constantRead(instruction)) {
        return Fact::ofConstant(*literal);
    }
    const Instruction* declaration =
        instruction.op == Op::ConstantGet ? earlyConstant(instruction) : nullptr;
    return declaration != nullptr ? program_.analysisOf(0)->factOf(declaration->operands[0])
                                  : Fact();
}

} // namespace howdah::passes
