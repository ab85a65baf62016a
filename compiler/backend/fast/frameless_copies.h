// Copies of read-only functions that keep no frame, change no count and have no slow paths.
//
// A copy gives Undefined as soon as a guard fails. It has changed nothing, so its caller then makes
// the ordinary call, which warns or throws with every frame in place.
#pragma once

#include "compiler/backend/plan/plan.h"
#include "compiler/backend/translate/locations.h"

#include <map>

namespace howdah::backend {

/// The copies in one unit. Each borrows its arguments and lends its result.
class FramelessCopies {
public:
    FramelessCopies(Globals& globals, Locations& locations, const Analyses& analyses)
        : readOnly(*analyses.readOnly), globals(globals), locations(locations),
          facts(analyses.facts), guesses(*analyses.guesses) {}

    /// Defines the copies that a function's hot code calls. No function may be in mid-translation.
    void defineCalleesOf(uint32_t function);

    /// The functions that an instruction probably calls. Empty unless each of them has a copy.
    std::vector<uint32_t> targetsOf(const FunctionFacts& caller,
                                    const ir::Instruction& instruction) const;
    const RegisterEntry& operator[](uint32_t function) const { return copies.at(function).entry; }

    const ReadOnlyFunctions& readOnly;

private:
    struct Copy {
        RegisterEntry entry;
        /// Some op turned out to have no fast path, or one that needs the frame.
        bool alwaysFails = false;
    };

    void define(uint32_t function);
    RegisterEntry declare(uint32_t function);
    bool translate(uint32_t function, const RegisterEntry& entry);

    Globals& globals;
    Locations& locations;
    const std::deque<FunctionFacts>& facts;
    const Guesses& guesses;
    std::map<uint32_t, Copy> copies;
};

} // namespace howdah::backend
