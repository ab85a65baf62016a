// One stage of a program as IR text to edit.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/syntax/span.h"

#include <QByteArray>
#include <QString>

namespace howdah::views {

class Snapshot;

struct IrCopy {
    QString name; ///< Ends in `.hir`.
    QByteArray text;
    syntax::Span place; ///< Of the instruction in the text, or else of the function.
};

/// The stage must be one that the snapshot has IR for.
IrCopy copyIr(const Snapshot& snapshot, int stage, uint32_t function,
              ir::InstructionId instruction);

} // namespace howdah::views
