// The `lower` pass: analyzed syntax trees in, IR without retains or releases out.
#pragma once

#include "compiler/ir/module.h"

#include <span>

namespace howdah::syntax {
class Diagnostics;
class SourceSet;
struct File;
} // namespace howdah::syntax

namespace howdah::lower {

/// The first file is the main script. The warnings and deprecations in `diagnostics` become ops at
/// the start of their file's script. A file with an error becomes a script that reports the first
/// one as PHP does, so every program has a module; its tree is not read.
ir::Module lowerProgram(std::span<const syntax::File* const> files,
                        const syntax::SourceSet& sources, syntax::Diagnostics& diagnostics);

} // namespace howdah::lower
