// What a borrowed value is borrowed from, and which instructions end the borrow. The verifier
// checks with this what `optimize-ownership` decides with it.
#pragma once

#include "compiler/ir/live_range.h"

#include <optional>
#include <span>

namespace howdah::ir {

/// What keeps a borrowed value alive. With nothing set, the caller does, for the whole call.
struct Lender {
    VariableId variable;
    ValueId owner;
    /// The value lies where user code, or a write through a reference, can replace it.
    bool isFragile = false;
};

/// Where a place starts, and how many elements deep it has stepped.
struct PlaceOrigin {
    VariableId variable; ///< Invalid if it starts anywhere else.
    uint32_t depth = 0;
    bool isKnown = true; ///< False if it came through a block parameter.
};

PlaceOrigin originOfPlace(const Uses& uses, ValueId place);

class Borrows {
public:
    Borrows(const Module& module, const Function& function, const ControlFlow& flow,
            const Uses& uses)
        : module_(module), function_(function), uses_(uses), range_(flow) {}

    /// An owned value lends itself.
    Lender lenderOf(ValueId value) const;

    struct Conflict {
        Position ending; ///< The instruction that ends the borrow.
        Position use;
    };

    /// Finds a use that a borrow made at `start` does not last until.
    std::optional<Conflict> findConflict(const Lender& lender, Position start,
                                         std::span<const Use> uses);

    bool ends(const Lender& lender, const Instruction& instruction) const;

private:
    bool writesVariable(const Instruction& instruction, VariableId variable) const;
    bool writesSharedStorage(const Instruction& instruction) const;
    std::optional<Position> findEnding(const Lender& lender) const;

    const Module& module_;
    const Function& function_;
    const Uses& uses_;
    LiveRange range_;
};

} // namespace howdah::ir
