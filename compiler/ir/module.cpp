// Adding to a function's arrays, and simple questions about its values.
#include "compiler/ir/module.h"

namespace howdah::ir {

namespace {

template <typename Element>
Id<Element> append(std::vector<Element>& elements, Element element) {
    elements.push_back(std::move(element));
    return {static_cast<uint32_t>(elements.size() - 1)};
}

} // namespace

ValueId Function::addValue(Type type) {
    return append(values, {.type = type});
}

ValueId Function::addLiteral(abi::Constant constant) {
    const Type type = ir::typeOf(constant);
    return append(values, {.type = type, .literal = append(literals, std::move(constant))});
}

BlockId Function::addBlock(Text label) {
    return append(blocks, {.label = label});
}

VariableId Function::addVariable(std::string name) {
    return append(variables, {.name = std::move(name)});
}

const abi::Constant* Function::literalOf(ValueId id) const {
    const auto literal = values[id.index].literal;
    return literal ? &literals[literal.index] : nullptr;
}

bool Function::isTrivial(ValueId id) const {
    const ValueInfo& value = values[id.index];
    return static_cast<bool>(value.literal) || !value.type.mayBe(types::counted);
}

size_t instructionCount(const Function& function) {
    size_t count = 0;
    for (const Block& block : function.blocks) {
        count += block.instructions.size();
    }
    return count;
}

Type typeOf(const abi::Constant& constant) {
    using Kind = abi::Constant::Kind;
    switch (constant.kind) {
    case Kind::Undefined:
        return types::undefined;
    case Kind::Null:
        return types::null;
    case Kind::Bool:
        return types::boolean;
    case Kind::Int:
        return types::integer;
    case Kind::Float:
        return types::real;
    case Kind::String:
        return types::string;
    case Kind::Array:
        return types::array;
    case Kind::Named:
    case Kind::Computed:
        break;
    }
    return types::mixed;
}

} // namespace howdah::ir
