// Builds the debug information.
#include "compiler/backend/translate/locations.h"

namespace howdah::backend {

Locations::Locations(Globals& globals, Purpose purpose)
    : globals(globals), holdsIds(purpose == Purpose::Listing), builder(globals.module) {
    if (!holdsIds && !globals.options.debugInfo) {
        return;
    }
    constexpr uint32_t dwarfVersion = 4;
    globals.module.addModuleFlag(llvm::Module::Warning, "Debug Info Version",
                                 llvm::DEBUG_METADATA_VERSION);
    globals.module.addModuleFlag(llvm::Module::Warning, "Dwarf Version", dwarfVersion);
    // DWARF has no code for PHP, and debuggers assume the least about C.
    unit = builder.createCompileUnit(llvm::dwarf::DW_LANG_C, fileOf(0), "Howdah",
                                     globals.optimizes(), "", 0);
}

llvm::DIFile* Locations::fileOf(uint32_t file) {
    const auto& files = globals.source.program.files;
    return builder.createFile(file < files.size() ? files[file].path : "program", "");
}

llvm::DebugLoc Locations::beginFunction(uint32_t function, llvm::Function* code) {
    if (unit == nullptr) {
        return {};
    }
    const abi::FunctionDeclaration& declaration = globals.source.program.functions[function];
    llvm::DIFile* file = fileOf(declaration.file);
    const uint32_t line = holdsIds ? 0 : std::max(declaration.line, 1U);
    const std::string shown = function == 0 ? "{main}" : globals.source.functions[function].symbol;
    const llvm::StringRef name = holdsIds ? code->getName() : llvm::StringRef(shown);
    scope = builder.createFunction(
        file, name, "", file, line, builder.createSubroutineType(builder.getOrCreateTypeArray({})),
        line, llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
    code->setSubprogram(scope);
    return llvm::DILocation::get(globals.context, line, 0, scope);
}

llvm::DebugLoc Locations::of(const ir::Instruction& instruction) {
    if (unit == nullptr) {
        return {};
    }
    uint32_t line = instruction.line;
    if (holdsIds) {
        const auto [known, isNew] = idLines.try_emplace(instruction.id, lineIds.size());
        if (isNew) {
            lineIds.push_back(instruction.id);
        }
        line = known->second;
    }
    return llvm::DILocation::get(globals.context, line, 0, scope);
}

void Locations::finish() {
    if (unit != nullptr) {
        builder.finalize();
    }
}

} // namespace howdah::backend
