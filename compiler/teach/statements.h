// Which statement each instruction belongs to.
#pragma once

#include "compiler/driver/compilation.h"

#include <unordered_map>

namespace howdah::teach {

using Statements = std::unordered_map<ir::InstructionId, syntax::Span>;

/// The parts of a loop's or an if's header count as one statement. Without syntax trees, as for IR
/// text, each line does, and has an empty span of its own.
Statements statementsOf(const driver::Compilation& compilation);

/// A jump has the span of its whole construct, and the others run before the first statement.
constexpr bool canStartStatement(ir::Op op) {
    return op != ir::Op::Jump && op != ir::Op::ScopeAttach && op != ir::Op::DeclareFunction &&
           op != ir::Op::DeclareClassEarly;
}

} // namespace howdah::teach
