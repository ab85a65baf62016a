// Reads the front end's test inputs, and compares dumps with the recorded ones.
#pragma once

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QString>
#include <QTest>
#include <string>

namespace howdah::syntax {

inline QString sourcePath(const QString& relative) {
    return QDir(qEnvironmentVariable("HOWDAH_SOURCE_DIR")).filePath(relative);
}

inline QFileInfoList filesIn(const QString& folder, const QString& pattern) {
    return QDir(sourcePath(folder)).entryInfoList({pattern}, QDir::Files, QDir::Name);
}

inline QString readText(const QString& path) {
    QFile file(path);
    if (!file.open(QFile::ReadOnly)) {
        qFatal("Cannot read %s", qPrintable(path));
    }
    return QString::fromUtf8(file.readAll());
}

// With HOWDAH_REGENERATE set, records the dump instead.
inline void compareWithDump(const QString& path, const std::string& dump) {
    if (qEnvironmentVariableIsSet("HOWDAH_REGENERATE")) {
        QFile file(path);
        QVERIFY(file.open(QFile::WriteOnly));
        file.write(QByteArray::fromStdString(dump));
    }
    QCOMPARE(QString::fromStdString(dump).split('\n'), readText(path).split('\n'));
}

} // namespace howdah::syntax
