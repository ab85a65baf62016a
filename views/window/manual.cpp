// Lists the pages by their headings, and shows the chosen one.
#include "views/window/manual.h"

#include "views/models/resources.h"

#include <QDialog>
#include <QDir>
#include <QHBoxLayout>
#include <QListWidget>
#include <QTextBrowser>

namespace howdah::views {
namespace {

constexpr int pageWidth = 800;

class ManualPage : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource) {
            return QTextBrowser::loadResource(type, name);
        }
        QImage image(":/docs/images/" + name.fileName());
        if (image.width() > pageWidth) {
            image = image.scaledToWidth(qRound(pageWidth * devicePixelRatioF()),
                                        Qt::SmoothTransformation);
            image.setDevicePixelRatio(devicePixelRatioF());
        }
        return image;
    }
};

} // namespace

void showManual(QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("manualWindow");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Howdah Manual"));
    auto* contents = new QListWidget;
    contents->setAccessibleName(QDialog::tr("Pages"));
    contents->setFixedWidth(230);
    contents->setWordWrap(true);
    contents->setSpacing(2);
    auto* page = new ManualPage;
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(16);
    auto* row = new QHBoxLayout(dialog);
    row->addWidget(contents);
    row->addWidget(page, 1);

    QStringList names{"workbench.md"};
    names << QDir(":/docs").entryList({"*.md"});
    names.removeDuplicates();
    for (const QString& name : names) {
        contents->addItem(
            QString::fromUtf8(readResource("docs/" + name)).section('\n', 0, 0).mid(2));
    }
    QObject::connect(contents, &QListWidget::currentRowChanged, page, [page, names](int index) {
        page->setSource(QUrl("qrc:/docs/" + names.value(index)), QTextDocument::MarkdownResource);
    });
    contents->setCurrentRow(0);
    dialog->resize(pageWidth + 310, std::min(window.height(), 820));
    dialog->show();
}

} // namespace howdah::views
