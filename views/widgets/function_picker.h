// The choice of the function that the panes show, which can be searched by any part of a name.
#pragma once

#include <QComboBox>
#include <QStringListModel>

namespace howdah::views {

struct Workspace;

class FunctionPicker : public QComboBox {
    Q_OBJECT

public:
    explicit FunctionPicker(Workspace& workspace);

    /// Takes the keys, and lists the functions whose names hold what is typed.
    void beginSearch();

protected:
    void focusOutEvent(QFocusEvent* event) override;

private:
    void listFunctions();
    void showCurrent();
    void chooseTyped();

    Workspace& workspace;
    QStringListModel symbols;
};

} // namespace howdah::views
