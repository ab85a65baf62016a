// Seeks by applying or undoing changes, and searches the steps.
#include "compiler/teach/timeline.h"

#include <algorithm>

namespace howdah::teach {

Timeline::Timeline(Recording recording) : recorded(std::move(recording)) {
    // Going to the end once makes room for every node, so that no later jump allocates.
    seek(lastPosition());
    seek(0);
}

std::string_view Timeline::outputSoFar() const {
    return std::string_view(recorded.output).substr(0, recorded.steps[step].outputEnd);
}

void Timeline::seek(size_t position) {
    step = std::min(position, lastPosition());
    const size_t wanted = recorded.steps[step].changesEnd;
    while (applied < wanted) {
        current.apply(recorded.changes[applied++]);
    }
    while (applied > wanted) {
        current.apply(recorded.changes[--applied]);
    }
}

template <typename Test>
std::optional<size_t> Timeline::search(size_t from, Direction direction, Test test) const {
    // Going back from step 0 wraps round to a position past the end.
    const auto stride = static_cast<size_t>(static_cast<ptrdiff_t>(direction));
    for (size_t position = from + stride; position < recorded.steps.size(); position += stride) {
        if (test(position)) {
            return position;
        }
    }
    return std::nullopt;
}

size_t Timeline::nextStatement(Direction direction) const {
    return search(step, direction, [this](size_t at) { return recorded.steps[at].endsStatement; })
        .value_or(direction == Direction::Back ? 0 : lastPosition());
}

size_t Timeline::nextEvent(Direction direction) const {
    return search(step, direction, [this](size_t at) { return recorded.steps[at].countsSomething; })
        .value_or(direction == Direction::Back ? 0 : lastPosition());
}

std::optional<size_t> Timeline::nextEventOf(NodeId block, Direction direction) const {
    return search(step, direction, [&](size_t at) {
        return std::ranges::count(recorded.eventsOf(at), block, &Event::node) != 0;
    });
}

std::optional<size_t> Timeline::nextOnLine(uint32_t file, uint32_t line) const {
    const auto isOnLine = [&](size_t at) {
        const ir::Instruction* instruction = recorded.index->find(recorded.steps[at].instruction);
        return instruction && instruction->op != ir::Op::Jump && instruction->line == line &&
               instruction->span.file == file;
    };
    std::optional<size_t> found = search(step, Direction::Forward, isOnLine);
    found = found ? found : search(0, Direction::Forward, isOnLine);
    if (!found) {
        return std::nullopt;
    }
    return search(*found - 1, Direction::Forward,
                  [this](size_t at) { return recorded.steps[at].endsStatement; });
}

} // namespace howdah::teach
