// Links a listing to the selection, and holds its scroll position across stages.
#include "views/widgets/listing_view.h"

#include "compiler/backend/symbols.h"
#include "views/models/help.h"
#include "views/models/styling.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <algorithm>
#include <unordered_map>

namespace howdah::views {
namespace {

constexpr double gutterColumnsBesideNumber = 4.2;

/// An instruction to hold in place, and its row on the screen.
struct Anchor {
    ir::InstructionId instruction = 0;
    syntax::Span span;
    int row = 0;
};

/// The top line that puts the first anchor which survives in the listing back on its row.
std::optional<int> topLineFor(const std::vector<Anchor>& anchors, const Listing& listing) {
    std::unordered_map<ir::InstructionId, int> lineOfAnchor;
    for (const Anchor& anchor : anchors) {
        lineOfAnchor[anchor.instruction] = -1;
    }
    for (int index = static_cast<int>(listing.lines.size()); index-- > 0;) {
        if (const auto found = lineOfAnchor.find(listing.lines[index].instruction);
            found != lineOfAnchor.end()) {
            found->second = index;
        }
    }
    for (const Anchor& anchor : anchors) {
        if (anchor.instruction != 0 && lineOfAnchor[anchor.instruction] >= 0) {
            return lineOfAnchor[anchor.instruction] - anchor.row;
        }
    }
    if (anchors.empty()) {
        return std::nullopt;
    }
    const auto near = std::ranges::find_if(
        listing.lines, [&](const Line& line) { return line.span.begin >= anchors[0].span.begin; });
    return static_cast<int>(near - listing.lines.begin()) - anchors[0].row;
}

} // namespace

ListingView::ListingView(Workspace& workspace) : CodeView(workspace.theme), workspace(workspace) {
    setReadOnly(true);
    send(SCI_SETUNDOCOLLECTION, false);
    send(SCI_SETMODEVENTMASK, 0);
    connect(&workspace.marks, &RunMarks::changed, this, &ListingView::fitGutter);
    connect(this, &CodeView::picked, this, &ListingView::pick);
    connect(&workspace.selection, &Selection::changed, this, &ListingView::followSelection);
    connect(&workspace.build, &Build::problemsChanged, viewport(), qOverload<>(&QWidget::update));
}

bool ListingView::isCurrent() const {
    return shown && shown->snapshot == workspace.build.snapshot() &&
           (shown->function == workspace.selection.function() ||
            shown->language() == Language::Tokens);
}

bool ListingView::isAwaitingUpdate(int stage) const {
    const Build& build = workspace.build;
    const bool isComing =
        build.snapshot() && !build.listings() && build.snapshot()->compilation().canGenerateCode();
    return isComing && isVisible() && shown && shown->stage == stage &&
           allStages()[stage].isMachineCode() && shown->function == workspace.selection.function();
}

const Line* ListingView::lineAt(int line) const {
    return shown && line < std::ssize(shown->lines) ? &shown->lines[line] : nullptr;
}

Selection::Match ListingView::matchOf(const Line& line) const {
    return isCurrent() ? workspace.selection.match(line.instruction, line.span)
                       : Selection::Match::None;
}

bool ListingView::isLive(const Line& line) const {
    if (line.kind == Line::Kind::Label) {
        return lifetime.labels.contains(line.block.index);
    }
    return lifetime.instructions.contains(line.instruction);
}

std::optional<int> ListingView::firstSelectedLine() const {
    for (const auto wanted : {Selection::Match::Selected, Selection::Match::Related}) {
        const auto found = std::ranges::find_if(shown->lines, [&](const Line& line) {
            return workspace.selection.match(line.instruction, line.span) == wanted;
        });
        if (found != shown->lines.end()) {
            return static_cast<int>(found - shown->lines.begin());
        }
    }
    return std::nullopt;
}

int ListingView::topLineIn(const Listing& next) const {
    if (!shown || shown->function != next.function) {
        return 0;
    }
    const int top = firstVisibleLine();
    if (!shown->snapshot->hasTextOf(*next.snapshot)) {
        return top; // An edit renumbers the instructions.
    }
    std::vector<Anchor> anchors;
    for (const auto wanted :
         {Selection::Match::Selected, Selection::Match::Related, Selection::Match::None}) {
        for (int row = 0; row < visibleLineCount() && lineAt(top + row) != nullptr; ++row) {
            const Line& line = *lineAt(top + row);
            if (!line.span.empty() &&
                workspace.selection.match(line.instruction, line.span) == wanted) {
                anchors.push_back({line.instruction, line.span, row});
            }
        }
    }
    const bool staysAtStart = top == 0 && !workspace.selection.span();
    return staysAtStart ? 0 : std::max(0, topLineFor(anchors, next).value_or(top));
}

void ListingView::setListing(std::shared_ptr<const Listing> next) {
    const int top = topLineIn(*next);
    const bool changesLanguage = !shown || shown->language() != next->language();
    shown = std::move(next);

    send(SCI_SETREADONLY, false);
    send(SCI_CLEARALL);
    send(SCI_SETREADONLY, true);
    appendBytes(shown->text);
    applyStyles(0, shown->styles);
    setScrollWidth(1);
    fitGutter();
    // Room to scroll past the end lets an anchor keep its row when the function shrinks.
    send(SCI_SETENDATLASTLINE, false);
    const int lastTop = std::max(0, lines() - visibleLineCount() / 2);
    setFirstVisibleLine(workspace.selection.span() ? top : std::min(top, lastTop));

    traceLifetime();
    const std::optional<int> selected = firstSelectedLine();
    send(SCI_SETEMPTYSELECTION, startOf(selected.value_or(firstVisibleLine())));
    if ((std::exchange(owesReveal, false) || changesLanguage) && selected) {
        revealLine(*selected);
    }
}

bool ListingView::showsExecutions() const {
    return shown && shown->language() == Language::Ir && workspace.marks.hasExecutions();
}

void ListingView::fitGutter() {
    const qsizetype digits = shown ? QString::number(shown->lastSourceLine).size() : 0;
    setGutterColumns(gutterColumnsBesideNumber +
                     static_cast<double>(std::max<qsizetype>(2, digits)) +
                     (showsExecutions() ? executionColumns : 0));
    viewport()->update();
}

void ListingView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse && !hasSelectedText()) {
        send(SCI_SETEMPTYSELECTION, send(SCI_POSITIONFROMPOINT, event->x(), event->y()));
        pick();
    }
    const ir::InstructionId instruction = workspace.selection.instruction();
    QMenu menu(this);
    menu.addAction(tr("&Copy"), this, &CodeView::copy)->setEnabled(hasSelectedText());
    menu.addAction(tr("Go to &Definition"), this, &CodeView::goToDefinition);
    if (isCurrent() && workspace.build.canSwitchOff(instruction)) {
        const QString op = lookOf(shown->snapshot->site(instruction)->mark).name;
        menu.addAction(tr("Switch &Off This %1").arg(op), this,
                       [this, instruction] { workspace.build.switchOff(instruction); });
    }
    menu.exec(event->globalPos());
}

void ListingView::pick() {
    const int position = static_cast<int>(send(SCI_GETSELECTIONSTART));
    const Line* line = lineAt(lineOf(position));
    if (line == nullptr || !isCurrent()) {
        return;
    }
    if (shown->language() == Language::Tokens) {
        workspace.selection.selectSpan(line->span, this);
    } else {
        workspace.selection.selectInFunction(line->instruction,
                                             line->valueNear(position - line->offset), this);
    }
}

void ListingView::mouseReleaseEvent(QMouseEvent* event) {
    CodeView::mouseReleaseEvent(event);
    const Line* line = lineAt(lineOf(caret()));
    if (line != nullptr && line->role == Line::Role::Fold) {
        Q_EMIT foldClicked();
    }
}

void ListingView::followSelection(const QObject* origin) {
    owesReveal = !isCurrent();
    traceLifetime();
    if (isCurrent() && origin != this) {
        if (const std::optional<int> line = firstSelectedLine()) {
            revealLine(*line);
            send(SCI_SETEMPTYSELECTION, startOf(*line));
        }
    }
    viewport()->update();
}

void ListingView::traceLifetime() {
    const ir::ValueId value = workspace.selection.value();
    const ir::Function* function =
        isCurrent() ? shown->snapshot->function(shown->stage, shown->function) : nullptr;
    lifetime = function != nullptr && value ? findLifetime(*function, value) : Lifetime{};
}

void ListingView::goToDefinition() {
    if (!isCurrent()) {
        return;
    }
    std::string_view word = wordAt(bytes(), caret()).text;
    word.remove_prefix(word.starts_with('@') ? 1 : 0);
    const backend::Symbols symbols(*shown->snapshot->compilation().module, true);
    const uint32_t linked = symbols.functionNamed(word.substr(word.starts_with("_php.") ? 1 : 0));
    if (linked != abi::noFunction) {
        workspace.selection.showFunction(linked);
    } else if (const auto function = shown->snapshot->findFunction(word)) {
        workspace.selection.showFunction(*function);
    } else {
        CodeView::goToDefinition();
    }
}

QString ListingView::helpAt(int position) const {
    const Line* line = lineAt(lineOf(position));
    if (line == nullptr) {
        return {};
    }
    const QString help = helpForWord(line->text, position - line->offset, shown->language());
    return help.isEmpty() && !line->reason.empty() ? helpInGutter(lineOf(position)) : help;
}

QString ListingView::helpInGutter(int index) const {
    const Line* line = lineAt(index);
    QStringList facts;
    if (line != nullptr && line->mark != ir::OwnershipMark::None) {
        const MarkLook look = lookOf(line->mark);
        facts << QString("%1 %2. %3").arg(look.glyph, look.name, look.meaning);
    }
    if (line != nullptr && !line->reason.empty()) {
        const QString format =
            line->role == Line::Role::Ghost ? tr("Safe to remove: %1") : tr("Why: %1");
        facts << format.arg(toQString(line->reason));
    }
    if (line != nullptr && line->line != 0) {
        const QString place = shown->snapshot->describeLine(line->span.file, line->line);
        facts << (line->origin.empty()
                      ? tr("From %1.").arg(place)
                      : tr("Made by %1 for %2.").arg(toQString(line->origin), place));
    }
    if (const auto count =
            line && isCurrent() ? workspace.marks.executionsOf(line->instruction) : std::nullopt) {
        facts << counted(*count, tr("It ran once."), tr("It ran %1 times."));
    }
    if (const triage::Finding* finding =
            line && isCurrent() ? workspace.marks.blameOfInstruction(line->instruction) : nullptr) {
        facts << withGroupedAmounts(finding->sentence);
    }
    return literally(facts.join('\n'));
}

} // namespace howdah::views
