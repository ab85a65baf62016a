// Converts between the forms of a value, and emits loads, stores and small branches.
#include "compiler/backend/translate/builder.h"

#include <bit>
#include <llvm/IR/MDBuilder.h>

namespace howdah::backend {
namespace {

namespace types = ir::types;

constexpr uint32_t likelyWeight = 2000;

llvm::ConstantInt* asConstant(llvm::Value* value) {
    return llvm::dyn_cast<llvm::ConstantInt>(value);
}

uint64_t lowestTag(ir::Type type) {
    return type.isEmpty() ? 0 : std::countr_zero(type.bits);
}

uint64_t highestTag(ir::Type type) {
    return std::bit_width(type.bits) - 1;
}

} // namespace

bool needsTag(ir::Type type) {
    return std::popcount(type.bits) > 1 || type.mayBe(types::place | types::callee);
}

Builder::Builder(Globals& globals, llvm::Function* function)
    : IRBuilder(llvm::BasicBlock::Create(globals.context, "entry", function)), globals(globals),
      function(function) {}

Operand Builder::operand(ir::Type type, llvm::Value* payload, llvm::Value* tag) {
    if (type.isWithin(types::undefined | types::null)) {
        payload = getInt64(0);
    }
    return {type, payload, needsTag(type) ? tag : getInt64(lowestTag(type))};
}

Operand Builder::literal(const abi::Constant& constant) {
    using Kind = abi::Constant::Kind;
    switch (constant.kind) {
    case Kind::Null:
        return unit(types::null);
    case Kind::Bool:
        return operand(types::boolean, getInt1(constant.integer != 0));
    case Kind::Int:
        return operand(types::integer, getInt64(constant.integer));
    case Kind::Float:
        return operand(types::real, llvm::ConstantFP::get(getDoubleTy(), constant.real));
    case Kind::String:
        return operand(types::string, globals.stringLiteral(constant.text));
    case Kind::Array:
        return operand(types::array,
                       load(globals.arrayLiteralSlot(constant), field::metadataPointer));
    default:
        return unit(types::undefined);
    }
}

Operand Builder::narrow(const Operand& value, ir::Type type) {
    // Types with nothing in common meet only in code that cannot run.
    return operand(value.mayBe(type) ? value.type & type : type, value.payload, value.tag);
}

Operand Builder::unpack(llvm::Value* pair, ir::Type type) {
    llvm::Value* payload = CreateExtractValue(pair, 0);
    return operand(type, payload, needsTag(type) ? CreateExtractValue(pair, 1) : nullptr);
}

llvm::Type* Builder::payloadType(ir::Type type) {
    if (type == types::real) {
        return getDoubleTy();
    }
    if (type == types::boolean) {
        return getInt1Ty();
    }
    if (type.mayBe(types::place | types::classType | types::callee)) {
        return getPtrTy();
    }
    return getInt64Ty();
}

llvm::Value* Builder::convert(llvm::Value* value, llvm::Type* type) {
    if (value->getType() == type) {
        return value;
    }
    llvm::Value* bits = value->getType()->isIntegerTy()
                            ? CreateZExt(value, getInt64Ty())
                            : CreateBitOrPointerCast(value, getInt64Ty());
    if (type->isIntegerTy(1)) {
        return CreateIsNotNull(bits);
    }
    return type->isIntegerTy() ? CreateTrunc(bits, type) : CreateBitOrPointerCast(bits, type);
}

llvm::Value* Builder::hasType(const Operand& value, ir::Type type) {
    const ir::Type yes = value.type & type;
    const ir::Type no = value.type.without(type);
    if (yes.isEmpty() || no.isEmpty()) {
        return getInt1(!yes.isEmpty());
    }
    if (std::has_single_bit(yes.bits)) {
        return CreateICmpEQ(value.tag, getInt64(lowestTag(yes)));
    }
    if (std::has_single_bit(no.bits)) {
        return CreateICmpNE(value.tag, getInt64(lowestTag(no)));
    }
    if (lowestTag(yes) > highestTag(no)) {
        return CreateICmpUGE(value.tag, getInt64(lowestTag(yes)));
    }
    if (highestTag(yes) < lowestTag(no)) {
        return CreateICmpULE(value.tag, getInt64(highestTag(yes)));
    }
    const uint64_t range = (uint64_t{2} << highestTag(yes)) - (uint64_t{1} << lowestTag(yes));
    if ((range & no.bits) == 0) {
        return CreateICmpULE(CreateSub(value.tag, getInt64(lowestTag(yes))),
                             getInt64(highestTag(yes) - lowestTag(yes)));
    }
    return hasBits(CreateLShr(getInt64(yes.bits), value.tag), 1);
}

llvm::Value* Builder::hasBits(llvm::Value* flags, uint64_t bits) {
    return CreateIsNotNull(CreateAnd(flags, bits));
}

llvm::Value* Builder::both(llvm::Value* left, llvm::Value* right) {
    if (asConstant(right) != nullptr) {
        std::swap(left, right);
    }
    if (const llvm::ConstantInt* known = asConstant(left)) {
        return known->isOne() ? right : left;
    }
    return CreateAnd(left, right);
}

llvm::Value* Builder::either(llvm::Value* left, llvm::Value* right) {
    if (asConstant(right) != nullptr) {
        std::swap(left, right);
    }
    if (const llvm::ConstantInt* known = asConstant(left)) {
        return known->isOne() ? left : right;
    }
    return CreateOr(left, right);
}

llvm::Type* Builder::typeOf(Width width) {
    switch (width) {
    case Width::Byte:
        return getInt8Ty();
    case Width::Half:
        return getInt32Ty();
    case Width::Word:
        return getInt64Ty();
    default:
        return getPtrTy();
    }
}

void Builder::describeAccess(llvm::Instruction* access, Region region, bool isSlotTag) const {
    access->setMetadata(llvm::LLVMContext::MD_tbaa, globals.aliasTag(region, isSlotTag));
}

llvm::Value* Builder::at(llvm::Value* base, size_t offset) {
    return offset == 0 ? base : CreatePtrAdd(base, getInt64(offset));
}

llvm::Value* Builder::at(llvm::Value* base, llvm::Value* index, size_t stride) {
    return CreateInBoundsGEP(llvm::ArrayType::get(getInt8Ty(), stride), base, index);
}

llvm::Value* Builder::load(llvm::Value* base, Field field) {
    llvm::LoadInst* access = CreateLoad(typeOf(field.width), at(base, field.offset));
    describeAccess(access, field.region);
    return access;
}

llvm::Value* Builder::loadWord(llvm::Value* base, Field field) {
    return convert(load(base, field), getInt64Ty());
}

void Builder::store(llvm::Value* base, Field field, llvm::Value* value) {
    llvm::Value* converted = convert(value, typeOf(field.width));
    describeAccess(CreateStore(converted, at(base, field.offset)), field.region);
}

Operand Builder::load(Slot slot, ir::Type type) {
    llvm::LoadInst* tag = nullptr;
    if (needsTag(type)) {
        tag = CreateLoad(getInt64Ty(), at(slot.address, offsetof(abi::Value, tag)));
        describeAccess(tag, slot.region, true);
    }
    return operand(type, load(slot.address, {0, Width::Word, slot.region}), tag);
}

void Builder::storePayload(Slot slot, const Operand& value) {
    store(slot.address, {0, Width::Word, slot.region}, value.payload);
}

void Builder::store(Slot slot, const Operand& value) {
    storePayload(slot, value);
    describeAccess(CreateStore(value.tag, at(slot.address, offsetof(abi::Value, tag))), slot.region,
                   true);
}

Slot Builder::argumentSlot(llvm::Value* frame, size_t index) {
    return {at(frame, sizeof(abi::Frame) + index * sizeof(abi::Value)), Region::VariableSlot};
}

Slot Builder::referenceSlot(const Operand& reference) {
    return {at(pointer(reference), offsetof(abi::Reference, value)), Region::ReferenceSlot};
}

llvm::AllocaInst* Builder::allocate(llvm::Type* type, const llvm::Twine& name) {
    llvm::BasicBlock& entry = function->getEntryBlock();
    llvm::IRBuilder<> start(&entry, entry.begin());
    start.SetCurrentDebugLocation({});
    return start.CreateAlloca(type, nullptr, name);
}

llvm::AllocaInst* Builder::allocateBytes(size_t bytes, const llvm::Twine& name) {
    return allocate(llvm::ArrayType::get(getInt64Ty(), bytes / sizeof(uint64_t)), name);
}

llvm::BasicBlock* Builder::newBlock(const llvm::Twine& name) {
    return llvm::BasicBlock::Create(Context, name);
}

void Builder::enter(llvm::BasicBlock* block) {
    block->insertInto(function);
    SetInsertPoint(block);
}

void Builder::branch(llvm::Value* condition, llvm::BasicBlock* yes, llvm::BasicBlock* no,
                     Odds odds) {
    llvm::MDNode* weights = nullptr;
    if (odds != Odds::Even && globals.optimizes()) {
        const bool isLikely = odds == Odds::Likely;
        weights = llvm::MDBuilder(Context).createBranchWeights(isLikely ? likelyWeight : 1,
                                                               isLikely ? 1 : likelyWeight);
    }
    CreateCondBr(condition, yes, no, weights);
}

void Builder::when(llvm::Value* condition, Odds odds, llvm::function_ref<void()> body) {
    if (const llvm::ConstantInt* known = asConstant(condition)) {
        if (known->isOne()) {
            body();
        }
        return;
    }
    llvm::BasicBlock* then = newBlock("then");
    llvm::BasicBlock* next = newBlock("next");
    branch(condition, then, next, odds);
    enter(then);
    body();
    if (GetInsertBlock()->getTerminator() == nullptr) {
        CreateBr(next);
    }
    enter(next);
}

Operand Builder::choose(llvm::Value* condition, Odds odds, llvm::function_ref<Operand()> yes,
                        llvm::function_ref<Operand()> no) {
    if (const llvm::ConstantInt* known = asConstant(condition)) {
        return known->isOne() ? yes() : no();
    }
    std::array<llvm::BasicBlock*, 2> blocks{newBlock("then"), newBlock("else")};
    std::array<Operand, 2> results;
    branch(condition, blocks[0], blocks[1], odds);
    for (size_t side = 0; side < 2; ++side) {
        enter(blocks[side]);
        results[side] = side == 0 ? yes() : no();
        blocks[side] = GetInsertBlock();
    }

    const ir::Type type = results[0].type | results[1].type;
    llvm::Type* common = results[0].payload->getType();
    if (common != results[1].payload->getType()) {
        common = payloadType(type);
    }
    llvm::BasicBlock* next = newBlock("next");
    enter(next);
    llvm::PHINode* payload = CreatePHI(common, 2);
    llvm::PHINode* tag = needsTag(type) ? CreatePHI(getInt64Ty(), 2) : nullptr;
    for (size_t side = 0; side < 2; ++side) {
        SetInsertPoint(blocks[side]);
        payload->addIncoming(convert(results[side].payload, common), blocks[side]);
        if (tag != nullptr) {
            tag->addIncoming(results[side].tag, blocks[side]);
        }
        CreateBr(next);
    }
    SetInsertPoint(next);
    return operand(type, payload, tag);
}

llvm::Value* Builder::chooseWord(llvm::Value* condition, Odds odds,
                                 llvm::function_ref<llvm::Value*()> yes,
                                 llvm::function_ref<llvm::Value*()> no) {
    const auto first = [&] {
        return operand(types::integer, yes());
    };
    const auto second = [&] {
        return operand(types::integer, no());
    };
    return choose(condition, odds, first, second).payload;
}

llvm::CallInst* Builder::callRuntime(llvm::StringRef name, llvm::Type* result,
                                     llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::Function* callee = globals.module.getFunction(name);
    if (callee == nullptr) {
        llvm::SmallVector<llvm::Type*, 8> parameters;
        for (const llvm::Value* argument : arguments) {
            parameters.push_back(argument->getType());
        }
        callee = globals.runtimeFunction(name, llvm::FunctionType::get(result, parameters, false));
    }
    return CreateCall(callee, arguments);
}

} // namespace howdah::backend
