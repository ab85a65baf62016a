// Stack memory for an operand with several definitions, which LLVM turns into registers.
#pragma once

#include "compiler/backend/translate/builder.h"

namespace howdah::backend {

class Cell {
public:
    Cell() = default;
    Cell(Builder& builder, ir::Type type, const llvm::Twine& name)
        : type(type), payload(builder.allocate(builder.payloadType(type), name)),
          tag(needsTag(type) ? builder.allocate(builder.getInt64Ty(), name + ".tag") : nullptr) {}

    explicit operator bool() const { return payload != nullptr; }

    Operand read(Builder& builder) const {
        llvm::Value* first = builder.CreateLoad(payload->getAllocatedType(), payload);
        llvm::Value* second =
            tag != nullptr ? builder.CreateLoad(builder.getInt64Ty(), tag) : nullptr;
        return builder.operand(type, first, second);
    }

    void write(Builder& builder, const Operand& value) const {
        builder.CreateStore(builder.convert(value.payload, payload->getAllocatedType()), payload);
        if (tag != nullptr) {
            builder.CreateStore(value.tag, tag);
        }
    }

private:
    ir::Type type;
    llvm::AllocaInst* payload = nullptr;
    llvm::AllocaInst* tag = nullptr;
};

} // namespace howdah::backend
