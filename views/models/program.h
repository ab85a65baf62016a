// The program that the window builds: its entry document, and which other tabs are part of it.
#pragma once

#include "compiler/driver/compilation.h"

#include <QObject>
#include <QStringList>
#include <deque>
#include <set>
#include <string>

namespace howdah::views {

class Document;
class DocumentSet;

/// The path under which the document is compiled, which `__FILE__` gives.
std::string compiledPathOf(const Document& document);
driver::Source sourceOf(const Document& document);

/// Showing a document makes it the entry, unless it is a file of a program that is open.
class Program : public QObject {
    Q_OBJECT

public:
    explicit Program(DocumentSet& documents);

    /// Null only while there are no documents.
    Document* entry() const { return recent.empty() ? nullptr : recent.front().document; }
    /// Also shows it, unless the shown document is one of its files.
    void setEntry(Document& document);

    /// Makes a recovered document part of its program again, and opens the entry if need be.
    void rejoin(Document& document);

    // The rest needs an entry.

    /// As `--include`. They are remembered for an entry that has a file.
    const QStringList& includeFolders() const { return recent.front().includeFolders; }
    void setIncludeFolders(const QStringList& folders);
    /// With the folders, and the text of each tab in place of its file.
    driver::CompileOptions compileOptions(const passes::PipelineOptions& pipeline) const;

    /// The paths of the files that the entry leads to, as the build finds them.
    void setIncludedFiles(std::set<std::string> paths);
    bool contains(const Document& document) const;
    /// Shows an included file's tab, opening it if need be. Null on failure, with why in `error`.
    Document* show(const syntax::SourceFile& file, QString& error);

Q_SIGNALS:
    void entryChanged();
    /// The text of one of its files is being typed.
    void edited();
    /// Something else that is compiled has changed.
    void inputChanged();

private:
    struct Entry {
        Document* document = nullptr;
        QStringList includeFolders;
        std::set<std::string> includedFiles;

        /// Whether the document may stand in for one of the program's files.
        bool mayInclude(const Document& other) const;
        bool contains(const Document& other) const;
    };

    void watch(Document* document);
    void noteEdit(Document& document);
    void followCurrent();
    std::deque<Entry>::iterator entryOf(Document& document);
    void bringForward(Document& document);
    void forget(Document* document);

    DocumentSet& documents;
    std::deque<Entry> recent; ///< The documents that have been the entry, the latest first.
};

} // namespace howdah::views
