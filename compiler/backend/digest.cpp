// Uses the BLAKE3 that LLVM carries.
#include "compiler/backend/digest.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>

namespace howdah::backend {

std::string digest(std::initializer_list<std::string_view> parts) {
    llvm::BLAKE3 hasher;
    for (const std::string_view part : parts) {
        hasher.update(std::to_string(part.size()) + ":");
        hasher.update(part);
    }
    return llvm::toHex(hasher.final<digestLength / 2>(), true);
}

} // namespace howdah::backend
