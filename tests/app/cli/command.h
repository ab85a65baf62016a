// Runs `howdahc`, or a program that it built, for a test.
#pragma once

#include <QByteArray>
#include <QProcess>
#include <QString>
#include <QStringList>

namespace howdah::tests {

struct Outcome {
    int status = -1; ///< -1 if it crashed, hung or did not start.
    QByteArray output;
    QByteArray errors;
};

inline Outcome runCommand(const QString& program, const QStringList& arguments,
                          const QString& folder, const QByteArray& input = {}) {
    constexpr int limitMilliseconds = 600'000;
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool hasExited =
        process.waitForFinished(limitMilliseconds) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

inline QString compilerPath() {
    return qEnvironmentVariable("HOWDAH_BINARY_DIR") + "/bin/howdahc";
}

} // namespace howdah::tests
