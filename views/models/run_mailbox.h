// Output that a program has written and the GUI thread has not yet taken.
#pragma once

#include "views/models/run.h"

#include <atomic>
#include <mutex>

namespace howdah::views {

class RunMailbox {
public:
    /// For the thread that runs the program. The heap report is left out: it would bury the output,
    /// and the other panes show it better.
    void post(driver::Stream stream, std::string_view bytes);
    /// What has arrived since the last call.
    std::vector<OutputChunk> take();
    /// Once the program has ended, passes on what was held back and gives all its standard output.
    std::string close();

    std::atomic<bool> hasStarted = false;

private:
    void flushErrorLine();
    void append(driver::Stream stream, std::string_view bytes);

    std::string errorLine; ///< Held until it is whole, to be told from the report.
    std::mutex mutex;
    std::vector<OutputChunk> chunks;
    std::string standardOutput;
};

} // namespace howdah::views
