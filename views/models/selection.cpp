// Changes the selection and keeps it valid as snapshots replace one another.
#include "views/models/selection.h"

#include "views/models/build.h"
#include "views/models/stages.h"

namespace howdah::views {

Selection::Selection(Build& build) : build(build), currentStage(findStage("place-ownership")) {
    connect(&build, &Build::snapshotChanged, this, [this] { adopt(this->build.snapshot()); });
}

void Selection::adopt(std::shared_ptr<const Snapshot> next) {
    const std::shared_ptr<const Snapshot> previous = std::exchange(snapshot, std::move(next));
    if (!previous || !snapshot) {
        select(0, {}, 0, {}, nullptr);
    } else if (!previous->hasTextOf(*snapshot)) {
        const auto function = snapshot->findFunction(previous->functions()[currentFunction].symbol);
        select(function.value_or(0), {}, 0, {}, nullptr);
    } else if (currentFunction >= snapshot->functions().size()) {
        select(0, {}, 0, {}, nullptr);
    }
    if (snapshot && !previous && snapshot->compilation().isIrText) {
        setStage(snapshot->nearestIrStage(0));
    }
}

void Selection::setStage(int stage) {
    if (stage != currentStage && stage >= 0 && stage < stageCount()) {
        currentStage = stage;
        Q_EMIT stageChanged();
    }
}

void Selection::showFunction(uint32_t function) {
    if (snapshot && function < snapshot->functions().size()) {
        select(function, {}, 0, {}, nullptr);
        Q_EMIT functionChosen();
    }
}

void Selection::enterFile(uint32_t file, uint32_t offset) {
    const auto span = snapshot ? snapshot->spanOfFunction(currentFunction) : std::nullopt;
    if (snapshot && (span ? span->file : 0) != file) {
        select(snapshot->functionAt(file, offset), {}, 0, {}, nullptr);
    }
}

void Selection::selectSpan(syntax::Span span, const QObject* origin) {
    if (snapshot) {
        select(snapshot->functionAt(span.file, span.begin), span, 0, {}, origin);
    }
}

void Selection::selectOffset(uint32_t file, uint32_t offset, const QObject* origin) {
    if (snapshot) {
        const Site site = snapshot->siteAt(file, offset);
        select(site.function, site.span, 0, {}, origin);
    }
}

void Selection::selectInstruction(ir::InstructionId instruction, const QObject* origin) {
    if (const Site* site = snapshot ? snapshot->site(instruction) : nullptr) {
        select(site->function, site->span, instruction, {}, origin);
    }
}

void Selection::selectInFunction(ir::InstructionId instruction, ir::ValueId value,
                                 const QObject* origin) {
    const Site* site = snapshot ? snapshot->site(instruction) : nullptr;
    if (site != nullptr) {
        select(currentFunction, site->span, instruction, value, origin);
    } else {
        select(currentFunction, {}, 0, value, origin);
    }
}

void Selection::clear() {
    select(currentFunction, {}, 0, {}, nullptr);
}

void Selection::select(uint32_t function, std::optional<syntax::Span> span,
                       ir::InstructionId instruction, ir::ValueId value, const QObject* origin) {
    selectedSpan = span && !span->empty() ? span : std::nullopt;
    selectedInstruction = instruction;
    selectedValue = value;
    if (std::exchange(currentFunction, function) != function) {
        build.machineCode.setVisibleFunction(function);
        Q_EMIT functionChanged();
    }
    Q_EMIT changed(origin);
}

Selection::Match Selection::match(ir::InstructionId instruction, syntax::Span span) const {
    if (instruction != 0 && instruction == selectedInstruction) {
        return Match::Selected;
    }
    if (!selectedSpan || span.empty()) {
        return Match::None;
    }
    if (instruction != 0 && selectedInstruction != 0) {
        return span == *selectedSpan ? Match::Related : Match::None;
    }
    return selectedSpan->contains(span) ? Match::Selected : Match::None;
}

} // namespace howdah::views
