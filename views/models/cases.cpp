// Converts between a workspace and a case.
#include "views/models/cases.h"

#include "compiler/driver/scratch_folder.h"
#include "views/models/files.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QDir>
#include <algorithm>

namespace howdah::views {
namespace {

/// Each is named from the deepest folder that holds them all.
std::vector<triage::Case::Source> gatherSources(const Document& document,
                                                const Snapshot* snapshot) {
    std::vector<triage::Case::Source> sources{
        {document.name().toStdString(), document.text().toStdString()}};
    if (snapshot == nullptr || snapshot->compilation().sources.size() == 1) {
        return sources;
    }
    const syntax::SourceSet& files = snapshot->compilation().sources;
    QStringList paths;
    for (uint32_t index = 0; index < files.size(); ++index) {
        paths << QFileInfo(toQString(files.file(index).path())).absoluteFilePath();
    }
    QDir root = QFileInfo(paths.front()).dir();
    const auto isOutside = [&](const QString& path) {
        return root.relativeFilePath(path).startsWith("../");
    };
    while (std::ranges::any_of(paths, isOutside) && root.cdUp()) {
    }
    sources.front().name = root.relativeFilePath(paths.front()).toStdString();
    for (uint32_t index = 1; index < files.size(); ++index) {
        sources.push_back(
            {root.relativeFilePath(paths[index]).toStdString(), files.file(index).text()});
    }
    return sources;
}

/// Includes are read from the disk, so a case of several files is unpacked into a scratch folder.
QString unpack(const triage::Case& stored, Document& document) {
    const auto folder = std::make_shared<driver::ScratchFolder>();
    if (!folder->error().empty()) {
        return toQString(folder->error());
    }
    for (const triage::Case::Source& source : stored.sources) {
        const QString path = toQString(folder->pathOf(source.name));
        QDir().mkpath(QFileInfo(path).path());
        if (const QString error = writeFile(path, source.text); !error.isEmpty()) {
            return QObject::tr("Cannot unpack %1: %2.").arg(toQString(source.name), error);
        }
    }
    document.unpacked = {folder, toQString(folder->pathOf(stored.sources.front().name))};
    return {};
}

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
        workspace.documents.add(std::move(document));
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
    if (const QString error = stored.sources.size() > 1 ? unpack(stored, *opened) : QString();
        !error.isEmpty()) {
        return error;
    }

    Document& document = workspace.documents.add(std::move(opened));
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
    const Document& document = *workspace.documents.current();
    const passes::PipelineOptions& pipeline = workspace.build.pipelineOptions();
    const driver::RunOptions running = workspace.runs.settings.toOptions();
    triage::Case stored{
        .sources = gatherSources(document, workspace.build.snapshot().get()),
        .optimization =
            workspace.build.codeOptions().optimization == backend::Optimization::O0 ? 0 : 2,
        .disabledPasses = pipeline.disabledPasses,
        .faults = pipeline.faults,
        .switchedOff = pipeline.switchedOff,
        .arguments = running.arguments,
        .input = running.input};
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
