// Compiles, runs with the step recording on, and reads it.
#include "compiler/teach/record.h"

#include "compiler/driver/scratch_folder.h"

#include <fmt/core.h>
#include <fstream>

namespace howdah::teach {

RecordedRun recordRun(driver::Source source, driver::CompileOptions options, driver::RunOptions run,
                      triage::Limits limits, const driver::Cancellation& cancellation) {
    options.keepSyntax = true;
    options.pipeline.optimize = false;
    options.pipeline.record = false;
    const auto compilation = driver::compile(std::move(source), options, cancellation);
    if (!compilation->canGenerateCode()) {
        return {.error = "The program does not compile, so there is no run to step through."};
    }
    const driver::ScratchFolder scratch;
    const std::string path = scratch.pathOf("steps");
    std::string output;
    run.onOutput = [&output](driver::Stream stream, std::string_view bytes) {
        output += stream == driver::Stream::Output ? bytes : "";
    };
    run.writableFolders.push_back(scratch.path());
    run.environment.push_back(fmt::format("{}={}", abi::stepsVariable, path));
    // The whole recording is kept in memory.
    constexpr uint64_t largestRecording = uint64_t{256} << 20;
    limits.traceBytes =
        limits.traceBytes == 0 ? largestRecording : std::min(limits.traceBytes, largestRecording);

    RecordedRun result{
        .investigation = triage::investigate(
            *compilation, {.optimization = backend::Optimization::O0}, run, limits, cancellation)};
    if (result.investigation.run.ending == driver::RunResult::Ending::NotStarted) {
        result.error = result.investigation.run.error;
        return result;
    }
    std::ifstream text(path, std::ios::binary);
    Recording recording = readRecording(text, compilation);
    recording.output = std::move(output);
    result.error = recording.error;
    if (result.error.empty()) {
        result.timeline = std::make_shared<Timeline>(std::move(recording));
    }
    return result;
}

} // namespace howdah::teach
