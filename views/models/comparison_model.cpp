// Compares in the background, and lists the findings that changed and then the output's diff.
#include "views/models/comparison_model.h"

#include "compiler/driver/scratch_folder.h"
#include "views/models/files.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <algorithm>
#include <filesystem>

namespace howdah::views {
namespace {

struct PhpRun {
    std::string output;
    QString error;
};

bool isOnDisk(const syntax::SourceFile& source) {
    QFile original(QFile::decodeName(source.path().c_str()));
    return QFileInfo(original).isAbsolute() && original.open(QIODevice::ReadOnly) &&
           viewOf(original.readAll()) == source.text();
}

/// Where the copy of a file goes. The layout of the folders is kept, so that includes meet.
std::string copyPathOf(const syntax::SourceFile& source, const driver::ScratchFolder& folder) {
    return folder.pathOf(std::filesystem::path(source.path()).relative_path().string());
}

QString copySources(const Snapshot& ran, const driver::ScratchFolder& folder) {
    QString error = toQString(folder.error());
    for (uint32_t file = 0; error.isEmpty() && file < ran.fileCount(); ++file) {
        const QString path = QFile::decodeName(copyPathOf(ran.source(file), folder).c_str());
        QDir().mkpath(QFileInfo(path).path());
        error = writeFile(path, ran.source(file).text());
    }
    return error;
}

/// With unsaved edits, PHP reads copies of the texts that ran, and its output is given the
/// originals' paths.
PhpRun runPhp(const QString& php, const Snapshot& ran, driver::RunOptions options,
              const driver::Cancellation& cancellation) {
    const driver::ScratchFolder folder;
    bool isSaved = true;
    for (uint32_t file = 0; file < ran.fileCount(); ++file) {
        isSaved = isSaved && isOnDisk(ran.source(file));
    }
    const std::string script = isSaved ? ran.source().path() : copyPathOf(ran.source(), folder);
    if (const QString error = isSaved ? toQString(folder.error()) : copySources(ran, folder);
        !error.isEmpty()) {
        return {.error = error};
    }

    const std::string memory =
        options.memoryLimit == 0 ? "-1" : std::to_string(options.memoryLimit);
    options.arguments.insert(options.arguments.begin(),
                             {"-n", "-ddisplay_errors=1", "-derror_reporting=-1", "-dlog_errors=0",
                              "-dhtml_errors=0", "-dfatal_error_backtraces=0",
                              "-dmemory_limit=" + memory, script});
    options.workingFolder = folder.path();
    options.writableFolders = {folder.path()};
    QByteArray output;
    options.onOutput = [&](driver::Stream stream, std::string_view bytes) {
        if (stream == driver::Stream::Output) {
            output.append(bytes.data(), std::ssize(bytes));
        }
    };
    const driver::RunResult result =
        driver::runExecutable(QFile::encodeName(php).toStdString(), options, cancellation);
    if (result.ending != driver::RunResult::Ending::Exited) {
        return {.error = toQString(result.sentence())};
    }
    output.replace(script.c_str(), ran.source().path().c_str());
    return {output.replace(folder.pathOf("").c_str(), "/").toStdString()};
}

Row describeComparedFinding(const triage::ComparedFinding& finding) {
    using enum triage::ComparedFinding::Change;
    const QString sentence = withGroupedAmounts(finding.latest().sentence);
    if (finding.change == Unchanged) {
        return {{ComparisonModel::tr("= unchanged"), sentence}, Theme::Muted};
    }
    return finding.change == Fixed ? Row{{ComparisonModel::tr("✓ fixed"), sentence}, Theme::Good}
                                   : Row{{ComparisonModel::tr("✖ new"), sentence}, Theme::Error};
}

} // namespace

ComparisonModel::ComparisonModel(Workspace& workspace)
    : RowModel(workspace.theme,
               {{tr("Change"), Column::Kind::Accent}, {tr("Finding or line of output")}}),
      workspace(workspace) {}

void ComparisonModel::compareWithRun(int number) {
    comparing.cancel();
    present({});
    const Run* after = workspace.runs.shown();
    const auto& runs = workspace.runs.all();
    if (after == nullptr || !after->record) {
        return;
    }
    const auto before =
        std::ranges::find(runs, number == 0 ? after->number - 1 : number, &Run::number);
    if (before == runs.end() || !before->record) {
        return;
    }
    const QString heading = tr("From run %1 to run %2: ").arg(before->number).arg(after->number);
    comparing.start(
        [heading, from = *before->record, to = *after->record](const driver::Cancellation&) {
            const triage::Comparison comparison = triage::compareRuns(from, to);
            return Outcome{heading + toQString(comparison.sentence()), comparison};
        },
        [this](const Outcome& outcome) { present(outcome); });
}

void ComparisonModel::compareWithPhp() {
    comparing.cancel();
    const Run* run = workspace.runs.shown();
    const RunSettings& settings = workspace.runs.settings;
    const QString php = settings.findPhp();
    if (run == nullptr || !run->evidence || run->evidence->snapshot->compilation().isIrText) {
        present({tr("Run a PHP program first.")});
        return;
    }
    if (php.isEmpty()) {
        present({tr("There is no php to run. Give its path under Edit › Preferences.")});
        return;
    }
    present({tr("Running %1…").arg(php)});
    comparing.start(
        [php, evidence = run->evidence, output = run->record->output,
         options = settings.toOptions()](const driver::Cancellation& cancellation) {
            const PhpRun reference = runPhp(php, *evidence->snapshot, options, cancellation);
            if (!reference.error.isEmpty()) {
                return Outcome{tr("PHP did not finish. %1").arg(reference.error)};
            }
            const bool isSame = reference.output == output;
            return Outcome{(isSame ? tr("The output is the same as that of %1.")
                                   : tr("The output (+) differs from that of %1 (−)."))
                               .arg(php),
                           {.output = triage::diffLines(reference.output, output)}};
        },
        [this](const Outcome& outcome) { present(outcome); });
}

void ComparisonModel::present(const Outcome& outcome) {
    constexpr size_t maximumRows = 2000;
    std::vector<Row> changes;
    std::ranges::transform(outcome.comparison.findings, std::back_inserter(changes),
                           describeComparedFinding);
    for (const triage::DiffLine& line : outcome.comparison.output) {
        if (line.kind != triage::DiffLine::Kind::Same && changes.size() < maximumRows) {
            const bool isAdded = line.kind == triage::DiffLine::Kind::Added;
            changes.push_back(
                {{isAdded ? tr("+ output") : tr("− output"), toQString(line.text).left(300)},
                 isAdded ? Theme::Good : Theme::Error});
        }
    }
    summary = outcome.sentence;
    setRows(std::move(changes));
}

} // namespace howdah::views
