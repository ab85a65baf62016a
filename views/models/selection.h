// The one selection that every pane shares: a stage, a function, and something within them.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/syntax/span.h"

#include <QObject>
#include <memory>
#include <optional>

namespace howdah::views {

class Build;
class Snapshot;

/// Spans and ids are those of the build's snapshot. Stepping to another stage changes neither.
class Selection : public QObject {
    Q_OBJECT

public:
    enum class Match : uint8_t { None, Related, Selected };

    explicit Selection(Build& build);

    int stage() const { return currentStage; }
    void setStage(int stage);
    uint32_t function() const { return currentFunction; }
    /// Shows the function and selects nothing in it.
    void showFunction(uint32_t function);

    /// Moves to the function at an offset of the file, unless the current one is in that file.
    void enterFile(uint32_t file, uint32_t offset);

    const std::optional<syntax::Span>& span() const { return selectedSpan; }
    /// 0 if the selection is a piece of source, or nothing.
    ir::InstructionId instruction() const { return selectedInstruction; }
    ir::ValueId value() const { return selectedValue; }

    // `origin` is the view that the user acted in, which must not scroll in response.
    void selectSpan(syntax::Span span, const QObject* origin = nullptr);
    /// Selects the innermost expression at an offset of a file.
    void selectOffset(uint32_t file, uint32_t offset, const QObject* origin = nullptr);
    void selectInstruction(ir::InstructionId instruction, const QObject* origin = nullptr);
    /// As `selectInstruction`, for a line of the current function that mentions a value.
    void selectInFunction(ir::InstructionId instruction, ir::ValueId value, const QObject* origin);
    void clear();

    /// How a line with this instruction (0 for none) and span relates to the selection.
    Match match(ir::InstructionId instruction, syntax::Span span) const;

Q_SIGNALS:
    void stageChanged();
    void functionChanged();
    /// The user asked for the function itself, with `showFunction`.
    void functionChosen();
    void changed(const QObject* origin);

private:
    void adopt(std::shared_ptr<const Snapshot> next);
    void select(uint32_t function, std::optional<syntax::Span> span, ir::InstructionId instruction,
                ir::ValueId value, const QObject* origin);

    Build& build;
    std::shared_ptr<const Snapshot> snapshot;
    int currentStage = 0;
    uint32_t currentFunction = 0;
    std::optional<syntax::Span> selectedSpan;
    ir::InstructionId selectedInstruction = 0;
    ir::ValueId selectedValue;
};

} // namespace howdah::views
