// The forms that a program takes on its way from tokens to assembly.
#pragma once

#include <QString>
#include <cstdint>
#include <string_view>
#include <vector>

namespace howdah::views {

enum class Language : uint8_t { Tokens, Tree, Ir, Llvm, Assembly };

struct StageInfo {
    std::string_view name; ///< An IR stage has the name of its pass.
    Language language = Language::Ir;
    QString summary;
    bool isOptional = false;
    std::string_view timingStep; ///< The driver's name for the step, if it is not a pass.

    bool isMachineCode() const { return language >= Language::Llvm; }
};

/// In order. Everywhere else a stage is an index into this list.
const std::vector<StageInfo>& allStages();
int stageCount();
/// -1 if there is none.
int findStage(std::string_view name);
/// The stage before this one if it has the same language, else -1.
int comparableStageBefore(int stage);

} // namespace howdah::views
