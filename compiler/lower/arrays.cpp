// Array literals whose values are computed.
#include "compiler/lower/constructs.h"
#include "compiler/lower/literals.h"

#include <set>

namespace howdah::lower {

namespace {

/// The most values that wait for one op. Each would add to the cleanup of all that follow it.
constexpr size_t largestBatch = 16;

ValueId lowerItemValue(FunctionLowering& lowering, const syntax::ArrayItem& item) {
    return item.byReference ? lowerReference(lowering, *item.value)
                            : lowerExpression(lowering, *item.value);
}

/// An array with the literal string keys that the items start with.
abi::Constant leadingKeys(const syntax::ArrayLiteral& array) {
    abi::Constant shape{.kind = abi::Constant::Kind::Array};
    std::set<std::string> seen;
    for (const syntax::ArrayItem* item : array.items) {
        std::optional<abi::Constant> key = item->key ? foldLiteral(*item->key) : std::nullopt;
        key = key ? asArrayKey(*key) : std::nullopt;
        if (!key || key->kind != abi::Constant::Kind::String || seen.size() == largestBatch ||
            !seen.insert(key->text).second) {
            break;
        }
        shape.elements.push_back(std::move(*key));
        shape.elements.push_back(abi::Constant::null());
    }
    return shape;
}

size_t leadingValues(const syntax::ArrayLiteral& array) {
    size_t count = 0;
    while (count < std::min(array.items.size(), largestBatch) && !array.items[count]->key &&
           !array.items[count]->spread) {
        ++count;
    }
    return count;
}

void requireArray(FunctionLowering& lowering, At at, ValueId value) {
    const BlockId refused = lowering.block("spread.refused");
    const BlockId allowed = lowering.block("spread");
    lowering.branch(at, lowering.hasType(at, value, ir::types::array), allowed, refused);
    lowering.start(refused);
    lowering.emit(at, Op::Raise, {},
                  {.number = static_cast<int64_t>(abi::Raise::Error),
                   .name = "Only arrays can be unpacked in constant expression"});
    lowering.enter(at, allowed);
}

ValueId addItem(FunctionLowering& lowering, ValueId array, const syntax::ArrayItem& item) {
    const At at(item);
    if (!item.key) {
        const ValueId value = lowerItemValue(lowering, item);
        if (item.spread && lowering.isInConstantExpression) {
            requireArray(lowering, at, value);
        }
        return lowering.emit(at, item.spread ? Op::ArraySpread : Op::ArrayPush, {array, value});
    }
    const Operand key = lowerOperand(lowering, *item.key);
    const ValueId value = lowerItemValue(lowering, item);
    return lowering.emit(at, Op::ArrayInsert, {array, read(lowering, at, key), value});
}

} // namespace

ValueId lowerArray(FunctionLowering& lowering, const syntax::ArrayLiteral& array) {
    abi::Constant shape = leadingKeys(array);
    const bool isRecord = !shape.elements.empty();
    const size_t batch = isRecord ? shape.elements.size() / 2 : leadingValues(array);
    ValueList operands;
    if (isRecord) {
        operands.push_back(lowering.literal(std::move(shape)));
    }
    for (size_t position = 0; position < batch; ++position) {
        operands.push_back(lowerItemValue(lowering, *array.items[position]));
    }
    ValueId result =
        lowering.emit(At(array), isRecord ? Op::ArrayRecord : Op::ArrayList, std::move(operands));
    for (size_t position = batch; position < array.items.size(); ++position) {
        result = addItem(lowering, result, *array.items[position]);
    }
    return result;
}

} // namespace howdah::lower
