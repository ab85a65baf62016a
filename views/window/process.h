// The life of the window's process, from its first event to an exit that leaves nothing behind.
#pragma once

namespace howdah::views {

class MainWindow;

/// Handles events until the window closes or a signal asks the process to end, which keeps unsaved
/// edits for the next start. Gives the exit status; if a thread is stuck, it exits instead.
int runUntilClosed(MainWindow& window);

} // namespace howdah::views
