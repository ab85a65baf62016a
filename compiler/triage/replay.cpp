// Follows each count from the instruction that produced it to the one that consumed it.
#include "compiler/triage/replay.h"

#include <algorithm>

namespace howdah::triage {

namespace {

using abi::TraceKind;
using ir::Op;

/// The kind of block into which an op puts the operand that it consumes; Undefined for none.
abi::Tag holderKindOf(const ir::Instruction& instruction, uint32_t operand) {
    const ir::OpInfo& row = ir::info(instruction.op);
    const bool isLast = operand + 1 == instruction.operands.size();
    if (instruction.op == Op::ClosureNew || (isLast && row.spelling.starts_with("property."))) {
        return abi::Tag::Object;
    }
    if (instruction.op == Op::Store) {
        return abi::Tag::Reference;
    }
    const bool fillsArray = row.spelling.starts_with("element.") ||
                            row.spelling.starts_with("array.") || instruction.op == Op::PlaceBind;
    return fillsArray && (isLast || row.isVariadic()) ? abi::Tag::Array : abi::Tag::Undefined;
}

void addClaim(BlockFacts& block, ir::InstructionId instruction) {
    const auto found =
        std::ranges::find(block.claims, instruction, &BlockFacts::Claim::instruction);
    if (found == block.claims.end()) {
        block.claims.push_back({instruction, 1});
    } else {
        ++found->count;
        std::rotate(found, found + 1, block.claims.end());
    }
}

} // namespace

void Replay::apply(const abi::TraceEvent& event) {
    ++events;
    switch (event.kind) {
    case TraceKind::Allocate:
        live[event.address] = {.serial = ++now};
        return;
    case TraceKind::Executions:
        executions[event.instruction] += event.number;
        return;
    case TraceKind::Usage:
        usage.push_back({events, event.number, event.address});
        return;
    case TraceKind::ScriptEnd:
        hasScriptEnded = true;
        scriptEnd = now;
        return;
    case TraceKind::End:
        isWhole = true;
        return;
    case TraceKind::Release:
        return;
    default:
        break;
    }
    const auto found = live.find(event.address);
    if (found == live.end()) {
        return;
    }
    if (event.kind != TraceKind::Free && event.kind != TraceKind::Immortalize) {
        applyToBlock(event, found->second);
        return;
    }
    if (hasScriptEnded) {
        ended.emplace(found->second.serial, std::move(found->second));
    }
    live.erase(found);
}

void Replay::applyToBlock(const abi::TraceEvent& event, BlockFacts& block) {
    const Moment moment{event.instruction, now};
    switch (event.kind) {
    case TraceKind::Retain:
        if ((event.details & abi::TraceEvent::inBuiltin) != 0) {
            block.lastBuiltinRetain = moment;
        }
        break;
    case TraceKind::Write:
        block.firstSize = block.lastWrite.instruction == 0 ? event.number : block.firstSize;
        // A write sees the size before it, so growth shows at the next one.
        if (event.number > block.size) {
            block.size = event.number;
            ++block.growthSteps;
            block.lastGrowth = block.lastWrite;
        }
        block.lastWrite = moment;
        writing = {moment, block.serial};
        break;
    case TraceKind::Split:
        split = {.size = block.size,
                 .firstSize = block.firstSize,
                 .growthSteps = block.growthSteps,
                 .lastGrowth = block.lastGrowth,
                 .lastWrite = block.lastWrite};
        break;
    case TraceKind::Copy:
        split.serial = block.serial;
        block = split;
        break;
    case TraceKind::Store:
        noteStore(event, block);
        break;
    case TraceKind::Consume:
        consume(event, block);
        break;
    case TraceKind::Produce:
        addClaim(block, event.instruction);
        break;
    default:
        break;
    }
}

void Replay::consume(const abi::TraceEvent& event, BlockFacts& block) {
    const std::vector<ir::InstructionId>& sources =
        index.sourcesOf(event.instruction, event.number);
    const auto claim = std::find_first_of(
        block.claims.rbegin(), block.claims.rend(), sources.begin(), sources.end(),
        [](const BlockFacts::Claim& open, ir::InstructionId id) { return open.instruction == id; });
    if (claim != block.claims.rend() && --claim->count == 0) {
        block.claims.erase(std::next(claim).base());
    }
    const ir::Instruction* instruction = index.find(event.instruction);
    if (instruction && instruction->op != Op::Release &&
        holderKindOf(*instruction, event.number) != abi::Tag::Undefined) {
        noteStore(event, block);
    }
}

void Replay::noteStore(const abi::TraceEvent& event, BlockFacts& block) const {
    const bool followsWrite = writing.when.instruction == event.instruction;
    auto* replaced = std::find_if(block.stores.begin(), block.stores.end() - 1,
                                  [&](const BlockFacts::Store& store) {
                                      return store.when.instruction == event.instruction;
                                  });
    *replaced = {{event.instruction, now}, followsWrite ? writing.holder : 0};
    std::rotate(block.stores.begin(), replaced, replaced + 1);
}

void Replay::finish() {
    ended.reserve(ended.size() + live.size());
    while (!live.empty()) {
        auto node = live.extract(live.begin());
        node.key() = node.mapped().serial;
        ended.insert(std::move(node));
    }
}

const BlockFacts& Replay::factsOf(uint64_t serial) const {
    static const BlockFacts unknown;
    const auto found = ended.find(serial);
    return found == ended.end() ? unknown : found->second;
}

Moment Replay::storeOf(const abi::HeapBlock& holder, const abi::HeapBlock& target) const {
    const BlockFacts& facts = factsOf(target.serial);
    for (const BlockFacts::Store& store : facts.stores) {
        if (store.holder == holder.serial) {
            return store.when;
        }
    }
    // A literal is allocated just after its elements are consumed.
    const uint32_t slack = holder.kind == abi::Tag::Reference ? 0 : 1;
    // The trace names no holder for a literal or a shared array, and only a store's last is kept.
    for (const BlockFacts::Store& store : facts.stores) {
        const ir::Instruction* instruction = index.find(store.when.instruction);
        if (instruction && !instruction->operands.empty() &&
            store.when.time + slack >= holder.serial &&
            holderKindOf(*instruction, instruction->operands.size() - 1) == holder.kind &&
            (store.holder == 0 || holder.kind == abi::Tag::Array ||
             factsOf(holder.serial).lastWrite.instruction != 0)) {
            return store.when;
        }
    }
    // The target was made or retained by the op that wrote it: a key, or a new nested array.
    const auto targetTime = static_cast<uint32_t>(std::max(holder.serial, target.serial));
    const Moment written = factsOf(holder.serial).lastWrite;
    if (target.serial > holder.serial && written.instruction != 0) {
        const bool wasMadeInPlace =
            target.kind == abi::Tag::Array && holder.kind == abi::Tag::Object;
        return {wasMadeInPlace ? target.allocatedAt.instruction : written.instruction, targetTime};
    }
    if (holder.kind == abi::Tag::Object && facts.lastBuiltinRetain.time >= holder.serial) {
        return facts.lastBuiltinRetain;
    }
    return {holder.allocatedAt.instruction, targetTime};
}

uint64_t Replay::executionsOf(ir::InstructionId instruction) const {
    const auto found = executions.find(instruction);
    return found == executions.end() ? 0 : found->second;
}

} // namespace howdah::triage
