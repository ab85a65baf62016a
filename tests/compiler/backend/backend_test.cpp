// Tests compiling in units: reuse, threads, inlining, huge functions and the cache on disk.
#include "compiler/driver/disk_cache.h"
#include "compiler/driver/files.h"
#include "compiler/driver/run.h"
#include "compiler/driver/scratch_folder.h"

#include <QTest>

using namespace howdah;
namespace fs = std::filesystem;

namespace {

const backend::CodeOptions quick{.optimization = backend::Optimization::O0};
const backend::CodeOptions optimized{.optimization = backend::Optimization::O2};

std::shared_ptr<const driver::Compilation> compilePhp(const std::string& text) {
    return driver::compile({"test.php", "<?php\n" + text}, {});
}

/// Each copy has its number in place of `#`.
std::string repeated(int count, const QString& text) {
    std::string copies;
    for (int number = 1; number <= count; ++number) {
        copies += QString(text).replace('#', QString::number(number)).toStdString();
    }
    return copies;
}

/// The last function leaks a cycle, and prints the line that it is on.
std::string manyFunctions(const std::string& edit = "") {
    return "function first($text) {\n" + edit + "return $text; }\n" +
           repeated(
               40,
               "function step#($text) { $end = fn() => '#'; return \"$text[0]{$end()}\" . [1, #][1]; }\n") +
           "class Node { public $self; } function last() { $error = new Error; $cycle = new Node; $cycle->self = $cycle; echo $error->getLine(); }\n"
           "$text = first('a');\n" +
           repeated(40, "$text = step#($text);") + "echo $text, ' '; last();";
}

std::string contentsOf(const fs::path& path) {
    std::string contents;
    driver::readFile(path, size_t{1} << 30, contents);
    return contents;
}

struct Built {
    driver::Reuse reuse;
    std::string executable;
};

Built build(const driver::Compilation& compilation, const backend::CodeOptions& code,
            const driver::BuildAids& aids, const driver::Cancellation& cancellation = {}) {
    const driver::ScratchFolder scratch;
    const driver::BuildResult result =
        driver::buildExecutable(compilation, code, scratch.pathOf("program"),
                                driver::Linkage::Standalone, cancellation, aids);
    return {result.reuse, contentsOf(scratch.pathOf("program"))};
}

struct Ran {
    std::string output;
    driver::RunResult result;
};

Ran run(const driver::Compilation& compilation, const backend::CodeOptions& code,
        driver::BuildAids aids = {}) {
    Ran ran;
    const auto collect = [&ran](driver::Stream stream, std::string_view bytes) {
        ran.output += stream == driver::Stream::Output ? bytes : "";
    };
    ran.result = driver::buildAndRun(
        compilation, code,
        {.timeLimit = std::chrono::seconds(30), .build = std::move(aids), .onOutput = collect});
    return ran;
}

std::vector<ir::InstructionId> idsOf(const backend::Listing& listing) {
    std::vector<ir::InstructionId> ids;
    std::ranges::transform(listing.lines, std::back_inserter(ids), &backend::CodeLine::instruction);
    return ids;
}

std::string textOf(const backend::Listing& listing, uint32_t function) {
    std::string text;
    for (const backend::CodeLine& line : listing.lines) {
        text += line.function == function ? line.text + "\n" : "";
    }
    return text;
}

driver::CodeCache::Entry entryOf(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

} // namespace

class BackendTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void editRecompilesLittle_data() {
        QTest::addColumn<bool>("isOptimized");
        QTest::newRow("traced") << false;
        QTest::newRow("optimized") << true;
    }

    void editRecompilesLittle() {
        QFETCH(bool, isOptimized);
        backend::CodeOptions code = isOptimized ? optimized : quick;
        (isOptimized ? code.heapDebug : code.trace) = true;
        const driver::BuildAids aids{.cache = std::make_shared<driver::MemoryCache>(),
                                     .threads = 3};
        QCOMPARE(build(*compilePhp(manyFunctions()), code, aids).reuse.reused, 0U);

        const auto edited = compilePhp(manyFunctions(
            "return added(strtoupper($text), [7, 'new']); }\nfunction added($text) {\n"));
        const Built again = build(*edited, code, aids);
        QVERIFY(again.reuse.reused > again.reuse.functions / 2);
        QVERIFY(again.reuse.reused < again.reuse.functions);
        QVERIFY(!again.executable.empty());
        QVERIFY(again.executable == build(*edited, code, {.threads = 1}).executable);

        const Ran ran = run(*edited, code, aids);
        QCOMPARE(ran.output, "A4040 46");
        QVERIFY(ran.result.heap && ran.result.heap->sites.size() == 1);
        QCOMPARE(ran.result.heap->sites[0].line, 46U);
        QCOMPARE(edited->sources.text(ran.result.heap->sites[0].span), "new Node");
    }

    void reusedListingsHaveTheNewIds() {
        const driver::BuildAids aids{.cache = std::make_shared<driver::MemoryCache>()};
        driver::generateListings(*compilePhp(manyFunctions()), quick, {}, {}, aids);
        const auto edited = compilePhp(manyFunctions("echo $text;\n"));
        const auto reused = driver::generateListings(*edited, quick, {}, {}, aids);
        const auto fresh = driver::generateListings(*edited, quick);
        QVERIFY(reused->reuse.reused > reused->reuse.functions / 2);
        QVERIFY(reused->assembly.text() == fresh->assembly.text());
        QVERIFY(idsOf(reused->assembly) == idsOf(fresh->assembly));
        QVERIFY(idsOf(reused->llvm) == idsOf(fresh->llvm));
    }

    void oneFunctionIsListedFirst() {
        const driver::BuildAids aids{.cache = std::make_shared<driver::MemoryCache>()};
        const auto compilation = compilePhp(manyFunctions());
        const auto first =
            driver::generateListings(*compilation, quick, {.function = 30}, {}, aids);
        const auto whole = driver::generateListings(*compilation, quick, {}, {}, aids);
        QVERIFY(!textOf(first->assembly, 30).empty());
        QCOMPARE(textOf(first->llvm, 30), textOf(whole->llvm, 30));
        QVERIFY(first->reuse.functions < whole->reuse.functions / 2);
        QCOMPARE(whole->reuse.reused, first->reuse.functions);
    }

    void smallFunctionsAreInlinedAcrossUnits() {
        const driver::CompileOptions withoutOwnInlining{.pipeline = {.disabledPasses = {"inline"}}};
        const auto compilation = driver::compile(
            {"test.php",
             "<?php function mix(int $n): int { return $n ^ 12345; }\n"
             "$sum = 0; for ($i = 0; $i < $argc; $i++) { $sum = mix($sum | $i); } echo $sum;"},
            withoutOwnInlining);
        const auto listings = driver::generateListings(*compilation, optimized, {.function = 0});
        QCOMPARE(listings->reuse.functions, 1U);
        QVERIFY(textOf(listings->llvm, 0).find("12345") == std::string::npos);
        QVERIFY(textOf(listings->optimizedLlvm, 0).find("12345") != std::string::npos);
    }

    void hugeFunctionsRunAsWhenWhole_data() {
        QTest::addColumn<QString>("loops");
        QTest::newRow("values and exits") << R"(
            $real = 0.5; $alias = &$list;
            foreach ([3, 'x', 5] as $key => $item) {
                for ($i = 0; $i < 4; $i++) {
                    try { $real += intdiv($seed + $i, $key); $alias[] = $item . tag(twice($i)); }
                    catch (Error $error) { $sum += $error->getLine(); continue 2; }
                    finally { $seed++; }
                    if (count($list) > 6) { break 2; }
                }
            }
            if ($sum % 2 == 1 || $seed > 0) { goto inside; }
            again: $sum += 7; inside: $sum *= 2;
            if ($sum < 100000) { goto again; }
            yield "$real $seed $key $i";
            for ($i = 0; $i < 3; $i++) { $list[] = "$sum" . (yield $i); }
            while (true) { if (++$sum % 9 == 0) { yield implode(',', $list); return; } })";
        QTest::newRow("one huge loop") << QString::fromStdString(
            "for ($i = 0; $i < 5; $i++) {" +
            repeated(
                400,
                "if ($sum % 5 == # % 5) { $list[# % 9] = $sum; if ($i == 3) { continue; } } else { $sum += $seed * #; }\n") +
            "yield $sum; } yield implode(',', $list);");
    }

    void hugeFunctionsRunAsWhenWhole() {
        QFETCH(QString, loops);
        const auto compilation = compilePhp(
            "function twice($n) { return $n * 2; } function tag($n) { return \"<$n>\"; }\n"
            "function huge($seed) { $sum = 1; $list = [];\n" +
            repeated(500, "$sum = ($sum * 31 + strlen(\"#$seed\")) % 1009;\n") +
            loops.toStdString() + "}\nforeach (huge($argc) as $value) { echo $value, ';'; }");
        backend::CodeOptions code = optimized;
        code.heapDebug = code.debugInfo = true;
        const driver::BuildAids aids{.cache = std::make_shared<driver::MemoryCache>()};
        QVERIFY(build(*compilation, code, aids).executable.find("php.huge.body..loop2") !=
                std::string::npos);
        QCOMPARE(driver::generateListings(*compilation, optimized,
                                          {.optimizedLlvm = false, .assembly = false})
                     ->error,
                 "");
        const Ran divided = run(*compilation, code, aids);
        QCOMPARE(divided.result.sentence(), "Exited with status 0.");
        QCOMPARE(divided.output, run(*compilation, quick).output);
        QVERIFY(divided.result.heap && divided.result.heap->isClean());
    }

    // The first part makes `$limit` and is the only one to read it, but it returns in between.
    void valuesOutlastThePartThatMadeThem() {
        const auto compilation = compilePhp(
            "function huge(int $seed) { $sum = 1; for ($round = 0; $round < 2; $round++) {\n"
            "$limit = ($sum + $seed) % 3 + 2; for ($i = 0; $i < $limit; $i++) {\n" +
            repeated(3000, "$sum = crc32(\"$sum-#\") % 100003;\n") +
            "} } return $sum; } echo array_map('huge', [$argc])[0];");
        backend::CodeOptions named = quick;
        named.debugInfo = true;
        QVERIFY(build(*compilation, named, {}).executable.find("php.huge..part2") !=
                std::string::npos);
        QCOMPARE(run(*compilation, quick).output, "77350");
    }

    void onlyFunctionsThatCannotRunAreLeftOut() {
        const std::string functions =
            "function unused() { return helper(); } function helper() { return rand(); }\n";
        QCOMPARE(build(*compilePhp(functions + "echo 1;"), quick, {}).reuse.functions, 1U);
        QCOMPARE(build(*compilePhp(functions + "echo helper();"), quick, {}).reuse.functions, 2U);
        QCOMPARE(run(*compilePhp(functions + "echo gettype(strrev('desunu')());"), quick).output,
                 "integer");
    }

    void progressEndsAndCancellingLeavesNothingBehind() {
        const auto compilation = compilePhp(manyFunctions());
        const driver::Cancellation stop;
        std::vector<driver::Progress> seen;
        driver::BuildAids aids{.cache = std::make_shared<driver::MemoryCache>(), .threads = 2};
        aids.onProgress = [&](const driver::Progress& progress) {
            seen.push_back(progress);
            if (progress.done > 0) {
                stop.cancel();
            }
        };
        QVERIFY(build(*compilation, optimized, aids, stop).executable.empty());
        QVERIFY(seen.back().done < seen.back().total);

        seen.clear();
        QVERIFY(build(*compilation, optimized, aids).executable ==
                build(*compilation, optimized, {}).executable);
        QCOMPARE(seen.back().phase, driver::Progress::Phase::Linking);
        seen.pop_back();
        QVERIFY(std::ranges::is_sorted(seen, {}, &driver::Progress::done));
        QCOMPARE(seen.back().done, seen.back().total);
    }

    void memoryCacheDropsWhatIsUnusedLongest() {
        driver::MemoryCache cache(8);
        cache.store("first", entryOf("1111"));
        cache.store("second", entryOf("2222"));
        QVERIFY(cache.find("first"));
        cache.store("third", entryOf("3333"));
        QVERIFY(cache.find("first") && !cache.find("second") && cache.find("third"));
    }

    void diskCacheReadsItsFirstFormat() {
        const std::string sample = "howdah code 1 207371370613d657d6ea2e2d1544d018\nsome\ncode";
        QCOMPARE(driver::wrapCacheEntry("key", "some\ncode"), sample);
        QVERIFY(driver::unwrapCacheEntry("key", sample));
        QVERIFY(!driver::unwrapCacheEntry("another key", sample));
        for (size_t length = 0; length < sample.size(); ++length) {
            std::string damaged = sample;
            damaged[length] ^= 1;
            QVERIFY(!driver::unwrapCacheEntry("key", damaged));
            QVERIFY(!driver::unwrapCacheEntry("key", sample.substr(0, length)));
        }
    }

    void diskCacheStaysWithinItsSize() {
        constexpr size_t maximumBytes = 64'000;
        const driver::ScratchFolder scratch;
        {
            driver::DiskCache cache(scratch.pathOf("cache"), maximumBytes);
            for (int number = 0; number < 200; ++number) {
                cache.store(std::to_string(number), entryOf(std::string(1000, 'x')));
            }
        }
        size_t bytes = 0;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch.path())) {
            bytes += entry.is_regular_file() ? entry.file_size() : 0;
        }
        QVERIFY(bytes > maximumBytes / 2 && bytes <= maximumBytes);
    }

    void diskCacheNeedsAPrivateFolder() {
        const driver::ScratchFolder scratch;
        const auto keepsEntry = [](const std::string& folder) {
            driver::DiskCache(folder).store("key", entryOf("code"));
            return driver::DiskCache(folder).find("key") != nullptr;
        };
        QVERIFY(keepsEntry(scratch.pathOf("cache")));
        fs::permissions(scratch.pathOf("cache"), fs::perms::all);
        QVERIFY(!keepsEntry(scratch.pathOf("cache")));
        driver::writeFile(scratch.pathOf("file"), "");
        QVERIFY(!keepsEntry(scratch.pathOf("file/cache")));
    }
};

QTEST_GUILESS_MAIN(BackendTest)
#include "backend_test.moc"
