// The current function at the current stage, alone or compared with another stage.
#pragma once

#include "views/models/latest_task.h"
#include "views/models/listing_source.h"
#include "views/models/tree_model.h"
#include "views/panes/pane.h"

class QComboBox;
class QSplitter;

namespace howdah::views {

class Banner;
class ItemView;
class ListingView;

class StagePane : public Pane {
    Q_OBJECT

public:
    explicit StagePane(Workspace& workspace);

protected:
    Searchable* searchTarget() const override;

private:
    void addControls();
    void addListings();
    void addTree();

    ListingRequest requestFor(int stage) const;
    std::vector<ListingRequest> likelyRequests() const;
    void refresh();
    void updateControls();
    void showListings(const ListingPair& pair);
    void showTree();
    void revealInTree(const QObject* origin);
    void editCopy();

    QComboBox* base = nullptr;
    QAction* diff = nullptr;
    QAction* sideBySide = nullptr;
    QAction* onlyOwnership = nullptr;
    QAction* cleanup = nullptr;
    QAction* edit = nullptr;

    QSplitter* sides = nullptr;
    ListingView* baseView = nullptr;
    ListingView* mainView = nullptr;
    TreeModel treeModel;
    ItemView* tree = nullptr;
    Banner* staleness;

    ListingSource listings;
    LatestTask copying;
};

} // namespace howdah::views
