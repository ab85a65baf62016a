// Entry points for starting, counting, reporting and unwinding; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

/// Runs the program and gives its exit status. The generated `main` does nothing else.
int hw_main(const Program* program, int argumentCount, char** arguments);
[[noreturn]] void hw_stack_overflow();

/// Frees a block whose count has reached zero.
void hw_destroy(Header* block);
/// Notes a block with `rootCandidate` whose count fell to something other than zero.
void hw_suspect(Header* block);

/// These take a value with any tag.
void hw_retain(Value value);
void hw_release(Value value);
/// With heap debugging, generated code changes no count itself and calls these instead.
void hw_debug_retain(Value value);
void hw_debug_release(Value value);
/// Releases the owner, if there is one, in builds with or without heap debugging.
void hw_release_place(Place place);

void hw_throw(Value object);
void hw_raise(String* message, int64_t level);
void hw_match_fail(Value subject);
bool hw_exception_matches(String* className);
bool hw_exception_runs_finally();
Object* hw_exception_take();
void hw_exception_chain(Value held);
int64_t hw_silence_begin();
void hw_silence_end(int64_t level);
void hw_echo(Value string);
void hw_tick(int64_t interval);
Value hw_include(Value path, int64_t kind);

Value hw_constant(String* name, int64_t triesGlobal, SiteCache* site);
void hw_declare_constant(Value value, String* name);
}

} // namespace howdah::abi
