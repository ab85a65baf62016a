// Counts what each file has to report, and words the rule that led to it.
#include "views/models/file_list_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QLocale>
#include <algorithm>

namespace howdah::views {
namespace {

/// From the entry's folder, if the path lies below that or its parent.
QString listedPath(const Snapshot& snapshot, std::string_view path) {
    std::string_view folder = snapshot.source().path();
    for (const char* prefix : {"", "../"}) {
        folder = folder.substr(0, folder.rfind('/', folder.size() - 2) + 1);
        if (folder.size() > 1 && path.starts_with(folder)) {
            return prefix + toQString(path.substr(folder.size()));
        }
    }
    return toQString(path);
}

QString whyCompiledIn(const Snapshot& snapshot, uint32_t file) {
    using enum project::Inclusion::Rule;
    const project::Inclusion why =
        file == 0 ? project::Inclusion() : snapshot.compilation().inclusions[file];
    const QString other = listedPath(snapshot, snapshot.source(why.by).path());
    switch (why.rule) {
    case KnownPath:
        return FileListModel::tr("Included by %1").arg(other);
    case Mentioned:
        return FileListModel::tr("Named in %1").arg(other);
    case CalledLike:
        return FileListModel::tr("An autoloader, for %1").arg(toQString(why.detail));
    case ComposerOwn:
        return FileListModel::tr("Composer's autoload rules");
    case ComposerClass:
        return FileListModel::tr("Composer, for %1").arg(toQString(why.detail));
    case IncludeFolder:
        return FileListModel::tr("Below the folder %1").arg(listedPath(snapshot, why.detail));
    case MainScript:
        break;
    }
    return FileListModel::tr("The entry file");
}

QString markedCount(const char* glyph, uint32_t count) {
    return count == 0 ? QString() : QString("%1 %2 ").arg(glyph).arg(count);
}

} // namespace

FileListModel::FileListModel(Workspace& workspace) : workspace(workspace) {
    connect(&workspace.build, &Build::problemsChanged, this, &FileListModel::refresh);
    connect(&workspace.runs, &Runs::changed, this, &FileListModel::refresh);
    connect(&workspace.runs, &Runs::shownChanged, this, &FileListModel::refresh);
}

int FileListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(files.size());
}

int FileListModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

uint32_t FileListModel::fileCount() const {
    return snapshot ? snapshot->fileCount() : 0;
}

QString FileListModel::textOf(uint32_t file, int column) const {
    const Tally tally = tallies.contains(file) ? tallies.at(file) : Tally();
    switch (column) {
    case Name:
        return listedPath(*snapshot, snapshot->source(file).path());
    case Problems:
        return (markedCount("✖", tally.errors) + markedCount("⚠", tally.warnings)).trimmed();
    case Findings:
        return markedCount("●", tally.findings).trimmed();
    case Lines:
        return QLocale().toString(snapshot->source(file).lineCount());
    default:
        return whyCompiledIn(*snapshot, file);
    }
}

QVariant FileListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const uint32_t file = files[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return textOf(file, column);
    case Qt::ToolTipRole:
        return literally(toQString(snapshot->source(file).path()) + '\n' + textOf(file, Why));
    case Qt::TextAlignmentRole:
        return headerData(column, Qt::Horizontal, role);
    case Qt::ForegroundRole:
        if (tallies.contains(file) && (column == Problems || column == Findings)) {
            const bool isError = column == Problems && tallies.at(file).errors > 0;
            return workspace.theme.color(isError ? Theme::Error : Theme::Warning);
        }
        return {};
    default:
        return {};
    }
}

QVariant FileListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return ((section == Lines ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    }
    const QStringList titles{tr("File"), tr("Problems"), tr("Findings"), tr("Lines"),
                             tr("Why it is compiled in")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

std::map<uint32_t, FileListModel::Tally> FileListModel::tallyFiles(const Snapshot& listed) const {
    std::map<uint32_t, Tally> counts;
    // Problems and findings are of other compilations, which may number the files differently.
    const auto tallyOf = [&](const Snapshot& other, uint32_t file) {
        const auto found = file == 0 ? 0U : listed.findFile(other.source(file).path());
        return found ? &counts[*found] : nullptr;
    };
    for (const Problem& problem : workspace.build.problems()) {
        const auto& attempt = workspace.build.attempt();
        if (Tally* tally = tallyOf(attempt ? *attempt : listed, problem.span.file)) {
            ++(problem.isError ? tally->errors : tally->warnings);
        }
    }
    const Evidence* evidence = workspace.runs.evidence();
    if (evidence == nullptr || workspace.runs.shown()->document != workspace.program.entry()) {
        return counts;
    }
    for (const triage::Finding& finding : evidence->analysis().findings) {
        std::set<Tally*> blamed;
        for (const triage::Site& blame : finding.blame) {
            const Site* site = evidence->snapshot->site(blame.instruction);
            blamed.insert(site != nullptr ? tallyOf(*evidence->snapshot, site->span.file)
                                          : nullptr);
        }
        blamed.erase(nullptr);
        for (Tally* tally : blamed) {
            ++tally->findings;
        }
    }
    return counts;
}

void FileListModel::refresh() {
    const Build& build = workspace.build;
    const auto next = build.snapshot() ? build.snapshot() : build.attempt();
    auto nextTallies = next ? tallyFiles(*next) : std::map<uint32_t, Tally>();
    std::vector<uint32_t> rows;
    for (uint32_t file = 0; next && file < next->fileCount(); ++file) {
        const QString name =
            filter.isEmpty() ? QString() : listedPath(*next, next->source(file).path());
        if (std::ranges::all_of(filter, [&](const QString& word) {
                return name.contains(word, Qt::CaseInsensitive);
            })) {
            rows.push_back(file);
        }
    }
    std::ranges::sort(rows, {}, [&](uint32_t file) {
        return std::pair(file != 0 && !nextTallies.contains(file), file);
    });

    // A reset would scroll the list to its top at each pause in typing.
    const bool keepsRows = rows == files && !rows.empty() && next->fileCount() == fileCount();
    if (!keepsRows) {
        beginResetModel();
    }
    snapshot = next;
    tallies = std::move(nextTallies);
    files = std::move(rows);
    if (keepsRows) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    } else {
        endResetModel();
    }
}

void FileListModel::setFilter(const QString& words) {
    filter = words.split(' ', Qt::SkipEmptyParts);
    refresh();
}

int FileListModel::rowOfShownFile() const {
    const auto found = std::ranges::find(files, workspace.build.shownFile());
    return found == files.end() ? -1 : static_cast<int>(found - files.begin());
}

void FileListModel::activate(int row) {
    QString error;
    if (files[row] == 0) {
        workspace.documents.setCurrent(workspace.program.entry());
    } else if (workspace.program.show(snapshot->source(files[row]), error) == nullptr) {
        Q_EMIT workspace.navigation.failed(error);
    }
}

} // namespace howdah::views
