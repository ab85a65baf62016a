// Finds the cycles among leaked blocks, and blames each on the stores that made its edges.
#include "compiler/triage/block_graph.h"
#include "compiler/triage/wording.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

/// Tarjan's strongly connected components, without recursion, among the unclaimed blocks.
class ComponentFinder {
public:
    ComponentFinder(const BlockGraph& graph, const std::vector<bool>& claimed)
        : graph(graph), order(graph.blocks.size()), lowest(graph.blocks.size()), isDone(claimed) {}

    std::vector<std::vector<size_t>> findCycles() {
        for (size_t block = 0; block < graph.blocks.size(); ++block) {
            if (!isDone[block]) {
                search(block);
            }
        }
        return std::move(cycles);
    }

private:
    struct Visit {
        size_t block;
        size_t nextEdge = 0;
        bool holdsItself = false;
    };

    void enter(size_t block) {
        order[block] = lowest[block] = ++entered;
        open.push_back(block);
        path.push_back({block});
    }

    void search(size_t start) {
        enter(start);
        while (!path.empty()) {
            Visit& visit = path.back();
            const std::vector<abi::HeapEdge>& edges = graph.blocks[visit.block].edges;
            if (visit.nextEdge == edges.size()) {
                leave();
                continue;
            }
            const std::optional<size_t> target = graph.find(edges[visit.nextEdge++].target);
            if (!target || isDone[*target]) {
                continue;
            }
            if (order[*target] == 0) {
                enter(*target);
            } else {
                visit.holdsItself = visit.holdsItself || *target == visit.block;
                lowest[visit.block] = std::min(lowest[visit.block], order[*target]);
            }
        }
    }

    void leave() {
        const Visit visit = path.back();
        path.pop_back();
        if (lowest[visit.block] < order[visit.block]) {
            size_t& above = lowest[path.back().block];
            above = std::min(above, lowest[visit.block]);
            return;
        }
        const auto first = std::find(open.rbegin(), open.rend(), visit.block).base() - 1;
        for (auto member = first; member != open.end(); ++member) {
            isDone[*member] = true;
        }
        if (open.end() - first > 1 || visit.holdsItself) {
            cycles.emplace_back(first, open.end());
        }
        open.erase(first, open.end());
    }

    const BlockGraph& graph;
    std::vector<size_t> order;
    std::vector<size_t> lowest;
    std::vector<bool> isDone;
    size_t entered = 0;
    std::vector<size_t> open;
    std::vector<Visit> path;
    std::vector<std::vector<size_t>> cycles;
};

/// The stores of a cycle's edges. First is the one to change: the latest that points from a block
/// back to an older one, as from a child to its parent.
std::vector<ir::InstructionId> storesOf(const BlockGraph& leaks, std::vector<size_t> members) {
    std::ranges::sort(members);
    std::vector<ir::InstructionId> stores;
    std::pair<bool, uint32_t> best{false, 0};
    for (const size_t holder : members) {
        leaks.forEachTarget(holder, [&](size_t target, const abi::HeapEdge& /*edge*/) {
            if (!std::ranges::binary_search(members, target)) {
                return;
            }
            const Moment store = leaks.replay.storeOf(leaks.blocks[holder], leaks.blocks[target]);
            stores.push_back(store.instruction);
            const bool pointsBack =
                target <= holder && leaks.blocks[holder].kind != abi::Tag::Array;
            if (const std::pair rank(pointsBack, store.time); rank >= best) {
                best = rank;
                std::swap(stores.front(), stores.back());
            }
        });
    }
    return stores;
}

/// "Invoice → array → InvoiceLine → Invoice": a shortest way round from the first member.
std::string describeCycle(const BlockGraph& leaks, const std::vector<size_t>& members) {
    const size_t start = members.front();
    std::unordered_map<size_t, size_t> cameFrom;
    std::vector<size_t> queue{start};
    for (size_t next = 0; next < queue.size() && !cameFrom.contains(start); ++next) {
        const size_t holder = queue[next];
        leaks.forEachTarget(holder, [&](size_t target, const abi::HeapEdge& /*edge*/) {
            if (cameFrom.emplace(target, holder).second) {
                queue.push_back(target);
            }
        });
    }
    std::vector<size_t> way{start};
    do {
        way.push_back(cameFrom.at(way.back()));
    } while (way.back() != start);

    constexpr size_t longest = 6;
    std::string text;
    for (size_t step = 0; step + 1 < way.size() && step < longest; ++step) {
        text += leaks.blocks[way[way.size() - 1 - step]].type + " → ";
    }
    return text + (way.size() > longest + 1 ? "… → " : "") + leaks.blocks[start].type;
}

} // namespace

std::vector<Finding> findCycles(const BlockGraph& leaks, std::vector<bool>& claimed) {
    struct CycleGroup : Group {
        CycleGroup() : Group(Verdict::Cycle) {}

        std::vector<size_t> example;
    };
    std::map<ir::InstructionId, CycleGroup> groups;
    for (const std::vector<size_t>& members : ComponentFinder(leaks, claimed).findCycles()) {
        const std::vector<ir::InstructionId> stores = storesOf(leaks, members);
        CycleGroup& group = groups[stores.front()];
        if (++group.finding.occurrences == 1) {
            group.example = members;
        }
        for (const size_t member : members) {
            group.claim(leaks, member, claimed);
        }
        for (const ir::InstructionId store : stores) {
            ++group.suspects[store];
        }
    }
    std::vector<Finding> findings;
    for (auto& [culprit, group] : groups) {
        group.claimHeld(leaks, claimed);
        Finding finding = group.finish(leaks, culprit);
        finding.holders = leaks.draw(group.example);
        finding.sentence =
            fmt::format("{}: the store here closes the cycle {}.",
                        rateOf(finding, "left in a cycle", leaks.replay.executionsOf(culprit)),
                        describeCycle(leaks, group.example));
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace howdah::triage
