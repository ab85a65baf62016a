// The data that a unit's code names and that the program's data module must define.
#pragma once

#include "runtime/abi/declarations.h"

#include <map>
#include <set>
#include <string>

namespace howdah::backend {

/// Sorted, so that the order in which threads finish does not show in the executable.
struct Demands {
    std::map<std::string, std::string> strings;  ///< By symbol.
    std::map<std::string, abi::Constant> arrays; ///< By symbol.
    std::set<uint32_t> functionRecords;
    std::set<uint32_t> classCells;
    std::set<uint32_t> idTables; ///< The functions whose instruction ids are read.

    void take(Demands& other) {
        strings.merge(other.strings);
        arrays.merge(other.arrays);
        functionRecords.merge(other.functionRecords);
        classCells.merge(other.classCells);
        idTables.merge(other.idTables);
    }
};

} // namespace howdah::backend
