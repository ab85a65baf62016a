// Converts between a workspace and a case.
#include "views/models/cases.h"

#include "views/models/case_sources.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QFileInfo>
#include <algorithm>

namespace howdah::views {
namespace {

passes::PipelineOptions pipelineOfCase(const triage::Case& stored) {
    passes::PipelineOptions options{.disabledPasses = stored.disabledPasses,
                                    .faults = stored.faults,
                                    .switchedOff = stored.switchedOff};
    for (const passes::PassInfo& pass : passes::allPasses()) {
        if (pass.isOptional && !stored.runsOptionalPasses) {
            options.disabledPasses.emplace_back(pass.name);
        }
    }
    return options;
}

std::shared_ptr<const triage::ImportedReport> reportOfCase(const triage::Case& stored) {
    if (stored.reportedHeap.empty() && stored.reportedOutput.empty()) {
        return nullptr;
    }
    // The importer is what reads heap lines, and it wants a program to go with them.
    triage::ImportedReport report =
        triage::importReport("```php\n<?php echo 1;\n```\n```\n" + stored.reportedHeap + "```\n");
    report.reportedOutput.reset();
    report.expectedOutput =
        stored.reportedOutput.empty() ? std::nullopt : std::optional(stored.reportedOutput);
    return std::make_shared<const triage::ImportedReport>(std::move(report));
}

} // namespace

QString openReport(Workspace& workspace, std::string_view text) {
    constexpr size_t maximumPrograms = 5;
    const auto report = std::make_shared<const triage::ImportedReport>(triage::importReport(text));
    if (report->programs.empty()) {
        return toQString(report->error);
    }
    // The likeliest is opened last, and so is the one that is shown.
    for (size_t index = std::min(report->programs.size(), maximumPrograms); index-- > 0;) {
        const QString name = index == 0 ? "report.php" : QString("report-%1.php").arg(index + 1);
        auto document =
            std::make_unique<Document>(name, QByteArray::fromStdString(report->programs[index]));
        document->report = report;
        workspace.documents.addInPlaceOfDisposable(std::move(document));
    }
    return {};
}

QString openCase(Workspace& workspace, std::string_view text) {
    const triage::ParsedCase parsed = triage::parseCase(text);
    if (!parsed.contents) {
        return toQString(parsed.error);
    }
    const triage::Case& stored = *parsed.contents;
    const passes::PipelineOptions pipeline = pipelineOfCase(stored);
    if (const std::string error = passes::checkOptions(pipeline); !error.empty()) {
        return toQString(error);
    }
    const triage::Case::Source& script = stored.sources.front();
    auto opened = std::make_unique<Document>(QFileInfo(toQString(script.name)).fileName(),
                                             QByteArray::fromStdString(script.text));
    opened->report = reportOfCase(stored);
    if (const QString error = unpackSources(stored, *opened); !error.isEmpty()) {
        return error;
    }

    Document& document = workspace.documents.add(std::move(opened));
    workspace.program.setIncludeFolders(unpackedFolders(stored, document));
    backend::CodeOptions code = workspace.build.codeOptions();
    code.optimization =
        stored.optimization == 0 ? backend::Optimization::O0 : backend::Optimization::O2;
    workspace.build.setCodeOptions(code);
    workspace.build.setPipelineOptions(pipeline);
    RunSettings& settings = workspace.runs.settings;
    settings.arguments.clear();
    std::ranges::transform(stored.arguments, std::back_inserter(settings.arguments), toQString);
    settings.input = QByteArray::fromStdString(stored.input);
    for (const triage::RunRecord& record : stored.runs) {
        workspace.runs.restore(document, record);
    }
    return {};
}

triage::Case makeCase(const Workspace& workspace) {
    const Document& document = *workspace.program.entry();
    const passes::PipelineOptions& pipeline = workspace.build.pipelineOptions();
    const driver::RunOptions running = workspace.runs.settings.toOptions();
    triage::Case stored{
        .optimization =
            workspace.build.codeOptions().optimization == backend::Optimization::O0 ? 0 : 2,
        .disabledPasses = pipeline.disabledPasses,
        .faults = pipeline.faults,
        .switchedOff = pipeline.switchedOff,
        .arguments = running.arguments,
        .input = running.input};
    gatherSources(workspace.program, stored);
    if (const auto& report = document.report) {
        stored.reportedOutput =
            report->expectedOutput.value_or(report->reportedOutput.value_or(""));
        for (const std::string& line : report->heapLines) {
            stored.reportedHeap += line + '\n';
        }
    }
    for (const Run& run : workspace.runs.all()) {
        if (run.document == &document && run.record) {
            stored.runs.push_back(*run.record);
        }
    }
    return stored;
}

} // namespace howdah::views
