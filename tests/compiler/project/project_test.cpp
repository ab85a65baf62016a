// Builds programs of several files in a scratch folder, and runs them.
#include "compiler/driver/files.h"
#include "compiler/driver/run.h"
#include "compiler/driver/scratch_folder.h"

#include <QTest>
#include <filesystem>
#include <map>

using namespace howdah;

namespace {

class Project {
public:
    explicit Project(const std::map<std::string, std::string>& files) {
        for (const auto& [name, text] : files) {
            const std::filesystem::path path = folder.pathOf(name);
            std::filesystem::create_directories(path.parent_path());
            driver::writeFile(path, name.ends_with(".php") ? "<?php " + text : text);
        }
    }

    std::shared_ptr<const driver::Compilation> compile(const std::string& included = {}) const {
        driver::CompileOptions options;
        if (!included.empty()) {
            options.includeFolders = {folder.pathOf(included)};
        }
        const driver::ReadResult read = driver::readSource(folder.pathOf("main.php"));
        return driver::compile(read.source.value_or(driver::Source()), options);
    }

    QString run(const std::string& included = {}) const {
        std::string output;
        const auto collect = [&](driver::Stream stream, std::string_view bytes) {
            output += stream == driver::Stream::Output ? bytes : "";
        };
        const driver::RunResult result = driver::buildAndRun(
            *compile(included), {.optimization = backend::Optimization::O0, .heapDebug = true},
            {.workingFolder = folder.path(), .onOutput = collect});
        const bool losesBlocks = result.heap && result.heap->lostBlocks > 0;
        return QString::fromStdString(output + result.error +
                                      (losesBlocks ? " and lost blocks" : ""))
            .remove(QString::fromStdString(folder.path() + "/"));
    }

    QString compiledFiles() const {
        const auto compilation = compile();
        QStringList names;
        for (uint32_t file = 0; file < compilation->sources.size(); ++file) {
            names << std::filesystem::path(compilation->sources.file(file).path()).stem().c_str();
        }
        names.sort();
        return names.join(' ');
    }

private:
    driver::ScratchFolder folder;
};

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sharesTheScopeAndIncludesOnce() {
        const Project project({
            {"main.php",
             "define('LIB', dirname(__FILE__) . '/lib');"
             "function f() { $n = 1; echo require LIB . '/bump.php', $n, $made; } f();"
             "require_once 'lib/once.php'; echo (include_once './lib/../lib/once.php'), g();"
             "echo isset($made) ? 'leaked' : '.';"},
            {"lib/bump.php", "$n++; $made = str_repeat('m', 2); return 'r';"},
            {"lib/once.php", "echo 'once'; function g() { return basename(__FILE__); }"},
        });
        QCOMPARE(project.run(), "r2mmonce1once.php.");
    }

    void followsTheIncludePath() {
        const Project project({
            {"main.php", "set_include_path(get_include_path() . PATH_SEPARATOR . __DIR__ . '/far');"
                         "require 'found.php';"},
            {"far/found.php", "echo 'found';"},
        });
        QCOMPARE(project.run(), "found");
    }

    void findsWhatAnAutoloaderWillAskFor() {
        const Project project({
            {"main.php",
             "spl_autoload_register(fn($class) => require __DIR__ . \"/src/$class.php\");"
             "echo Cart::total();"},
            {"src/Cart.php", "class Cart extends Base {}"},
            {"src/Base.php", "class Base { static function total() { return 7; } }"},
            {"src/Unused.php", "class Unused {}"},
        });
        QCOMPARE(project.run(), "7");
        QCOMPARE(project.compiledFiles(), "Base Cart main");
    }

    void namesTheOptionForAFileThatIsNotCompiledIn() {
        const Project project({
            {"main.php", "require strrev('php.a/snigulp');"},
            {"plugins/a.php", "echo 'plugin';"},
        });
        const QString refusal = project.run();
        QVERIFY2(refusal.contains("plugins/a.php") && refusal.contains("--include"),
                 qPrintable(refusal));
        QCOMPARE(project.run("plugins"), "plugin");
    }

    void reportsAnErrorOnlyWhenItsFileIsIncluded() {
        const Project project({
            {"main.php", "echo 'start '; try { require 'bad.php'; }"
                         "catch (ParseError $e) { echo $e->getFile(), $e->getLine(); }"},
            {"bad.php", "\n$a = ;"},
        });
        QCOMPARE(project.run(), "start bad.php2");
    }

    void readsComposersRules() {
        const Project project({
            {"main.php",
             "require __DIR__ . '/vendor/autoload.php'; echo Shop\\Till::ring(), helper();"},
            {"composer.json", R"({"autoload": {"psr-4": {"Shop\\": "src/"}}})"},
            {"src/Till.php", "namespace Shop; class Till { static function ring() {"
                             " return \\Acme\\Text\\Pad::NAME . \\Legacy::NAME; } }"},
            {"vendor/composer/installed.json", R"({"packages": [{"name": "acme/text", "autoload": {
                "psr-4": {"Acme\\Text\\": ["src"]}, "classmap": ["old"], "files": ["help.php"]}}]})"},
            {"vendor/autoload.php",
             "function load($path) { require __DIR__[0] . substr(__DIR__, 1) . \"/$path.ph\" . chr(112); }"
             "spl_autoload_register(fn($class) => load(['Shop\\Till' => '../src/Till', 'Legacy' =>"
             " 'acme/text/old/misc', 'Acme\\Text\\Pad' => 'acme/text/src/Pad'][$class]));"
             "load('acme/text/help');"},
            {"vendor/acme/text/src/Pad.php",
             "namespace Acme\\Text; class Pad { const NAME = 'pad'; }"},
            {"vendor/acme/text/src/Unused.php", "namespace Acme\\Text; class Unused {}"},
            {"vendor/acme/text/old/misc.php", "class Legacy { const NAME = 'old'; }"},
            {"vendor/acme/text/help.php", "function helper() { return '!'; }"},
        });
        QCOMPARE(project.run(), "padold!");
        QCOMPARE(project.compiledFiles(), "Pad Till autoload help main misc");
    }

    void takesTheNamespaceOfAComputedClassName() {
        const Project project({
            {"main.php", R"(require 'vendor/autoload.php'; sprintf('Acme\Rule\%sRule', $argc);
                            echo Composer\InstalledVersions::class;)"},
            {"vendor/autoload.php", ""},
            {"vendor/composer/InstalledVersions.php", ""},
            {"vendor/composer/installed.json",
             R"([{"name": "acme/text", "autoload": {"psr-4": {"Acme\\": "src"}}}])"},
            {"vendor/acme/text/src/Rule/RedRule.php", ""},
            {"vendor/acme/text/src/Unused.php", ""},
        });
        QCOMPARE(project.compiledFiles(), "InstalledVersions RedRule autoload main");
    }

    void namesADamagedManifest() {
        const Project project({{"main.php", "require 'vendor/autoload.php';"},
                               {"vendor/autoload.php", ""},
                               {"vendor/composer/installed.json", "{\"packages\": ["}});
        const auto compilation = project.compile();
        QVERIFY(compilation->diagnostics.hasErrors());
        QVERIFY(compilation->diagnostics.firstError()->message.find("installed.json") !=
                std::string::npos);
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
