// The file that holds one document's unsaved text: a line of JSON, the text, and the edits since.
#pragma once

#include <QByteArray>
#include <QFile>
#include <memory>

namespace howdah::views {

class Document;

/// An edit costs one short write, so it can be made before the keystroke is handled any further.
/// Nothing waits for the disk: the kernel keeps what a killed process wrote.
class RecoveryCopy {
public:
    explicit RecoveryCopy(const QString& path) : file(path) {}

    /// Null for a copy that is damaged or of a newer version. An edit that was cut short is left
    /// out.
    static std::unique_ptr<Document> read(const QString& path);

    /// False if the document's text could not be stored.
    bool update(const Document& document);
    void remove() { file.remove(); }

private:
    bool rewrite(const QByteArray& newHeader, const QByteArray& newText);
    bool appendEdit(const QByteArray& newText);

    QFile file; ///< Open while it holds `header` and `text`.
    QByteArray header;
    QByteArray text;
};

} // namespace howdah::views
