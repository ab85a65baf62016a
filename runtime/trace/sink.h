// Where a report or a trace is written.
#pragma once

namespace howdah::runtime {

/// Opens the path or `fd:N` that the environment variable holds. It gives -1 if the variable is not
/// set, or after saying on stderr why the place cannot be used.
int openSink(const char* variable);

} // namespace howdah::runtime
