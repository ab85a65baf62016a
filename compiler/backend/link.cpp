// Calls LLD's ELF driver.
#include "compiler/backend/link.h"

#include <lld/Common/Driver.h>
#include <llvm/Support/raw_ostream.h>
#include <mutex>

LLD_HAS_DRIVER(elf)

/// Stands in for the targets that a static link leaves out; see CMakeLists.txt.
extern "C" void howdahSkipTarget() {}

namespace howdah::backend {

std::string runLinker(const std::vector<std::string>& arguments) {
    static std::mutex linkerMutex;
    static bool canRun = true;
    const std::lock_guard lock(linkerMutex);
    if (!canRun) {
        return "The linker failed earlier and cannot run again until Howdah is restarted.";
    }

    std::vector<const char*> command{"ld.lld"};
    for (const std::string& argument : arguments) {
        command.push_back(argument.c_str());
    }
    std::string complaints;
    llvm::raw_string_ostream stream(complaints);
    const lld::Result result = lld::lldMain(command, stream, stream, {{lld::Gnu, &lld::elf::link}});
    canRun = result.canRunAgain;
    return result.retCode == 0 ? "" : "Linking failed: " + complaints;
}

} // namespace howdah::backend
