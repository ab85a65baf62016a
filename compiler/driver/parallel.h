// Spreads independent pieces of work over the processor's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace howdah::driver {

/// Calls `work` once for each index below `count`, starting them in order, and waits for all. It
/// uses the calling thread and others with large stacks: `threads` in all, or with 0 one for each
/// core that this process may use. It passes on what any of them throws.
void runInParallel(size_t count, unsigned threads, const std::function<void(size_t)>& work);

} // namespace howdah::driver
