// Turns what LLVM prints into listings.
#pragma once

#include "compiler/backend/listing.h"
#include "compiler/backend/options.h"
#include "compiler/backend/symbols.h"

#include <span>
#include <string_view>

namespace howdah::backend {

/// Starts a line that gives the debug line of the next line of LLVM IR.
constexpr std::string_view llvmLineMarker = ";line ";

struct ListingSource {
    std::string_view text;
    std::span<const ir::InstructionId> lineIds; ///< By debug line.
    const Symbols& symbols;
    const CodeOptions& options;
};

Listing readLlvmListing(const ListingSource& source);

/// The debug lines are in the `.loc` directives.
Listing readAssemblyListing(const ListingSource& source);

} // namespace howdah::backend
