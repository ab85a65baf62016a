// Describes leak sites and leads from one to its source and IR.
#include "views/models/leak_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QFileInfo>
#include <QLocale>

namespace howdah::views {
namespace {

QString describeBlock(const driver::LeakedBlock& block) {
    const bool namesType = block.preview.starts_with(block.type);
    return toQString(namesType ? block.preview : block.type + ' ' + block.preview).simplified();
}

QString describePlace(const driver::LeakSite& site) {
    if (site.line == 0) {
        return LeakModel::tr("the runtime");
    }
    if (site.span.file == 0) {
        return LeakModel::tr("line %1").arg(site.line);
    }
    return QFileInfo(toQString(site.file)).fileName() + ':' + QString::number(site.line);
}

QString codeOfSite(const driver::LeakSite& site, const Run& run) {
    constexpr uint32_t longest = 120;
    if (site.span.file != 0) {
        return {};
    }
    const QByteArray code = run.text.mid(site.span.begin, std::min(site.span.size(), longest));
    return QString::fromUtf8(code).simplified();
}

} // namespace

LeakModel::LeakModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Verdict"), Column::Kind::Accent},
                                 {tr("Blocks"), Column::Kind::Number},
                                 {tr("Bytes"), Column::Kind::Number},
                                 {tr("What")},
                                 {tr("Count"), Column::Kind::Number},
                                 {tr("Allocated at")},
                                 {tr("Code"), Column::Kind::Code}}),
      workspace(workspace) {
    connect(&workspace.runs, &Runs::changed, this, &LeakModel::refresh);
    connect(&workspace.runs, &Runs::shownChanged, this, &LeakModel::refresh);
}

void LeakModel::refresh() {
    std::vector<Row> leaks;
    const Run* run = workspace.runs.shown();
    if (run != nullptr && run->heap() != nullptr) {
        const QLocale locale;
        for (const driver::LeakSite& site : run->heap()->sites) {
            const bool isLost = site.verdict == driver::Verdict::Lost;
            const driver::LeakedBlock& example = site.examples.front();
            leaks.push_back(
                {{isLost ? tr("✖ lost") : tr("↻ cycle"), locale.toString(qulonglong{site.blocks}),
                  locale.toString(qulonglong{site.bytes}), describeBlock(example),
                  QString::number(example.count), describePlace(site), codeOfSite(site, *run)},
                 isLost ? Theme::Error : Theme::Warning});
        }
    }
    setRows(std::move(leaks));
}

void LeakModel::activate(int row) {
    const Run& run = *workspace.runs.shown();
    const driver::LeakSite& site = run.heap()->sites[row];
    if (site.span.file != 0) {
        workspace.navigation.openAt(toQString(site.file), site.span);
    } else if (run.document && site.line != 0) {
        workspace.navigation.goTo(*run.document, run.text, site.span, site.instruction);
    }
}

} // namespace howdah::views
