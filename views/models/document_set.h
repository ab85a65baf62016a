// The open documents, and which of them the window is showing.
#pragma once

#include "views/models/document.h"

#include <QObject>
#include <memory>
#include <vector>

namespace howdah::views {

class DocumentSet : public QObject {
    Q_OBJECT

public:
    /// Makes it the current one.
    Document& add(std::unique_ptr<Document> document);
    /// Likewise, and closes the current one if that is an untouched example, lesson or empty file.
    Document& addInPlaceOfDisposable(std::unique_ptr<Document> document);
    void close(Document& document);

    /// Null only while there are no documents.
    Document* current() const { return shown; }
    void setCurrent(Document* document);

    std::vector<Document*> all() const;
    Document* findByPath(const QString& path) const;

Q_SIGNALS:
    void added(howdah::views::Document* document);
    /// It is no longer the current one, and is about to be deleted.
    void closing(howdah::views::Document* document);
    void currentChanged();

private:
    std::vector<std::unique_ptr<Document>> documents;
    Document* shown = nullptr;
};

} // namespace howdah::views
