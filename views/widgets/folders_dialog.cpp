// Lets the folders be typed or browsed for, and accepts only those that exist.
#include "views/widgets/folders_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

namespace howdah::views {
namespace {

QStringList foldersIn(const QPlainTextEdit& list, const QDir& start) {
    QStringList folders;
    for (const QString& line : list.toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) {
            folders << QDir::cleanPath(start.absoluteFilePath(line.trimmed()));
        }
    }
    folders.removeDuplicates();
    return folders;
}

QLabel* addParagraph(QLayout& column, const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    column.addWidget(label);
    return label;
}

} // namespace

std::optional<QStringList> chooseFolders(QWidget& window, const QStringList& folders,
                                         const QString& start) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QDialog::tr("Folders to Compile In"));
    dialog.resize(dialog.fontMetrics().averageCharWidth() * 80, dialog.fontMetrics().height() * 16);
    auto& column = *new QVBoxLayout(&dialog);
    addParagraph(
        column,
        QDialog::tr(
            "A program can only include files that were compiled into it. Most are found from the entry file. For paths that only the run knows, list their folders here, one a line."));
    auto* list = new QPlainTextEdit(folders.join('\n'));
    list->setAccessibleName(dialog.windowTitle());
    list->setTabChangesFocus(true);
    column.addWidget(list);
    QLabel* complaint = addParagraph(column, {});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    const QPushButton* browse =
        buttons->addButton(QDialog::tr("&Add Folder…"), QDialogButtonBox::ResetRole);
    column.addWidget(buttons);

    QObject::connect(browse, &QPushButton::clicked, &dialog, [&] {
        const QString folder =
            QFileDialog::getExistingDirectory(&dialog, QDialog::tr("Add Folder"), start);
        if (!folder.isEmpty()) {
            list->appendPlainText(folder);
        }
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const QStringList chosen = foldersIn(*list, start);
        const auto missing = std::ranges::find_if(
            chosen, [](const QString& path) { return !QFileInfo(path).isDir(); });
        if (missing == chosen.end()) {
            dialog.accept();
        } else {
            complaint->setText(QDialog::tr("✖ There is no folder %1.").arg(*missing));
        }
    });
    return dialog.exec() == QDialog::Accepted ? std::optional(foldersIn(*list, start))
                                              : std::nullopt;
}

} // namespace howdah::views
