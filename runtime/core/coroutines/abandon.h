// Unwinds a generator or fiber that will never be resumed.
#pragma once

namespace howdah::runtime {

/// Puts an exception in flight that no `catch` matches but that runs `finally` blocks.
void beginAbandoning() noexcept;

/// Drops that exception, if it is the one in flight.
void endAbandoning() noexcept;

} // namespace howdah::runtime
