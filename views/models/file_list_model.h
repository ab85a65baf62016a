// The files of the program, each with its problems, its findings and why it is compiled in.
#pragma once

#include <QAbstractTableModel>
#include <map>
#include <memory>
#include <vector>

namespace howdah::views {

class Snapshot;
struct Workspace;

/// The entry comes first, then the files with something to report. A program may have thousands,
/// so a row's text is made only when it is shown.
class FileListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit FileListModel(Workspace& workspace);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// Including those that the filter hides.
    uint32_t fileCount() const;
    /// Keeps the files whose name, as it is listed, holds each of the words.
    void setFilter(const QString& words);
    /// The row of the current tab's file, or -1.
    int rowOfShownFile() const;
    /// Shows the file's tab.
    void activate(int row);

private:
    enum Column : uint8_t { Name, Problems, Findings, Lines, Why, ColumnCount };

    struct Tally {
        uint32_t errors = 0;
        uint32_t warnings = 0;
        uint32_t findings = 0;
    };

    void refresh();
    std::map<uint32_t, Tally> tallyFiles(const Snapshot& listed) const;
    QString textOf(uint32_t file, int column) const;

    Workspace& workspace;
    std::shared_ptr<const Snapshot> snapshot;
    std::map<uint32_t, Tally> tallies; ///< Only of the files with something to report.
    std::vector<uint32_t> files;       ///< By row.
    QStringList filter;
};

} // namespace howdah::views
