// The workbench program: `howdah [FILE]`.
#include "views/models/workspace.h"
#include "views/widgets/workbench_style.h"
#include "views/window/main_window.h"
#include "views/window/process.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>
#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

namespace {

/// `--help` and `--version` must work without a display, which QApplication insists on.
bool asksOnlyForText(std::span<char*> arguments) {
    return std::ranges::any_of(arguments.subspan(1), [](std::string_view argument) {
        return argument == "-h" || argument == "--help" || argument == "-v" ||
               argument == "--version";
    });
}

} // namespace

int main(int argumentCount, char** arguments) {
    const std::unique_ptr<QCoreApplication> application =
        asksOnlyForText({arguments, static_cast<size_t>(argumentCount)})
            ? std::make_unique<QCoreApplication>(argumentCount, arguments)
            : std::make_unique<QApplication>(argumentCount, arguments);
    QCoreApplication::setOrganizationName("howdah");
    QCoreApplication::setApplicationName("howdah");
    QCoreApplication::setApplicationVersion(HOWDAH_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QObject::tr("A workbench for a PHP-to-native compiler and its reference counts."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE",
        QObject::tr("PHP, IR text (.hir), a case (.howdah) or a bug report (.md, .txt, .phpt)."),
        "[FILE]");
    parser.process(*application);

    QApplication::setStyle(new howdah::views::WorkbenchStyle);
    howdah::views::Workspace workspace;
    howdah::views::MainWindow window(workspace);
    window.show();
    // A file that cannot be opened shows a message, during which signals must already be handled.
    QTimer::singleShot(0, &window, [&] {
        for (const QString& path : parser.positionalArguments()) {
            window.openFile(path);
        }
    });
    return howdah::views::runUntilClosed(window);
}
