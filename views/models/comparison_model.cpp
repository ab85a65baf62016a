// Compares in the background, and lists the findings that changed and then the output's diff.
#include "views/models/comparison_model.h"

#include "compiler/driver/scratch_folder.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QFile>
#include <QFileInfo>
#include <algorithm>

namespace howdah::views {
namespace {

struct PhpRun {
    std::string output;
    QString error;
};

/// PHP reads a copy of the text that ran, and its output is given the original's path.
PhpRun runPhp(const QString& php, const syntax::SourceFile& source, driver::RunOptions options,
              const driver::Cancellation& cancellation) {
    const driver::ScratchFolder folder;
    QFile original(QFile::decodeName(source.path().c_str()));
    const bool isOnDisk = QFileInfo(original).isAbsolute() && original.open(QIODevice::ReadOnly) &&
                          viewOf(original.readAll()) == source.text();
    const std::string script = isOnDisk ? source.path() : folder.pathOf("program.php");
    QFile copy(QFile::decodeName(script.c_str()));
    if (!folder.error().empty()) {
        return {.error = toQString(folder.error())};
    }
    if (!isOnDisk &&
        (!copy.open(QIODevice::WriteOnly) ||
         copy.write(source.text().data(), std::ssize(source.text())) < 0 || !copy.flush())) {
        return {.error = copy.errorString()};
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
    return {output.replace(script.c_str(), source.path().c_str()).toStdString()};
}

Row describeComparedFinding(const triage::ComparedFinding& finding) {
    using enum triage::ComparedFinding::Change;
    const QString sentence = toQString(finding.latest().sentence);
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
            const PhpRun reference =
                runPhp(php, evidence->snapshot->source(), options, cancellation);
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
