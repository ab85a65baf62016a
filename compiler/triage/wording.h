// The phrases that findings are made of.
#pragma once

#include "compiler/driver/plural.h"
#include "compiler/ir/module.h"
#include "compiler/triage/findings.h"
#include "runtime/abi/heap_report.h"

#include <string>
#include <string_view>

namespace howdah::triage {

using driver::counted;

/// "line 7", with the file's name unless it is the main script.
std::string lineOf(const Site& site);

/// "2 blocks lost each time line 7 runs (30 times)", or the totals where they do not divide.
std::string rateOf(const Finding& finding, std::string_view fate, uint64_t executions);

/// What an instruction's result is to a reader of the PHP: "the element read here".
std::string describeResult(const ir::Function& function, const ir::Instruction& instruction);

/// `string "name-0"`, `array(2)` or `Invoice #3`.
std::string describeBlock(const abi::HeapBlock& block);

} // namespace howdah::triage
