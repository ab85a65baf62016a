// A running program with a pipe from each of its output streams.
#pragma once

#include "compiler/driver/files.h"
#include "compiler/driver/run.h"

#include <array>
#include <sys/types.h>

namespace howdah::driver {

class ChildProcess {
public:
    /// The child is killed if the calling thread ends first.
    ChildProcess(const std::string& path, const RunOptions& options);
    ~ChildProcess();

    /// Why it did not start, as a sentence; empty if it did.
    const std::string& error() const { return failure; }

    /// The reading end, by Stream. The reader closes it at the end of the stream.
    std::array<Descriptor, 2> outputs;

    /// The status as `waitpid` gives it, once the child has ended.
    std::optional<int> poll();
    void kill();

private:
    pid_t process = -1;
    std::string failure;
};

} // namespace howdah::driver
