// Tells the releases with which a function gives up its variables.
#pragma once

#include "compiler/ir/module.h"

#include <string_view>

namespace howdah::ir {

/// The reason of such a release is one of these, a colon and the variable.
constexpr std::string_view frameEndsReason = "frame ends";
constexpr std::string_view unwindingReason = "unwinding";

/// PHP has left the function by then, so a destructor sees only the caller. A hidden variable
/// stands for a temporary, which goes earlier.
inline bool releasesAfterLeaving(const Instruction& instruction) {
    const std::string_view reason = instruction.reason;
    const size_t colon = reason.find(": $");
    const std::string_view cause = reason.substr(0, colon);
    return instruction.op == Op::Release && colon != std::string_view::npos &&
           (cause == frameEndsReason || cause == unwindingReason) &&
           !reason.substr(colon).starts_with(": $.");
}

} // namespace howdah::ir
