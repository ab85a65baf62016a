// Edits that several passes make to a function.
#pragma once

#include "compiler/ir/control_flow.h"
#include "compiler/ir/prefetch.h"
#include "compiler/passes/context.h"

#include <functional>
#include <utility>
#include <vector>

namespace howdah::passes {

template <typename AnyFunction, typename Visit>
void forEachInstruction(AnyFunction& function, Visit visit) {
    for (auto& block : function.blocks) {
        ir::prefetchAfter(function, block);
        for (auto& instruction : block.instructions) {
            visit(instruction);
        }
    }
}

/// Values to be replaced by others in all their uses, in one pass over the function.
class Replacements {
public:
    void add(ir::ValueId from, ir::ValueId to);
    ir::ValueId resolve(ir::ValueId value);
    void applyTo(ir::Instruction& instruction);
    void applyTo(ir::Function& function);

private:
    std::vector<ir::ValueId> targets_;
};

/// Instructions to be inserted together, so that positions stay valid until then.
class Insertions {
public:
    void addBefore(ir::Position position, ir::Instruction instruction);
    void addAfter(ir::Position position, ir::Instruction instruction);
    /// Those for one position keep the order in which they were added.
    void applyTo(ir::Function& function);

private:
    struct Insertion {
        ir::Position before;
        bool followsPrevious = false;
        size_t turn = 0;
        ir::Instruction instruction;
    };

    std::vector<Insertion> insertions_;
};

void removeUnreachableBlocks(Context& context, ir::Function& function);

/// Removes the block parameters that are always the same value, or trivial and never needed.
void removeNeedlessParameters(Context& context, ir::Function& function);

/// Turns a branch into a jump along one of its edges.
void foldBranch(Context& context, ir::Instruction& branch, bool condition);

/// Moves the edge's arguments to the jump of a new block, and points the edge at that block.
ir::BlockId splitEdge(const Context& context, ir::Function& function, ir::BlockId from,
                      size_t edge);

/// What stands for each value and block in a copy.
struct Renaming {
    std::function<ir::ValueId(ir::ValueId)> value;
    std::function<ir::BlockId(ir::BlockId)> block;
};

/// The copied instructions keep their place in the source, and get new ids.
void copyBlock(Context& context, const ir::Block& original, ir::Block& copy,
               const Renaming& renaming, std::string_view why);

/// A new, empty block that runs under the same conditions as another.
ir::BlockId addBlockLike(ir::Function& function, ir::BlockId model, ir::Text label);

} // namespace howdah::passes
