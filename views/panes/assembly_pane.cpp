// Shows the assembly listing, and sets its syntax.
#include "views/panes/assembly_pane.h"

#include "views/models/availability.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/listing_view.h"

#include <QAction>
#include <QComboBox>

namespace howdah::views {

AssemblyPane::AssemblyPane(Workspace& workspace)
    : Pane(workspace, "assembly", tr("Assembly")), syntax(new QComboBox),
      view(new ListingView(workspace)), staleness(new Banner(workspace.theme)) {
    syntax->setObjectName("assemblySyntax");
    syntax->setAccessibleName(tr("Assembly syntax"));
    syntax->setToolTip(tr("The syntax of x86-64 assembly"));
    syntax->addItems({tr("Intel"), tr("AT&T")});
    addControl(syntax);
    directives = addCommand("directives", "directives", tr("Assembler Di&rectives"));
    directives->setCheckable(true);
    view->setObjectName("assemblyListing");
    view->setAccessibleName(tr("Assembly of the function"));
    addView(view);
    addBelow(staleness);

    const Build& build = workspace.build;
    connect(syntax, &QComboBox::activated, this, &AssemblyPane::chooseOptions);
    connect(directives, &QAction::triggered, this, &AssemblyPane::chooseOptions);
    connect(&build, &Build::optionsChanged, this, &AssemblyPane::showOptions);
    connect(&build, &Build::listingsChanged, this, &AssemblyPane::refresh);
    connect(&workspace.selection, &Selection::functionChanged, this, &AssemblyPane::refresh);
    connect(&build, &Build::problemsChanged, this, [this, &build] {
        staleness->say(Theme::Warning, whyStale(build));
        if (!build.snapshot()) {
            refresh();
        }
    });
}

void AssemblyPane::chooseOptions() {
    backend::CodeOptions options = workspace.build.codeOptions();
    options.syntax = static_cast<backend::AssemblySyntax>(syntax->currentIndex());
    options.showDirectives = directives->isChecked();
    workspace.build.setCodeOptions(options);
}

void AssemblyPane::showOptions() {
    const backend::CodeOptions& options = workspace.build.codeOptions();
    syntax->setCurrentIndex(static_cast<int>(options.syntax));
    syntax->setEnabled(options.target == backend::Target::LinuxX64);
    directives->setChecked(options.showDirectives);
}

void AssemblyPane::refresh() {
    listing.cancel();
    const Build& build = workspace.build;
    const int stage = stageCount() - 1;
    if (const QString reason = whyUnavailable(build, stage); !reason.isEmpty()) {
        if (!view->isAwaitingUpdate(stage)) {
            showPlaceholder(reason);
        }
        return;
    }
    const ListingRequest request{build.snapshot(), build.listings(), stage,
                                 workspace.selection.function()};
    listing.start(
        [request](const driver::Cancellation&) { return makeListings(request).main; },
        [this](const std::shared_ptr<const Listing>& code) {
            showView(view);
            view->setListing(code);
            if (code->lines.empty()) {
                showPlaceholder(tr(
                    "This function has no machine code of its own: it is abstract, unused or inlined."));
            }
        });
}

} // namespace howdah::views
