// Adds, closes and finds documents.
#include "views/models/document_set.h"

#include <QFileInfo>
#include <algorithm>

namespace howdah::views {

Document& DocumentSet::add(std::unique_ptr<Document> document) {
    Document& result = *documents.emplace_back(std::move(document));
    Q_EMIT added(&result);
    setCurrent(&result);
    return result;
}

Document& DocumentSet::addInPlaceOfDisposable(std::unique_ptr<Document> document) {
    Document* previous = shown;
    Document& result = add(std::move(document));
    if (previous != nullptr && previous->isDisposable()) {
        close(*previous);
    }
    return result;
}

void DocumentSet::close(Document& document) {
    const auto found = std::ranges::find(documents, &document, &std::unique_ptr<Document>::get);
    const std::unique_ptr<Document> closed = std::move(*found);
    documents.erase(found);
    if (shown == &document) {
        setCurrent(documents.empty() ? nullptr : documents.back().get());
    }
    Q_EMIT closing(&document);
}

void DocumentSet::setCurrent(Document* document) {
    if (shown != document) {
        shown = document;
        Q_EMIT currentChanged();
    }
}

std::vector<Document*> DocumentSet::all() const {
    std::vector<Document*> result;
    for (const auto& document : documents) {
        result.push_back(document.get());
    }
    return result;
}

Document* DocumentSet::findByPath(const QString& path) const {
    for (const auto& document : documents) {
        if (!document->path().isEmpty() && QFileInfo(document->path()) == QFileInfo(path)) {
            return document.get();
        }
    }
    return nullptr;
}

} // namespace howdah::views
