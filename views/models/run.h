// The record of one run of a program.
#pragma once

#include "compiler/triage/investigation.h"
#include "compiler/triage/run_record.h"
#include "views/models/document.h"
#include "views/models/theme.h"

#include <QPointer>
#include <QTime>
#include <memory>
#include <optional>
#include <vector>

namespace howdah::views {

class Snapshot;

struct OutputChunk {
    driver::Stream stream = driver::Stream::Output;
    QByteArray bytes;
};

/// The IR that ran and what it recorded. Any thread may read it.
struct Evidence {
    std::shared_ptr<const Snapshot> snapshot;
    backend::CodeOptions code;
    triage::Investigation investigation;
    // What the run was given, so that it can be repeated.
    driver::RunOptions options;
    triage::Limits limits;

    const triage::Analysis& analysis() const { return investigation.analysis; }
    /// Null unless the program got as far as its heap report.
    const driver::HeapSummary* heap() const;
    /// "line 7", with the name of an included file.
    QString placeOf(ir::InstructionId instruction) const;
    /// The start of the instruction's source, on one line.
    QString codeOf(ir::InstructionId instruction) const;
};

struct Run {
    int number = 0;
    QTime started;               ///< Null for a run read from a case file.
    QPointer<Document> document; ///< The entry; null once it is closed.
    QString name;
    QString options; ///< As `howdahc` would take them.
    std::vector<OutputChunk> output;

    std::optional<triage::RunRecord> record; ///< Empty while it runs.
    std::optional<std::chrono::nanoseconds> time;
    /// Traces are large, so only the latest runs keep theirs.
    std::shared_ptr<const Evidence> evidence;
    Theme::Color tone = Theme::Muted; ///< Of the summary.
};

/// What a traced run shows about leaks, or why it shows nothing.
QString summarize(const triage::Investigation& investigation);
Theme::Color toneOf(const triage::Investigation& investigation);

struct VerdictLook {
    QString glyph;
    Theme::Color color = Theme::Text;
    QString name;

    QString label() const { return glyph + ' ' + name; }
};

VerdictLook lookOf(triage::Verdict verdict);

} // namespace howdah::views
