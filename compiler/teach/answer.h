// Reads the answer to a lesson's question from a real run of its program.
#pragma once

#include "compiler/teach/lesson.h"
#include "compiler/triage/investigation.h"

#include <optional>

namespace howdah::teach {

struct Answer {
    std::string value;
    std::string error;          ///< Why the run gives none, as a sentence.
    std::optional<size_t> step; ///< Where the heap shows it.
    int tolerance = 0;          ///< How far off a guessed number may be.

    /// White space and quotes around the guess do not matter.
    bool accepts(std::string_view guess) const;
};

/// `source` is the lesson's program as it is now, which the student may have edited.
Answer answerOf(const Lesson& lesson, const driver::Source& source, const triage::Limits& limits,
                const driver::Cancellation& cancellation = {});

} // namespace howdah::teach
