// Inline access to lists with gaps, which runtime/abi/gaps.h describes.
#pragma once

#include "compiler/backend/translate/builder.h"
#include "runtime/abi/gaps.h"

namespace howdah::backend {

inline llvm::Value* hasGaps(Builder& builder, llvm::Value* array) {
    return builder.hasBits(builder.load(array, field::info), abi::gappedFlag);
}

/// The address of the element under an int key if the array has gaps and holds one there, or else
/// what `otherwise` gives.
inline llvm::Value* findAmongGaps(Builder& builder, llvm::Value* array, llvm::Value* index,
                                  llvm::function_ref<llvm::Value*()> otherwise) {
    constexpr Field end{offsetof(abi::Array, nextKey), Width::Word, Region::ArrayShape};
    llvm::Value* slot =
        builder.at(builder.load(array, field::arrayStorage), index, sizeof(abi::Value));
    llvm::Value* isInside = builder.CreateAnd(
        hasGaps(builder, array), builder.CreateICmpULT(index, builder.load(array, end)));
    const auto isFilled = [&] {
        return builder.hasType(builder.load({slot, Region::ElementSlot}, ir::types::raw),
                               ir::types::passed);
    };
    llvm::Value* isThere =
        builder.chooseWord(isInside, Odds::Even, isFilled, [&] { return builder.getFalse(); });
    return builder.chooseWord(isThere, Odds::Even, [&] { return slot; }, otherwise);
}

} // namespace howdah::backend
