// Proves that IR is well formed and that its retains and releases balance on every path.
#pragma once

#include "compiler/ir/module.h"

#include <string>
#include <vector>

namespace howdah::ir {

struct Failure {
    enum class Kind : uint8_t {
        Structure,
        Type,
        // The ownership failures. Such IR can still be compiled, and misbehaves when it runs.
        Leak,
        DoubleRelease,
        UseAfterRelease,
        BorrowConsumed,
        BorrowOutlivesOwner,
        VariableNotEmptied,
    };

    Kind kind = Kind::Structure;
    /// A sentence that names the value: "%4 (element.get) is never released on the path to ...".
    std::string message;
    std::string pass; ///< The stage of the module.
    uint32_t function = 0;
    ValueId value;                 ///< Invalid if the failure is not about a value.
    InstructionId definition = 0;  ///< What made the value; 0 for a block parameter.
    InstructionId instruction = 0; ///< Where the rule is broken; 0 if nowhere in particular.
    syntax::Span span{};           ///< In the PHP source.
    uint32_t line = 0;
    std::vector<BlockId> path; ///< From the value's definition to the instruction.

    bool isOwnership() const { return kind >= Kind::Leak; }
};

enum class Rules : uint8_t { All, WellFormed };

/// The ownership rules apply once `Module::ownershipPlaced` is set, and only to a function that is
/// well formed. Any module may be passed, however broken.
std::vector<Failure> verify(const Module& module, Rules rules = Rules::All);

/// The message with its function, pass and path, on a few lines and with no final newline.
std::string describe(const Module& module, const Failure& failure);

} // namespace howdah::ir
