// Gathers a stage's lines, compares and filters them, and joins them into styled text.
#include "views/models/listing.h"

#include "views/models/diff.h"
#include "views/models/latest_task.h"
#include "views/models/styling.h"
#include "views/models/token_lines.h"
#include "views/models/wording.h"

#include <algorithm>

namespace howdah::views {
namespace {

void placeAtSite(Line& line, const Snapshot& snapshot) {
    const Site* site = snapshot.site(line.instruction);
    line.span = site ? site->span : syntax::Span{};
    line.line = site ? site->line : 0;
}

std::vector<Line> irLines(const Snapshot& snapshot, int stage, uint32_t function) {
    std::vector<Line> lines;
    if (snapshot.function(stage, function) == nullptr) {
        return lines;
    }
    std::vector<ir::ListingLine> printed =
        ir::listFunction(*snapshot.pass(stage)->module, function);
    lines.reserve(printed.size());
    for (ir::ListingLine& line : printed) {
        placeAtSite(lines.emplace_back(std::move(line)), snapshot);
    }
    return lines;
}

Line::Kind kindOfCode(backend::CodeLine::Kind kind) {
    switch (kind) {
    case backend::CodeLine::Kind::FunctionBegin:
        return Line::Kind::FunctionBegin;
    case backend::CodeLine::Kind::Label:
        return Line::Kind::Label;
    default:
        return Line::Kind::Instruction;
    }
}

std::vector<Line> machineLines(const ListingRequest& request, int stage) {
    const backend::Listing& listing = *machineListing(*request.machineCode, stage);
    std::vector<Line> lines;
    lines.reserve(listing.lines.size());
    for (const backend::CodeLine& code : listing.lines) {
        if (code.function != request.function) {
            continue;
        }
        Line& line = lines.emplace_back();
        line.kind = kindOfCode(code.kind);
        line.text = code.text.substr(code.text.starts_with("    ") ? 2 : 0); // The pane is narrow.
        line.function = code.function;
        line.instruction = code.instruction;
        placeAtSite(line, *request.snapshot);
        if (const Site* site = request.snapshot->site(code.instruction)) {
            line.mark = site->mark;
        }
    }
    return lines;
}

std::vector<Line> linesOfStage(const ListingRequest& request, int stage) {
    const StageInfo& info = allStages()[stage];
    if (info.isMachineCode()) {
        return machineLines(request, stage);
    }
    if (info.language == Language::Ir) {
        return irLines(*request.snapshot, stage, request.function);
    }
    return tokenLines(request.snapshot->source(request.file), request.file);
}

Line foldLine(size_t blocks) {
    const QString text = counted(blocks, QObject::tr("1 cleanup block for exceptions"),
                                 QObject::tr("%1 cleanup blocks for exceptions"));
    Line line;
    line.role = Line::Role::Fold;
    line.text = QObject::tr("  ⋯ %1: click to unfold").arg(text).toStdString();
    return line;
}

bool isHidden(const Line& line, const ListingOptions& options) {
    if (line.isCleanup && !options.showsCleanup) {
        return true;
    }
    const bool isPlainOp =
        line.kind == Line::Kind::Instruction && line.mark == ir::OwnershipMark::None;
    return options.showsOnlyOwnership && (isPlainOp || line.kind == Line::Kind::Variable);
}

/// Works on the rows of a diff, so that its two sides stay level.
void filterRows(std::vector<DiffRow>& rows, const ListingOptions& options,
                std::optional<Line>& fold) {
    const auto foldedBlocks = std::ranges::count_if(rows, [&](const DiffRow& row) {
        return row.after && row.after->isCleanup && row.after->kind == Line::Kind::Label;
    });
    std::erase_if(rows, [&](const DiffRow& row) {
        return (!row.before || isHidden(*row.before, options)) &&
               (!row.after || isHidden(*row.after, options));
    });
    if (foldedBlocks > 0 && !options.showsCleanup) {
        fold = foldLine(foldedBlocks);
        rows.insert(rows.end() - 1, DiffRow{nullptr, &*fold});
    }
}

uint8_t uniformStyleOf(Line::Role role) {
    return role == Line::Role::Fold ? Theme::Accent : Theme::Muted | italicStyle;
}

std::shared_ptr<const Listing> join(const ListingRequest& request, int stage,
                                    std::vector<Line> lines) {
    Listing listing{request.snapshot, stage, request.function, std::move(lines)};
    for (Line& line : listing.lines) {
        line.offset = static_cast<uint32_t>(listing.text.size());
        listing.text += line.text;
        listing.text += '\n';
        listing.lastSourceLine = std::max(listing.lastSourceLine, line.line);
    }
    if (!listing.text.empty()) {
        listing.text.pop_back();
    }
    listing.styles = styleListing(listing.text, listing.language());
    for (const Line& line : listing.lines) {
        if (line.role == Line::Role::Ghost || line.role == Line::Role::Fold) {
            std::fill_n(listing.styles.begin() + line.offset, line.text.size(),
                        uniformStyleOf(line.role));
        }
    }
    return shareLarge(std::move(listing));
}

std::vector<Line> takeInline(const std::vector<DiffRow>& rows) {
    std::vector<Line> lines;
    lines.reserve(rows.size());
    for (const DiffRow& row : rows) {
        if (row.before && row.before->isGone()) {
            lines.push_back(std::move(*row.before));
        }
        if (row.after) {
            lines.push_back(std::move(*row.after));
        }
    }
    return lines;
}

ListingPair joinSideBySide(const ListingRequest& request, const std::vector<DiffRow>& rows) {
    Line filler;
    filler.role = Line::Role::Filler;
    std::vector<Line> left;
    std::vector<Line> right;
    for (const DiffRow& row : rows) {
        left.push_back(row.before ? std::move(*row.before) : filler);
        right.push_back(row.after ? std::move(*row.after) : filler);
    }
    return {join(request, request.stage, std::move(right)),
            join(request, request.options.baseStage, std::move(left))};
}

} // namespace

ir::ValueId Line::valueNear(uint32_t column) const {
    for (const ir::ValueMention& mention : values) {
        if (mention.begin <= column && column <= mention.end) {
            return mention.value;
        }
    }
    return values.empty() ? ir::ValueId{} : values.front().value;
}

std::string_view Listing::stylesOf(const Line& line) const {
    return std::string_view(styles).substr(line.offset, line.text.size());
}

ListingPair makeListings(const ListingRequest& request) {
    ListingOptions options = request.options;
    options.showsOnlyOwnership &= allStages()[request.stage].language != Language::Tokens;
    std::vector<Line> after = linesOfStage(request, request.stage);
    if (options.baseStage < 0 &&
        std::ranges::none_of(after, [&](const Line& line) { return isHidden(line, options); })) {
        return {join(request, request.stage, std::move(after)), nullptr};
    }
    std::vector<Line> before;
    std::vector<Line> ghosts;
    std::vector<DiffRow> rows;
    if (options.baseStage >= 0) {
        before = linesOfStage(request, options.baseStage);
        rows = diffLines(before, after, allStages()[request.stage].language);
        ghosts = raiseGhosts(rows, *request.snapshot, options.baseStage, request.stage);
    } else {
        for (Line& line : after) {
            rows.push_back({nullptr, &line});
        }
    }
    std::optional<Line> fold;
    filterRows(rows, options, fold);
    if (options.baseStage >= 0 && options.isSideBySide) {
        return joinSideBySide(request, rows);
    }
    for (DiffRow& row : rows) {
        if (row.after && row.after->role == Line::Role::Ghost) {
            row.before = nullptr;
        }
    }
    return {join(request, request.stage, takeInline(rows)), nullptr};
}

const backend::Listing* machineListing(const driver::Listings& listings, int stage) {
    const StageInfo& info = allStages()[stage];
    if (info.language == Language::Llvm) {
        const bool isOptimized =
            comparableStageBefore(stage) >= 0 && !listings.optimizedLlvm.lines.empty();
        return isOptimized ? &listings.optimizedLlvm : &listings.llvm;
    }
    return info.language == Language::Assembly ? &listings.assembly : nullptr;
}

} // namespace howdah::views
