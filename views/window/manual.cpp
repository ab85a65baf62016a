// Lists the pages by their headings, searches them, and shows the chosen one.
#include "views/window/manual.h"

#include "views/models/resources.h"
#include "views/widgets/icons.h"
#include "views/widgets/markdown_style.h"

#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>
#include <QTextBrowser>
#include <QToolButton>

namespace howdah::views {
namespace {

constexpr int pageWidth = 800;
constexpr int listWidth = 260;
constexpr int fileRole = Qt::UserRole;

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

QString textOfPage(const QString& file) {
    return QString::fromUtf8(readResource("docs/" + file));
}

} // namespace

void Manual::showFor(QWidget& window, const Theme& theme) {
    auto* manual = window.findChild<Manual*>();
    if (manual == nullptr) {
        manual = new Manual(window, theme);
    }
    manual->show();
    manual->raise();
    manual->activateWindow();
}

Manual::Manual(QWidget& window, const Theme& theme)
    : QDialog(&window), theme(theme), wanted(new QLineEdit), pages(new QListWidget),
      page(new ManualPage) {
    setObjectName("manualWindow");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Howdah Manual"));
    resize(pageWidth + listWidth + 80, std::min(window.height(), 820));
    layOut();
    listPages();
    connect(pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) {
            page->setSource("qrc:/docs/" + item->data(fileRole).toString());
            findNext();
        }
    });
    connect(page, &QTextBrowser::sourceChanged, this, &Manual::notePage);
    connect(&theme, &Theme::changed, this,
            [this] { styleMarkdown(*page->document(), this->theme); });
    connect(wanted, &QLineEdit::textChanged, this, &Manual::search);
    connect(wanted, &QLineEdit::returnPressed, this, &Manual::findNext);
    new QShortcut(QKeySequence::Find, this, [this] {
        wanted->selectAll();
        wanted->setFocus();
    });
    pages->setCurrentRow(0);
}

void Manual::layOut() {
    auto* back = new QToolButton;
    back->setIcon(themedIcon(theme, "previous"));
    back->setToolTip(tr("Back (Alt+Left)"));
    back->setShortcut(QKeySequence::Back);
    back->setEnabled(false);
    connect(back, &QToolButton::clicked, page, &QTextBrowser::backward);
    connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    wanted->setPlaceholderText(tr("Search the manual"));
    wanted->setAccessibleName(wanted->placeholderText());
    wanted->setToolTip(tr("Enter goes to the next match on this page."));
    pages->setObjectName("manualPages");
    pages->setAccessibleName(tr("Pages"));
    pages->setFixedWidth(listWidth);
    pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(16);
    auto* grid = new QGridLayout(this);
    grid->addWidget(back, 0, 0);
    grid->addWidget(wanted, 0, 1);
    grid->addWidget(pages, 1, 0, 1, 2);
    grid->addWidget(page, 0, 2, 2, 1);
    grid->setColumnStretch(2, 1);
    wanted->setFocus();
}

void Manual::listPages() {
    // The pages on using the window come before those on how it is made.
    QStringList files{"workbench.md",    "pass-explorer.md", "lessons.md",    "triage-tour.md",
                      "triage.md",       "projects.md",      "your-files.md", "limits.md",
                      "command-line.md", "compatibility.md"};
    files << QDir(":/docs").entryList({"*.md"});
    files.removeDuplicates();
    for (const QString& file : files) {
        const QString heading = textOfPage(file).section('\n', 0, 0).mid(2);
        (new QListWidgetItem(heading, pages))->setData(fileRole, file);
    }
}

/// A link may have led here, and not the list.
void Manual::notePage(const QUrl& source) {
    styleMarkdown(*page->document(), theme);
    page->scrollToAnchor(source.fragment());
    const QSignalBlocker quiet(pages);
    for (int row = 0; row < pages->count(); ++row) {
        if (pages->item(row)->data(fileRole) == source.fileName()) {
            pages->setCurrentRow(row);
        }
    }
}

void Manual::search() {
    QListWidgetItem* first = nullptr;
    for (int row = 0; row < pages->count(); ++row) {
        QListWidgetItem* item = pages->item(row);
        const QString text = textOfPage(item->data(fileRole).toString()).simplified();
        item->setHidden(!text.contains(wanted->text(), Qt::CaseInsensitive));
        if (first == nullptr && !item->isHidden()) {
            first = item;
        }
    }
    if (first != nullptr && pages->currentItem()->isHidden()) {
        pages->setCurrentItem(first);
    }
    page->moveCursor(QTextCursor::Start);
    findNext();
}

void Manual::findNext() {
    if (!wanted->text().isEmpty() && !page->find(wanted->text())) {
        page->moveCursor(QTextCursor::Start);
        page->find(wanted->text());
    }
}

} // namespace howdah::views
