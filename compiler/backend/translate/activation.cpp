// A function's prologue, edges and exit, and its dealings with its frame.
#include "compiler/backend/translate/activation.h"

#include "compiler/backend/plan/plan.h"
#include "compiler/ir/printer.h"

namespace howdah::backend {

Activation::Activation(Builder& builder, Locations& locations, uint32_t index,
                       const RegisterEntry* framelessCopy)
    : builder(builder), globals(builder.globals), index(index),
      function(globals.source.functions[index]),
      declaration(globals.source.program.functions[index]), frame(builder, index, framelessCopy),
      variables(builder, index, frame), locations(locations), definitions(function.values.size()),
      layout(ir::layOutBlocks(function)), ranks(function.blocks.size()),
      blocks(function.blocks.size()), mayLackFrame(function.blocks.size()) {
    for (uint32_t rank = 0; rank < layout.size(); ++rank) {
        ranks[layout[rank].index] = rank;
    }
    if (globals.hasFastPaths()) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::ValueId parameter : block.parameters) {
                allowRedefinition(parameter);
            }
        }
    }
    const bool isGenerator = declaration.kind == abi::FunctionDeclaration::Kind::GeneratorBody;
    if (index != 0 && !isGenerator && frame.isFilled()) {
        frame.checkStack();
    }
    if (isGenerator) {
        llvm::Value* state = builder.load(frame.address(), field::frameGenerator);
        resumeSwitch = builder.CreateSwitch(builder.load(state, field::resumePoint), target({0}));
    } else {
        builder.CreateBr(target({0}));
    }
}

llvm::BasicBlock* Activation::target(ir::BlockId id) {
    if (llvm::BasicBlock* copy = redirections.lookup(id.index)) {
        return copy;
    }
    mayLackFrame[id.index] = mayLackFrame[id.index] || !frame.isFilled();
    llvm::BasicBlock*& block = blocks[id.index];
    if (block != nullptr) {
        return block;
    }
    block = builder.newBlock(function[id].label.str() + "." + llvm::Twine(id.index));
    waitingRanks.insert(ranks[id.index]);
    for (const ir::ValueId parameter : function[id].parameters) {
        if (definitions[parameter.index].cell) {
            continue;
        }
        const ir::Type type = function.typeOf(parameter);
        llvm::Value* payload = llvm::PHINode::Create(builder.payloadType(type), 2, "", block);
        llvm::Value* tag = needsTag(type)
                               ? llvm::PHINode::Create(builder.getInt64Ty(), 2, "", block)
                               : builder.unit(type).tag;
        definitions[parameter.index].operand = {type, payload, tag};
    }
    return block;
}

ir::BlockId Activation::enterNextBlock() {
    if (waitingRanks.empty()) {
        finish();
        return {};
    }
    const ir::BlockId next = layout[waitingRanks.extract(waitingRanks.begin()).value()];
    builder.enter(blocks[next.index]);
    frame.enterBlock(!mayLackFrame[next.index]);
    return next;
}

void Activation::jump(const ir::Edge& edge) {
    llvm::BasicBlock* block = target(edge.block);
    const ir::ValueList& parameters = function[edge.block].parameters;
    llvm::SmallVector<Operand> arguments;
    for (const ir::ValueId argument : edge.arguments) {
        arguments.push_back(get(argument));
    }
    for (const auto [id, argument] : llvm::zip(parameters, arguments)) {
        const auto& [parameter, cell] = definitions[id.index];
        if (cell) {
            cell.write(builder, argument);
            continue;
        }
        auto* payload = llvm::cast<llvm::PHINode>(parameter.payload);
        payload->addIncoming(builder.convert(argument.payload, payload->getType()),
                             builder.GetInsertBlock());
        if (auto* tag = llvm::dyn_cast<llvm::PHINode>(parameter.tag)) {
            tag->addIncoming(argument.tag, builder.GetInsertBlock());
        }
    }
    builder.CreateBr(block);
}

void Activation::addResumePoint(int64_t number, const ir::Edge& edge) {
    if (resumeSwitch == nullptr) {
        globals.error = "Only a generator's body can suspend, and " + function.symbol + " is none.";
        return;
    }
    if (resumeSwitch->findCaseValue(builder.getInt64(number)) == resumeSwitch->case_default()) {
        builder.enter(builder.newBlock("resume"));
        resumeSwitch->addCase(builder.getInt64(number), builder.GetInsertBlock());
        jump(edge);
    }
}

// There is one `ret` because LLVM's fast instruction selector gives up on a block that returns two
// words.
void Activation::leave(const Operand& result) {
    if (exit == nullptr) {
        exit = builder.newBlock("exit");
        for (llvm::PHINode*& word : exitWords) {
            word = llvm::PHINode::Create(builder.getInt64Ty(), 2, "", exit);
        }
    }
    exitWords[0]->addIncoming(builder.word(result), builder.GetInsertBlock());
    exitWords[1]->addIncoming(result.tag, builder.GetInsertBlock());
    builder.CreateBr(exit);
}

void Activation::finish() {
    if (exit != nullptr) {
        builder.enter(exit);
        builder.SetCurrentDebugLocation(locations.of({}));
        const std::array<llvm::Value*, 2> words{exitWords[0], exitWords[1]};
        builder.CreateAggregateRet(words.data(), words.size());
    }
}

Operand Activation::get(ir::ValueId value) {
    if (const abi::Constant* literal = function.literalOf(value)) {
        return builder.literal(*literal);
    }
    const Definition& definition = definitions[value.index];
    if (definition.cell) {
        return definition.cell.read(builder);
    }
    if (definition.operand.payload == nullptr) {
        globals.error = ir::printValue(function, value) + " is used before its definition in " +
                        function.symbol + ".";
        return builder.operand(function.typeOf(value), builder.getInt64(0), builder.getInt64(0));
    }
    return definition.operand;
}

ir::Type Activation::resultType(const ir::Instruction& instruction) const {
    return instruction.result ? function.typeOf(instruction.result) : ir::info(instruction.op).type;
}

void Activation::define(const ir::Instruction& instruction, const Operand& result) {
    if (!instruction.result) {
        return;
    }
    Definition& definition = definitions[instruction.result.index];
    if (definition.cell) {
        definition.cell.write(builder, result);
    } else {
        definition.operand = builder.narrow(result, resultType(instruction));
    }
}

void Activation::allowRedefinition(ir::ValueId value) {
    if (value && !definitions[value.index].cell) {
        definitions[value.index].cell =
            Cell(builder, function.typeOf(value), "v" + llvm::Twine(value.index));
    }
}

void Activation::begin(const ir::Instruction& instruction) {
    builder.SetCurrentDebugLocation(locations.of(instruction));
}

llvm::Value* Activation::isExceptionPending() {
    return builder.CreateIsNotNull(
        builder.load(globals.runtimeData("hw_exception"), field::exception));
}

void Activation::unwindIfThrown(const ir::Instruction& instruction) {
    if (instruction.unwind) {
        llvm::BasicBlock* next = builder.newBlock("next");
        builder.branch(isExceptionPending(), target(instruction.unwind), next, Odds::Unlikely);
        builder.enter(next);
    }
}

llvm::Constant* Activation::siteMemory(std::string_view kind, const ir::Instruction& instruction,
                                       size_t bytes) {
    const std::string name = globals.plan.symbols.ofFunctionData(kind, index);
    // A frameless copy, in any unit, needs the sites that the function's slow paths fill.
    if (!globals.plan.analyses || !globals.plan.analyses->readOnly->contains(index)) {
        return globals.zeroed(name, bytes);
    }
    size_t position = 0;
    for (const ir::Block& block : function.blocks) {
        const auto found =
            std::ranges::find(block.instructions, instruction.id, &ir::Instruction::id);
        position += found - block.instructions.begin();
        if (found != block.instructions.end()) {
            break;
        }
    }
    return globals.sharedZeroed(name + "." + std::to_string(position), bytes);
}

llvm::Constant* Activation::site(const ir::Instruction& instruction) {
    llvm::Constant*& site = sites[&instruction];
    if (site == nullptr) {
        site = siteMemory("site", instruction, sizeof(abi::SiteCache));
    }
    return site;
}

llvm::Constant* Activation::siteTable(const ir::Instruction& instruction, size_t bytes) {
    llvm::Constant*& table = siteTables[&instruction];
    if (table == nullptr) {
        table = siteMemory("sites", instruction, bytes);
    }
    return table;
}

llvm::Value* Activation::outgoingFrame(size_t slots) {
    if (outgoing == nullptr) {
        outgoing = builder.allocateBytes(0, "outgoing");
    }
    outgoingSlots = std::max(outgoingSlots, slots);
    const size_t bytes = sizeof(abi::Frame) + outgoingSlots * sizeof(abi::Value);
    outgoing->setAllocatedType(
        llvm::ArrayType::get(builder.getInt64Ty(), bytes / sizeof(uint64_t)));
    return outgoing;
}

} // namespace howdah::backend
