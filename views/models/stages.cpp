// Lists the stages: the compiler's passes, and those before and after them.
#include "views/models/stages.h"

#include "compiler/passes/pipeline.h"
#include "views/models/wording.h"

#include <QCoreApplication>
#include <algorithm>

namespace howdah::views {
namespace {

std::vector<StageInfo> listStages() {
    std::vector<StageInfo> stages;
    stages.push_back({"tokens", Language::Tokens,
                      QObject::tr("Splits the source into words, numbers, strings and signs.")});
    stages.push_back({"ast", Language::Tree,
                      QObject::tr("Parses the tokens into a tree of statements and expressions."),
                      false, "parse and analyze"});
    for (const passes::PassInfo& pass : passes::allPasses()) {
        stages.push_back({pass.name, Language::Ir,
                          QCoreApplication::translate("Passes", std::string(pass.summary).c_str()),
                          pass.isOptional});
    }
    stages.push_back({"llvm", Language::Llvm,
                      QObject::tr("Translates the final IR for LLVM, adding no retain or release."),
                      false, "llvm-ir"});
    stages.push_back({"llvm-optimized", Language::Llvm,
                      QObject::tr("Runs LLVM's own optimizer, which at -O0 changes nothing."),
                      false, "llvm-optimize"});
    stages.push_back({"assembly", Language::Assembly,
                      QObject::tr("Chooses the target's machine instructions and registers."),
                      false, "machine-code"});
    return stages;
}

} // namespace

const std::vector<StageInfo>& allStages() {
    static const std::vector<StageInfo> stages = listStages();
    return stages;
}

int stageCount() {
    return static_cast<int>(allStages().size());
}

int findStage(std::string_view name) {
    const auto found = std::ranges::find(allStages(), name, &StageInfo::name);
    return found == allStages().end() ? -1 : static_cast<int>(found - allStages().begin());
}

int comparableStageBefore(int stage) {
    const auto& stages = allStages();
    return stage > 0 && stages[stage - 1].language == stages[stage].language ? stage - 1 : -1;
}

} // namespace howdah::views
