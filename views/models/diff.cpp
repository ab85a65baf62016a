// Matches lines by key, and keeps the longest run of matches that stay in order.
#include "views/models/diff.h"

#include <algorithm>
#include <cctype>
#include <unordered_map>

namespace howdah::views {
namespace {

constexpr size_t unmatched = SIZE_MAX;

/// LLVM numbers its unnamed values, labels and metadata afresh each time it prints.
std::string withoutNumbering(std::string_view text) {
    std::string result;
    bool isInNumber = true;
    for (const char character : text.substr(0, text.find("  ;"))) {
        if (isInNumber && std::isdigit(static_cast<unsigned char>(character))) {
            continue;
        }
        isInNumber = character == '%' || character == '!' || character == '#';
        result += character;
    }
    return result;
}

std::string identityOf(const Line& line, Language language) {
    if (language != Language::Ir) {
        return std::to_string(line.instruction) + ' ' + withoutNumbering(line.text);
    }
    switch (line.kind) {
    case Line::Kind::Instruction:
        return std::to_string(line.instruction);
    case Line::Kind::Label:
        return '^' + std::to_string(line.block.index);
    case Line::Kind::Variable:
        return line.text.substr(0, line.text.find_first_of(": ", line.text.find('$')));
    default:
        return line.kind == Line::Kind::FunctionBegin ? "begin" : "end";
    }
}

/// Placing ownership leads most unwind edges through new cleanup, which changes nothing in the op.
std::string withoutUnwindTarget(const Line& line) {
    const auto unwind = std::ranges::find_if(line.targets, &ir::BlockMention::isUnwind);
    return unwind == line.targets.end()
               ? line.text
               : std::string(line.text).erase(unwind->begin, unwind->end - unwind->begin);
}

/// For each line after, the index of the line before with its identity. Repeats pair up in order.
std::vector<size_t> findCounterparts(const std::vector<Line>& before,
                                     const std::vector<Line>& after, Language language) {
    std::unordered_map<std::string, size_t> first(before.size());
    std::vector<size_t> nextAlike(before.size());
    for (size_t index = before.size(); index-- > 0;) {
        size_t& head =
            first.try_emplace(identityOf(before[index], language), unmatched).first->second;
        nextAlike[index] = std::exchange(head, index);
    }
    std::vector<size_t> counterparts(after.size(), unmatched);
    for (size_t index = 0; index < after.size(); ++index) {
        const auto found = first.find(identityOf(after[index], language));
        if (found != first.end() && found->second != unmatched) {
            counterparts[index] = std::exchange(found->second, nextAlike[found->second]);
        }
    }
    return counterparts;
}

/// Keeps the longest increasing subsequence. The rest moved, and show as removed and added.
std::vector<size_t> keepOrdered(const std::vector<size_t>& counterparts) {
    std::vector<size_t> tails; // The index that ends the best run of each length.
    std::vector<size_t> previous(counterparts.size(), unmatched);
    for (size_t index = 0; index < counterparts.size(); ++index) {
        if (counterparts[index] == unmatched) {
            continue;
        }
        const auto place = std::ranges::lower_bound(
            tails, counterparts[index], {}, [&](size_t tail) { return counterparts[tail]; });
        previous[index] = place == tails.begin() ? unmatched : *(place - 1);
        if (place == tails.end()) {
            tails.push_back(index);
        } else {
            *place = index;
        }
    }
    std::vector<size_t> ordered(counterparts.size(), unmatched);
    for (size_t index = tails.empty() ? unmatched : tails.back(); index != unmatched;
         index = previous[index]) {
        ordered[index] = counterparts[index];
    }
    return ordered;
}

Line ghostOf(const Line& removed, const std::string& why) {
    Line ghost = removed;
    ghost.role = Line::Role::Ghost;
    ghost.reason = why;
    ghost.text.resize(std::min(ghost.text.find(" ; "), ghost.text.size()));
    ghost.text += " ; " + why;
    return ghost;
}

} // namespace

std::vector<DiffRow> diffLines(std::vector<Line>& before, std::vector<Line>& after,
                               Language language) {
    const std::vector<size_t> counterparts = keepOrdered(findCounterparts(before, after, language));
    std::vector<DiffRow> rows;
    size_t nextBefore = 0;
    size_t nextAfter = 0;
    const auto addUnmatched = [&](size_t endBefore, size_t endAfter) {
        for (; nextBefore < endBefore; ++nextBefore) {
            before[nextBefore].role = Line::Role::Removed;
            rows.push_back({&before[nextBefore], nullptr});
        }
        for (; nextAfter < endAfter; ++nextAfter) {
            after[nextAfter].role = Line::Role::Added;
            rows.push_back({nullptr, &after[nextAfter]});
        }
    };
    for (size_t index = 0; index < after.size(); ++index) {
        if (counterparts[index] == unmatched) {
            continue;
        }
        addUnmatched(counterparts[index], index);
        const DiffRow row{&before[nextBefore++], &after[nextAfter++]};
        if (language == Language::Ir && row.before->text != row.after->text &&
            withoutUnwindTarget(*row.before) != withoutUnwindTarget(*row.after)) {
            row.before->role = Line::Role::Removed;
            row.after->role = Line::Role::Added;
        }
        rows.push_back(row);
    }
    addUnmatched(before.size(), after.size());
    return rows;
}

std::vector<Line> raiseGhosts(std::vector<DiffRow>& rows, const Snapshot& snapshot, int baseStage,
                              int stage) {
    std::unordered_map<ir::InstructionId, const std::string*> reasons;
    for (int later = baseStage + 1; later <= stage && snapshot.pass(later) != nullptr; ++later) {
        for (const passes::Change& change : snapshot.pass(later)->changes) {
            if (change.kind == passes::Change::Kind::Removed) {
                reasons[change.instruction] = &change.why.str();
            }
        }
    }
    std::vector<Line> ghosts;
    ghosts.reserve(std::min(rows.size(), reasons.size())); // The rows' pointers must stay valid.
    for (DiffRow& row : rows) {
        if (row.after || (row.before->op != ir::Op::Retain && row.before->op != ir::Op::Release)) {
            continue;
        }
        if (const auto reason = reasons.find(row.before->instruction); reason != reasons.end()) {
            row.after = &ghosts.emplace_back(ghostOf(*row.before, *reason->second));
        }
    }
    return ghosts;
}

} // namespace howdah::views
