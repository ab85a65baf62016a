// Evaluating a call's arguments, by value or by reference, and making the call.
#pragma once

#include "compiler/lower/constructs.h"

namespace howdah::lower {

struct CallSite {
    const syntax::Expression& node;
    const syntax::Arguments& arguments;
    Use use = Use::Value;
    ValueId piped; ///< The only argument of `value |> callee`.
};

/// A callee that is found at run time.
struct Target {
    ValueId callee;
    ValueId holder;
    ArgumentSet mayTakeReference;
};

/// Evaluates the arguments and calls, or makes the closure for `callee(...)`.
ValueId finishCall(FunctionLowering& lowering, const CallSite& site, const Target& target);

/// Whether the arguments are positional, with a variable wherever a reference is taken. They can
/// then be passed to a known function with no check at run time.
bool passesDirectly(const CallSite& site, ArgumentSet references);
void appendDirectArguments(FunctionLowering& lowering, const CallSite& site, ArgumentSet references,
                           ValueList& operands);

/// The number and result type of a call op.
ir::Attributes callAttributes(FunctionLowering& lowering, Use use);

} // namespace howdah::lower
