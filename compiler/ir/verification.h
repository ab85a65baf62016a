// The parts of the verifier. Each relies on the ones before it having found nothing.
#pragma once

#include "compiler/ir/uses.h"
#include "compiler/ir/verifier.h"

#include <string>
#include <vector>

namespace howdah::ir {

/// The function being verified, and what has been found in it.
struct Verification {
    const Module& module;
    const Function& function;
    std::vector<Failure>& failures;

    /// The caller may add the value and the path.
    Failure& fail(Failure::Kind kind, const Instruction* at, std::string message) const;
    /// A failure about a value, with the path from its definition.
    Failure& fail(Failure::Kind kind, const ControlFlow& flow, const Uses& uses, ValueId value,
                  Position at, const std::string& predicate) const;
};

/// Every index is in range and every instruction has the shape that its row gives.
void verifyStructure(const Verification& verification, std::vector<bool>& idsSeen);
void verifyTypes(const Verification& verification);
void verifyDominance(const Verification& verification, const ControlFlow& flow, const Uses& uses);

void verifyBalance(const Verification& verification, const ControlFlow& flow, const Uses& uses);
void verifyBorrows(const Verification& verification, const ControlFlow& flow, const Uses& uses);
void verifyVariablesEmptied(const Verification& verification, const ControlFlow& flow);

} // namespace howdah::ir
