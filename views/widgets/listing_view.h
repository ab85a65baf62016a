// A listing with its tints, ownership glyphs, diff marks and the lifetime of the selected value.
#pragma once

#include "views/models/lifetime.h"
#include "views/models/listing.h"
#include "views/models/selection.h"
#include "views/widgets/code_view.h"

#include <memory>
#include <optional>

namespace howdah::views {

struct Workspace;

class ListingView : public CodeView {
    Q_OBJECT

public:
    explicit ListingView(Workspace& workspace);

    /// Null until the first is set.
    const std::shared_ptr<const Listing>& listing() const { return shown; }
    /// Keeps what the user was looking at on the same row of the screen.
    void setListing(std::shared_ptr<const Listing> next);

    /// It shows this stage of the current function, and newer machine code is on its way. Keeping
    /// the old until then spares the user a flicker at each keystroke.
    bool isAwaitingUpdate(int stage) const;

    Selection::Match matchOf(const Line& line) const;
    /// Whether the selected value is live on the line.
    bool isLive(const Line& line) const;

    void goToDefinition() override;
    QString helpAt(int position) const override;

Q_SIGNALS:
    void foldClicked();

protected:
    void paintLine(QPainter& painter, int line, QRect gutter, QRect body) override;
    QString helpInGutter(int line) const override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    bool isCurrent() const;
    const Line* lineAt(int line) const;
    std::optional<int> firstSelectedLine() const;
    int topLineIn(const Listing& next) const;
    void pick();
    void followSelection(const QObject* origin);
    void traceLifetime();
    bool showsExecutions() const;
    void fitGutter();

    void paintGutter(QPainter& painter, const Line& line, bool startsGroup, QRect gutter) const;
    void paintRunMarks(QPainter& painter, const Line& line, QRect& gutter) const;
    void paintLifetime(QPainter& painter, const Line& line, QRect bar) const;
    void paintMentions(QPainter& painter, const Line& line, QRect body) const;

    Workspace& workspace;
    std::shared_ptr<const Listing> shown;
    Lifetime lifetime;
    static constexpr int executionColumns = 5;
    /// The selection changed while this listing was of another function or snapshot.
    bool owesReveal = false;
};

} // namespace howdah::views
