// Chooses the entry as tabs change, and gathers what the compiler needs from them.
#include "views/models/program.h"

#include "views/models/document_set.h"
#include "views/models/unpacked_case.h"

#include <QFile>
#include <QFileInfo>
#include <QSettings>
#include <algorithm>

namespace howdah::views {
namespace {

/// A map from an entry's path to its folders.
constexpr auto includeFoldersKey = "programs/includeFolders";

bool isStoredOnDisk(const Document& document) {
    return !document.path().isEmpty() && !document.unpacked.origin;
}

QStringList rememberedFolders(const Document& entry) {
    const QVariantMap all = QSettings().value(includeFoldersKey).toMap();
    return isStoredOnDisk(entry) ? all.value(entry.path()).toStringList() : QStringList();
}

void rememberFolders(const Document& entry, const QStringList& folders) {
    if (!isStoredOnDisk(entry) || folders == rememberedFolders(entry)) {
        return;
    }
    QSettings settings;
    QVariantMap all = settings.value(includeFoldersKey).toMap();
    all.remove(entry.path());
    if (!folders.isEmpty()) {
        all.insert(entry.path(), folders);
    }
    settings.setValue(includeFoldersKey, all);
}

} // namespace

std::string compiledPathOf(const Document& document) {
    const QString known = document.unpacked.origin ? document.unpacked.path : document.path();
    const QString real = known.isEmpty() ? document.name() : QFileInfo(known).canonicalFilePath();
    return QFile::encodeName(real.isEmpty() ? known : real).toStdString();
}

driver::Source sourceOf(const Document& document) {
    return {compiledPathOf(document), document.text().toStdString()};
}

bool Program::Entry::mayInclude(const Document& other) const {
    const bool hasPlace = other.unpacked.origin || !other.path().isEmpty();
    return hasPlace && &other != document && other.unpacked.origin == document->unpacked.origin;
}

bool Program::Entry::contains(const Document& other) const {
    return &other == document ||
           (mayInclude(other) && includedFiles.contains(compiledPathOf(other)));
}

Program::Program(DocumentSet& documents) : documents(documents) {
    connect(&documents, &DocumentSet::added, this, &Program::watch);
    connect(&documents, &DocumentSet::currentChanged, this, &Program::followCurrent);
    connect(&documents, &DocumentSet::closing, this, &Program::forget);
}

void Program::watch(Document* document) {
    connect(document, &Document::textChanged, this, [this, document] { noteEdit(*document); });
    // Under a new name, it may have joined the program or left it.
    connect(document, &Document::saved, this, [this, document] {
        if (document == entry() && !includeFolders().isEmpty()) {
            rememberFolders(*document, includeFolders());
        }
        Q_EMIT inputChanged();
    });
}

void Program::noteEdit(Document& document) {
    if (!contains(document)) {
        return;
    }
    for (Document* other : documents.all()) {
        other->isSuspect = other->isSuspect && !contains(*other);
    }
    Q_EMIT edited();
}

void Program::followCurrent() {
    Document* shown = documents.current();
    if (shown == nullptr) {
        return;
    }
    const auto owner = std::ranges::find_if(
        recent, [shown](const Entry& candidate) { return candidate.contains(*shown); });
    bringForward(owner == recent.end() ? *shown : *owner->document);
    if (shown != entry()) {
        shown->entryPath = entry()->path();
    }
}

std::deque<Program::Entry>::iterator Program::entryOf(Document& document) {
    const auto found = std::ranges::find(recent, &document, &Entry::document);
    return found != recent.end() ? found
                                 : recent.insert(found, {&document, rememberedFolders(document)});
}

void Program::bringForward(Document& document) {
    if (entry() == &document) {
        return;
    }
    const auto found = entryOf(document);
    std::rotate(recent.begin(), found, found + 1);
    Q_EMIT entryChanged();
}

void Program::rejoin(Document& document) {
    if (document.entryPath.isEmpty() || document.path().isEmpty()) {
        return;
    }
    QString isGone;
    Document* script = documents.findByPath(document.entryPath);
    auto opened = script == nullptr ? Document::open(document.entryPath, isGone) : nullptr;
    script = opened ? opened.get() : script;
    if (script == nullptr) {
        return;
    }
    entryOf(*script)->includedFiles.insert(compiledPathOf(document));
    if (opened) {
        documents.add(std::move(opened));
    }
    bringForward(*script);
    documents.setCurrent(&document);
}

void Program::setEntry(Document& document) {
    document.entryPath.clear();
    bringForward(document);
    if (!contains(*documents.current())) {
        documents.setCurrent(&document);
    }
}

void Program::forget(Document* document) {
    const bool wasEntry = document == entry();
    const bool losesEdits = contains(*document) && document->isModified();
    std::erase_if(recent, [document](const Entry& other) { return other.document == document; });
    if (wasEntry) {
        const Document* next = entry();
        followCurrent();
        if (entry() == next) {
            Q_EMIT entryChanged();
        }
    } else if (losesEdits) {
        Q_EMIT inputChanged();
    }
}

void Program::setIncludeFolders(const QStringList& folders) {
    if (std::exchange(recent.front().includeFolders, folders) != folders) {
        rememberFolders(*entry(), folders);
        Q_EMIT inputChanged();
    }
}

driver::CompileOptions Program::compileOptions(const passes::PipelineOptions& pipeline) const {
    const auto& origin = entry()->unpacked.origin;
    project::FileTexts texts = origin ? origin->originals : project::FileTexts();
    for (const Document* document : documents.all()) {
        if (recent.front().mayInclude(*document)) {
            texts[compiledPathOf(*document)] = document->text().toStdString();
        }
    }
    driver::CompileOptions options{
        .pipeline = pipeline, .overlay = std::make_shared<project::FileTexts>(std::move(texts))};
    for (const QString& folder : includeFolders()) {
        options.includeFolders.push_back(QFile::encodeName(folder).toStdString());
    }
    return options;
}

void Program::setIncludedFiles(std::set<std::string> paths) {
    recent.front().includedFiles = std::move(paths);
}

bool Program::contains(const Document& document) const {
    return !recent.empty() && recent.front().contains(document);
}

Document* Program::show(const syntax::SourceFile& file, QString& error) {
    Entry& program = recent.front();
    program.includedFiles.insert(file.path()); // An earlier run may have had more files.
    for (Document* document : documents.all()) {
        if (program.mayInclude(*document) && compiledPathOf(*document) == file.path()) {
            documents.setCurrent(document);
            return document;
        }
    }
    const QString path = QFile::decodeName(file.path().c_str());
    std::unique_ptr<Document> opened;
    if (const auto& origin = entry()->unpacked.origin) {
        // It gets no file, so that saving writes neither to the scratch folder nor to a path that
        // a stranger chose.
        opened = std::make_unique<Document>(QFileInfo(path).fileName(),
                                            QByteArray::fromStdString(file.text()));
        opened->unpacked = {origin, path};
    } else {
        opened = Document::open(path, error);
    }
    return opened ? &documents.add(std::move(opened)) : nullptr;
}

} // namespace howdah::views
