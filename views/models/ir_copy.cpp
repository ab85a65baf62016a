// Prints a stage, and reads it back to learn where the selection is in the text.
#include "views/models/ir_copy.h"

#include "compiler/ir/parser.h"
#include "compiler/ir/printer.h"
#include "views/models/snapshot.h"
#include "views/models/stages.h"
#include "views/models/wording.h"

#include <QFileInfo>

namespace howdah::views {

IrCopy copyIr(const Snapshot& snapshot, int stage, uint32_t function,
              ir::InstructionId instruction) {
    const std::string text = ir::printModule(*snapshot.pass(stage)->module);
    const ir::TextMap map = ir::parseModule(text).map;
    ir::TextRange range;
    if (const auto found = map.instructions.find(instruction); found != map.instructions.end()) {
        range = found->second;
    } else if (function < map.functions.size()) {
        range = map.functions[function].header;
    }
    const QString program = QFileInfo(toQString(snapshot.source().path())).baseName();
    return {QString("%1.%2.hir").arg(program, toQString(allStages()[stage].name)),
            QByteArray::fromStdString(text),
            {0, range.begin, range.end}};
}

} // namespace howdah::views
