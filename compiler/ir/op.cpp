// Turns the op table into data.
#include "compiler/ir/op.h"

#include <unordered_map>

namespace howdah::ir {

namespace {

constexpr OpInfo opTable[] = {
#define OP(name, spelling, operands, attributes, result, type, effects, help)                      \
    {Op::name, spelling, operands, attributes, ResultKind::result, types::type, effects, help},
#include "compiler/ir/ops.def"
#undef OP
};

} // namespace

const OpInfo& info(Op op) {
    return opTable[static_cast<size_t>(op)];
}

std::span<const OpInfo> allOps() {
    return opTable;
}

std::optional<Op> findOp(std::string_view spelling) {
    static const auto bySpelling = [] {
        std::unordered_map<std::string_view, Op> map;
        for (const OpInfo& row : opTable) {
            map.emplace(row.spelling, row.op);
        }
        return map;
    }();
    const auto found = bySpelling.find(spelling);
    return found == bySpelling.end() ? std::nullopt : std::optional(found->second);
}

} // namespace howdah::ir
