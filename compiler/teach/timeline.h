// A position in a recording that moves forward and back.
#pragma once

#include "compiler/teach/state.h"

#include <optional>

namespace howdah::teach {

enum class Direction : int8_t { Back = -1, Forward = 1 };

class Timeline {
public:
    /// The recording has steps. It starts at step 0.
    explicit Timeline(Recording recording);

    /// The contents of its changes are the timeline's own; their nodes and indexes are stable.
    const Recording& recording() const { return recorded; }
    const State& state() const { return current; }
    size_t position() const { return step; }
    size_t lastPosition() const { return recorded.steps.size() - 1; }
    std::string_view outputSoFar() const;
    const std::string& text(uint32_t index) const { return recorded.texts[index]; }

    /// Its time is linear in the changes on the way.
    void seek(size_t position);

    // Each gives the nearest such step, or else the first or last of the run.
    size_t nextStatement(Direction direction) const;
    size_t nextEvent(Direction direction) const;

    // Each gives nothing if the run has no such step.
    std::optional<size_t> nextEventOf(NodeId block, Direction direction) const;
    /// The next end of a statement on the line, from the start of the run if none follows.
    std::optional<size_t> nextOnLine(uint32_t file, uint32_t line) const;

private:
    template <typename Test>
    std::optional<size_t> search(size_t from, Direction direction, Test test) const;

    Recording recorded;
    State current;
    size_t step = 0;
    size_t applied = 0;
};

} // namespace howdah::teach
