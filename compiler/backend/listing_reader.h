// Turns what LLVM prints into listings.
#pragma once

#include "compiler/backend/listing.h"
#include "compiler/backend/options.h"

#include <string_view>

namespace howdah::backend {

/// Starts a line that gives the instruction id of the next line of LLVM IR.
constexpr std::string_view llvmIdMarker = ";id ";

Listing readLlvmListing(std::string_view text, const ir::Module& module,
                        const CodeOptions& options);

/// The line numbers of the `.loc` directives are instruction ids.
Listing readAssemblyListing(std::string_view text, const ir::Module& module,
                            const CodeOptions& options);

} // namespace howdah::backend
