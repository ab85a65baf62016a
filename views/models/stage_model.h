// The pass list: what each stage did to the current function.
#pragma once

#include <QAbstractListModel>
#include <chrono>
#include <optional>
#include <vector>

namespace howdah::views {

struct Workspace;

struct StageReport {
    enum class State : uint8_t { Absent, Off, Unchanged, Changed };
    enum class Verdict : uint8_t { NotChecked, Verified, Failed };

    State state = State::Absent;
    Verdict verdict = Verdict::NotChecked;
    std::optional<std::chrono::nanoseconds> time; ///< For the whole program.
    /// Changes since the stage before; for the first in a language, the totals.
    std::optional<int64_t> instructions;
    int64_t retains = 0;
    int64_t releases = 0;
    bool isTotal = false;

    /// "+12 ops", or what stands in their place: "no change", "turned off".
    QString describeSize() const;
};

/// A row for each of `allStages()`. An optional pass has a check box.
class StageModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit StageModel(Workspace& workspace);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    const StageReport& report(int stage) const { return reports[stage]; }
    /// The nearest stage in a direction (1 or -1) that changed the function; -1 if there is none.
    int nextChange(int stage, int direction) const;

private:
    void refresh();
    StageReport reportOn(int stage) const;
    QString describe(int stage) const;

    Workspace& workspace;
    std::vector<StageReport> reports;
};

} // namespace howdah::views
