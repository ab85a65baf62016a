// The fields of the runtime's structures that generated code reads and writes.
#pragma once

#include "runtime/abi/entry/shortcuts.h"
#include "runtime/abi/frame.h"

#include <cstddef>
#include <cstdint>

namespace howdah::backend {

/// Accesses to different regions never overlap, which LLVM is told.
enum class Region : uint8_t {
    Count,
    BlockInfo,
    ArrayShape,
    Bucket,
    StringLength,
    StringBytes,
    /// Changes only inside the runtime: classes, functions, site caches and typed references.
    Metadata,
    Frame,
    CurrentFrame,
    Exception,

    // Slots, which hold a Value.
    AnySlot, ///< May overlap those below.
    ElementSlot,
    PropertySlot,
    VariableSlot,
    ReferenceSlot,
};

constexpr size_t regionCount = static_cast<size_t>(Region::ReferenceSlot) + 1;

enum class Width : uint8_t { Byte, Half, Word, Pointer };

struct Field {
    size_t offset;
    Width width;
    Region region;
};

namespace field {

constexpr Field count{offsetof(abi::Header, count), Width::Word, Region::Count};
constexpr Field info{offsetof(abi::Header, info), Width::Half, Region::BlockInfo};

constexpr Field stringHash{offsetof(abi::Header, extra), Width::Half, Region::BlockInfo};
constexpr Field stringLength{offsetof(abi::String, length), Width::Word, Region::StringLength};
constexpr Field stringByte{sizeof(abi::String), Width::Byte, Region::StringBytes};

constexpr Field arraySize{offsetof(abi::Header, extra), Width::Half, Region::ArrayShape};
constexpr Field arrayStorage{offsetof(abi::Array, values), Width::Pointer, Region::ArrayShape};
constexpr Field listSize{offsetof(abi::Array, listSize), Width::Half, Region::ArrayShape};
constexpr Field listCapacity{offsetof(abi::Array, listCapacity), Width::Half, Region::ArrayShape};
constexpr Field bucketsUsed{offsetof(abi::Array, bucketsUsed), Width::Half, Region::ArrayShape};
constexpr Field bucketKey{offsetof(abi::Bucket, key), Width::Word, Region::Bucket};
constexpr Field bucketHash{offsetof(abi::Bucket, hash), Width::Half, Region::Bucket};

constexpr Field typeSources{offsetof(abi::Reference, typeSources), Width::Word, Region::Metadata};
constexpr Field objectClass{offsetof(abi::Object, type), Width::Pointer, Region::Metadata};

constexpr Field classNumber{offsetof(abi::ClassLayout, number), Width::Word, Region::Metadata};
constexpr Field closureSelf{offsetof(abi::ClosureLayout, self), Width::Word, Region::Metadata};

constexpr Field frameParent{offsetof(abi::Frame, parent), Width::Pointer, Region::Frame};
constexpr Field frameFunction{offsetof(abi::Frame, function), Width::Pointer, Region::Frame};
constexpr Field frameSelf{offsetof(abi::Frame, self), Width::Word, Region::Frame};
constexpr Field argumentCountAndFlags{offsetof(abi::Frame, argumentCount), Width::Word,
                                      Region::Frame};
constexpr Field frameLine{offsetof(abi::Frame, line), Width::Half, Region::Frame};
constexpr Field frameInstruction{offsetof(abi::Frame, instruction), Width::Half, Region::Frame};
constexpr Field frameGenerator{offsetof(abi::Frame, generator), Width::Pointer, Region::Frame};

constexpr Field resumePoint{offsetof(abi::GeneratorState, resumePoint), Width::Word, Region::Frame};
constexpr Field generatorSlots{offsetof(abi::GeneratorState, slots), Width::Pointer, Region::Frame};

constexpr Field functionEntry{offsetof(abi::Function, entry), Width::Pointer, Region::Metadata};
constexpr Field functionScope{offsetof(abi::Function, scope), Width::Pointer, Region::Metadata};
constexpr Field functionStatics{offsetof(abi::Function, statics), Width::Pointer, Region::Metadata};
constexpr Field byReference{offsetof(abi::Function, byReference), Width::Word, Region::Metadata};
constexpr Field parameterCount{offsetof(abi::Function, parameterCount), Width::Half,
                               Region::Metadata};
constexpr Field functionFlags{offsetof(abi::Function, flags), Width::Half, Region::Metadata};

constexpr Field siteKey{offsetof(abi::SiteCache, key), Width::Pointer, Region::Metadata};
constexpr Field siteScope{offsetof(abi::SiteCache, scope), Width::Pointer, Region::Metadata};
constexpr Field siteData{offsetof(abi::SiteCache, data), Width::Word, Region::Metadata};
constexpr Field siteAccepted{offsetof(abi::SiteCache, accepted), Width::Word, Region::Metadata};

constexpr Field namedSlotName{offsetof(abi::NamedSlot, name), Width::Pointer, Region::Frame};
constexpr Field namedSlotAddress{offsetof(abi::NamedSlot, slot), Width::Pointer, Region::Frame};

// Whole globals.
constexpr Field currentFrame{0, Width::Pointer, Region::CurrentFrame};
constexpr Field exception{0, Width::Pointer, Region::Exception};
constexpr Field metadataPointer{0, Width::Pointer, Region::Metadata};

} // namespace field

} // namespace howdah::backend
